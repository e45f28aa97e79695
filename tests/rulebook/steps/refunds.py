from django.utils.text import slugify

from tests.rulebook.night import phrase, refused_as


def _receipts(night, player):
    return [receipt["code"] for receipt in night.receipts[player]]


def _refund(night, player, n, name):
    return night.hall.cashier.post(
        "refunds/",
        receipts=_receipts(night, player),
        items={slugify(name): n},
        reason="The player had to go.",
        approval=night.hall.manager.approval,
    )


@phrase("<player> has to leave")
def has_to_leave(night, player):
    # The test's clock stands still, and what is played next must come after this moment.
    night.hall.wait(1)
    if receipts := _receipts(night, player):
        night.hall.cashier.post("departures/", receipts=receipts)
    night.hall.wait(1)


@phrase('<player> returns <n> "<name>"')
def returns(night, player, n, name):
    night.refund = _refund(night, player, n, name)


@phrase("the refund is <money>")
def refund_is(night, money):
    assert night.refund["total_cents"] == money


@phrase('<player> cannot return <n> "<name>"')
def cannot_return(night, player, n, name):
    night.require_product(name)
    with refused_as("already_played", "not_held", "still_needed", "too_late", "worth_nothing"):
        _refund(night, player, n, name)
