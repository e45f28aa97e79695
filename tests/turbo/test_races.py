from functools import partial

from tests.support.players import PLAYER_PIN, new_player
from tests.support.races import race
from tests.turbo.play import Turbo
from turbo.models import TurboCard
from turbo.services import cards, running

LAST_CHECK = (cards, "require_within_limit")


def purchase(turbo, player, count):
    order = {"game_ids": [turbo.live["game_id"]], "cards": count, "total_cents": count * 1_00}
    return partial(player.post, "play/turbo/cards/", **order)


def after_purchases_at_once(hall):
    """Ann's cards after asking twice for four, and Bob's balance after spending it twice."""
    turbo = Turbo(hall)
    ann, bob = new_player(hall), new_player(hall, 5_00)
    second_tab = type(ann)(hall, ann.code)
    second_tab.client.defaults.update(ann.client.defaults)
    race(purchase(turbo, ann, 4), purchase(turbo, second_tab, 4), pause_after=LAST_CHECK)
    held = TurboCard.objects.count()
    cash_out = partial(hall.cashier.post, bob.at("cash-out/"), pin=PLAYER_PIN)
    race(purchase(turbo, bob, 4), cash_out, pause_after=LAST_CHECK)
    return held, bob.balance


def test_purchases_at_once_pass_neither_four_cards_nor_the_balance(racing_hall):
    assert after_purchases_at_once(racing_hall) == (4, 0)


def test_without_the_lock_they_pass_both(unlocked_hall):
    assert after_purchases_at_once(unlocked_hall) == (8, -4_00)


def test_a_purchase_that_arrives_as_the_game_starts_buys_nothing(racing_hall):
    turbo = Turbo(racing_hall, turbo_fewest_players=1)
    ann, late = new_player(racing_hall), new_player(racing_hall)
    turbo.buy(ann)
    _, refusal = race(
        turbo.start,
        purchase(turbo, late, 1),
        pause_after=(running, "too_few"),
        people=[racing_hall.caller],
    )
    assert (refusal.code, late.balance, turbo.live["cards"]) == ("off_sale", 50_00, 1)
