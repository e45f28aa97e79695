import pytest
from pydantic import Field

from core.shapes import Answer
from floor.stage.side_games import SideGame, side_games, staged_games, with_fields


class Score(Answer):
    points: int


class Darts(SideGame):
    key = ledger_code = "darts"
    state_shape = Score
    name = "Darts"

    def __init__(self):
        self.told = []

    def state(self, board):
        return Score(points=180)

    def stop(self, reason):
        self.told.append(reason)

    def end(self, session):
        self.told.append(session.id)

    def games_held(self, account_id):
        return []

    def accounts_in_open_sessions(self):
        return []


@pytest.fixture
def darts(settings):
    settings.STAGED_GAMES = [*settings.STAGED_GAMES, f"{__name__}.Darts"]
    staged_games.cache_clear()
    yield side_games()[-1]
    staged_games.cache_clear()


def test_a_second_side_game_is_told_when_it_must_leave_the_stage(hall, darts):
    hall.open()
    hall.start("Page 1")
    hall.manager.post("pause/", reason="Fire alarm")
    hall.manager.post(hall.at("abandon/"), reason="Fire alarm")
    assert darts.told == ["main_game", "hall_paused", hall.session["id"]]


def test_each_side_game_has_a_typed_field_in_its_place(darts):
    fields = [(game.key, game.state_shape | None, Field(None)) for game in side_games()]

    @with_fields(fields, before="last")
    class Shown(Answer):
        first: int = 1
        last: int = 2

    shown = Shown(darts=darts.state(None)).model_dump_json()
    assert shown == '{"first":1,"turbo":null,"darts":{"points":180},"last":2}'
