import pytest

from core.prepared import prepared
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


def test_it_refuses_a_query_with_another_models_columns(db):
    with pytest.raises(TypeError, match="one model's columns"):
        prepared(lambda: Game.objects.select_related("session"))()
