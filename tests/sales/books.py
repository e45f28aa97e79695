from core.commands import command
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balances_in
from ledger.services import Move, post
from sessions.selectors.sessions import booking_for


def books():
    """The balances that trade has left, where there is one drawer."""
    traded = Transfer.objects.filter(kind__in=["sale", "void", "refund", "deposit"])
    return {
        "drawer" if name.startswith("drawer") else name: cents
        for name, cents in balances_in(traded).items()
        if cents
    }


@command("deposit")
def deposit(*, actor, cents):
    move = Move(debit=accounts.SAFE, credit=accounts.player(1), cents=cents)
    post(kind="deposit", ref="deposit:1", booking=booking_for(None), moves=[move])
