from games.models import Game
from tests.support.hall import refused


def games_of(session):
    return list(Game.objects.filter(session=session["id"]).values_list("name", flat=True))


def test_a_session_plays_the_games_whose_product_it_sells(hall):
    assert games_of(hall.open("Budget")) == [
        "Page 1", "Lightning", "Page 2", "Mini Jackpot", "Page 3", "Double Action",
        "Share The Wealth", "Page 4", "Budget Super Jackpot", "Player's Progressive",
        "Page 5", "Bonanza", "Page 6",
    ]  # fmt: skip


def test_a_session_opens_once(hall):
    hall.open()
    with refused("already_opened"):
        hall.open()


def test_the_schedule_shows_what_is_open(hall):
    evening = hall.open()
    assert [(each["name"], each["session"]) for each in hall.cashier.get("schedule/")] == [
        ("Matinee", None),
        ("Budget", None),
        ("Evening", evening),
        ("Late Night", None),
    ]
