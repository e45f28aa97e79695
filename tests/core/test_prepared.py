import pytest
from django.db.models import Count

from core.prepared import prepared, prepared_values
from floor.stage.models import Stage
from games.models import Game


@prepared
def games_after(position, session_id):
    return Game.objects.filter(session_id=session_id, mock=False, position__gt=position)


def columns(games):
    return [
        {name: value for name, value in vars(game).items() if name != "_state"} for game in games
    ]


def test_it_reads_what_the_queryset_would_each_time(hall):
    first, second = hall.open("Matinee")["id"], hall.open("Evening")["id"]
    assert games_after(0, second)
    hall.start("Lightning")
    hall.call([7, 8])
    for arguments in ((0, first), (0, second), (5, second), (0, 2**53)):
        assert columns(games_after(*arguments)) == columns(games_after.__wrapped__(*arguments))


@prepared
def stages():
    return Stage.objects.select_related("game__session")


@prepared_values
def parts_in_each(session_id):
    games = Game.objects.filter(session_id=session_id).order_by("position")
    return games.values_list("position", "mock", "started_at").annotate(count=Count("parts"))


def test_it_reads_related_rows_and_sums_too(hall, django_assert_num_queries):
    session = hall.open()["id"]
    hall.start("Lightning")
    [stage], [plain] = stages(), stages.__wrapped__()
    with django_assert_num_queries(0):
        rows = [stage, stage.game, stage.game.session]
    assert columns(rows) == columns([plain, plain.game, plain.game.session])
    Stage.objects.update(game=None)
    assert stages()[0].game is None
    assert parts_in_each(session) == list(map(list, parts_in_each.__wrapped__(session))) != []


def test_it_refuses_a_model_with_columns_added(db):
    with pytest.raises(TypeError, match="own columns"):
        prepared(lambda: Game.objects.annotate(count=Count("parts")))()
