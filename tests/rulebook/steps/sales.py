from contextlib import suppress

from django.utils.text import slugify

from sales.till.shapes.sales import MOST_OF_A_PRODUCT
from tests.rulebook.night import CROWD, phrase, refused_as
from tests.support.hall import Refused


def _sell(night, name, n, **shown):
    """The seller takes the total that the hall gives, with any lower price and tax."""
    hall, items = night.hall, {slugify(name): n}
    try:
        return hall.sell(name, n, **shown)
    except Refused as refusal:
        if refusal.code != "total_changed":
            raise
        total = refusal.details["total_cents"]
    return hall.cashier.post(hall.at("sales/"), items=items, total_cents=total, **shown)


def _sell_to(night, player, name, n):
    """The seller takes whichever of the player's receipts will do."""
    for earlier in night.receipts[player]:
        with suppress(Refused):
            return _sell(night, name, n, book_receipt=earlier["code"])
    return _sell(night, name, n)


@phrase('<player> buys <n> "<name>"')
def buy(night, player, n, name):
    night.players.add(player)
    night.receipts[player].append(_sell_to(night, player, name, n))


@phrase('the crowd buys <n> "<name>"')
def crowd_buys(night, n, name):
    for bought in range(0, n, MOST_OF_A_PRODUCT):
        _sell_to(night, CROWD, name, min(n - bought, MOST_OF_A_PRODUCT))


@phrase('<player> cannot buy <n> "<name>"')
def cannot_buy(night, player, n, name):
    night.require_product(name)
    with refused_as(
        "book_needed", "product_needed", "off_sale", "not_on_sale_yet", "not_sold", "session_over"
    ):
        _sell_to(night, player, name, n)


@phrase("<player> has paid <money>")
def has_paid(night, player, money):
    assert sum(receipt["total_cents"] for receipt in night.receipts[player]) == money
