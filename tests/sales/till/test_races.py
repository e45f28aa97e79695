from games.models import Part
from ledger.selectors import net_sales
from sales.till.services import basket
from tests.support.races import race


def prize_and_sales(hall):
    """A sale that has passed its checks, against the start that locks a share of sales."""
    hall.open()
    hall.sell("Share The Wealth", 10, book_seen=True)
    game = hall.listed("Share The Wealth")["id"]
    race(
        lambda: hall.sell("Share The Wealth", 10, book_seen=True),
        lambda: hall.caller.post(f"games/{game}/start/"),
        pause_after=(basket, "check_on_sale"),
    )
    prize = Part.objects.get(game=game).prize_cents
    return prize, net_sales(hall.session["id"])["share-the-wealth"]


def test_a_sale_against_the_start_of_its_game_is_in_the_prize(racing_hall):
    assert prize_and_sales(racing_hall) == (10_00, 20_00)


def test_without_the_lock_it_is_left_out(unlocked_hall):
    assert prize_and_sales(unlocked_hall) == (5_00, 20_00)
