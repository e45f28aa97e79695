"""A kind of prize that is added from one module works from the editor's API to the slip."""

import json

import pytest
from django.test import Client
from pydantic import ValidationError

from games.plans import PartPlan
from games.prizes import PRIZE_KINDS, SharePrize, read_prize
from tests.planning.new_prize import PerPlayerPrize
from tests.planning.programs import change_game, game_in
from tests.support.hall import refused
from tests.support.prizes import win_a_line

RATE = {"each_cents": 7_00, "most_cents": 30_00}
PRIZE = {"kind": "per_player", "amount_cents": 10_00, "rate": RATE}


@pytest.fixture
def per_player(monkeypatch):
    monkeypatch.setattr(PRIZE_KINDS, "by_key", dict(PRIZE_KINDS.by_key))
    PRIZE_KINDS.add(PerPlayerPrize)


def give_mini_1(hall, prize):
    change_game(hall, "Mini 1", parts=[{"pattern": "One Line", "prize": prize}])


@pytest.mark.parametrize(("players", "cents"), [(1, 10_00), (3, 21_00), (5, 30_00)])
def test_a_game_is_played_for_it(hall, per_player, players, cents):
    give_mini_1(hall, PRIZE)
    hall.open()
    for _ in range(players):
        hall.sell()
    [billed] = hall.listed("Mini 1")["parts"]
    assert (billed["prize_cents"], billed["estimate"]) == (cents, True)

    [slip] = win_a_line(hall)

    assert hall.manager.get(f"prizes/{slip}/")["amount_cents"] == cents
    hall.assert_books_are_sound()


def test_its_own_fields_are_kept_and_its_words_are_shown(hall, per_player):
    give_mini_1(hall, PRIZE)
    [saved] = game_in(hall.manager.get("programs/regular/"), "Mini 1")["parts"]
    assert saved["prize"].items() >= PRIZE.items()
    assert "$7 a player, at most $30" in Client().get("/guide/").text

    hall.open()
    sheets = hall.caller.client.get(f"/put-right/{hall.snapshot['session']['id']}/ball-sheets/")
    assert "$7 a player, at most $30 = $____" in sheets.text
    hall.start("Mini 1")
    [shown] = hall.snapshot["game"]["parts"]
    assert (shown["prize_cents"], shown["prize_terms"]) == (10_00, "$7 a player")


def test_it_checks_itself(hall, per_player):
    with refused("program_mistake") as refusal:
        give_mini_1(hall, {"kind": "per_player"})
    assert refusal.message == "Mini 1: Say what each player adds to the prize for One Line."

    with refused("bad_input") as refusal:
        give_mini_1(hall, PRIZE | {"kind": "fixed"})
    assert refusal.message == "There is no such field."


def test_the_schema_lists_it_and_its_fields(per_player):
    shapes = PartPlan.model_json_schema()["$defs"]
    fields = shapes["PrizePlan"]["properties"]
    assert fields["kind"]["enum"][-1] == "per_player"
    assert fields["rate"]["$ref"] == "#/$defs/Rate"
    assert list(shapes["Rate"]["properties"]) == ["each_cents", "most_cents"]


@pytest.mark.parametrize("kind", ["per_player", ["share"], 3])
def test_an_unknown_kind_is_refused_with_those_that_there_are(hall, kind):
    with refused("bad_input") as refusal:
        give_mini_1(hall, {"kind": kind})
    field, complaint = next(iter(refusal.fields.items()))
    assert field.endswith(".parts.0.prize.kind")
    assert complaint == "Choose fixed, share, attendance, merchandise, tiers, super ball or linked."


def test_a_prize_stored_without_its_defaults_keeps_its_kind():
    stored = SharePrize(share_bp=50_00).model_dump_json(exclude_defaults=True)
    # A regulator's approval of a pot holds this very text.
    assert stored == '{"kind":"share","share_bp":5000}'
    assert read_prize(json.loads(stored)).worth(sales_cents=9_00, attendance=0) == 4_50


def test_a_strict_reading_takes_no_text_for_a_prizes_cents():
    def read(cents):
        steps = [{"from_players": 9, "amount_cents": cents}]
        part = {"pattern": "One Line", "prize": {"kind": "attendance", "steps": steps}}
        return PartPlan.model_validate_json(json.dumps(part), strict=True, context={"strict": True})

    assert read(8_00).prize.worth(sales_cents=0, attendance=9) == 8_00
    with pytest.raises(ValidationError, match="amount_cents"):
        read("8")
