"""These checks of pots against the ledger and their moves are run by `bingohall audit`."""

from collections.abc import Iterator

from django.db.models import F, Sum

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.selectors import balance
from progressives.models import Pot


@inspection
def pots_equal_the_ledger() -> Iterator[str]:
    for pot in Pot.objects.all():
        for what, held, account in (
            ("pot", pot.balance_cents, accounts.pot(pot.code)),
            ("seed", pot.seed_cents, accounts.seed(pot.code)),
        ):
            if held != (booked := balance(account)):
                yield (
                    f"The {pot.name} {what} stands at {dollars(held)}, "
                    f"but the ledger has {dollars(booked)}."
                )


@inspection
def pots_equal_their_control_sheets() -> Iterator[str]:
    net = Sum(F("added_cents") + F("guarantee_cents") - F("paid_cents"), default=0)
    for pot in Pot.objects.all():
        last = pot.moves.last()
        if last is None or last.state != pot.state:
            yield f"The {pot.name} differs from the last line of its control sheet."
        elif pot.moves.aggregate(cents=net)["cents"] != pot.balance_cents + pot.seed_cents:
            yield f"The control sheet of the {pot.name} does not add up."
