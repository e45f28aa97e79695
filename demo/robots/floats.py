"""These helpers hand cash from the safe to whoever has to pay out."""

from core.money import divide_up
from demo.robots.cast import Cast
from hall.staff.models import Staff
from ledger.selectors import balance
from sales.cash.models.drawers import CashMove, Drawer
from sales.cash.rules.cash import DENOMINATIONS
from sales.cash.services.drawers import move_cash
from sessions.models import BingoSession

TOP_UP_CENTS = 500_00


def pieces_of(cents: int) -> dict[str, int]:
    """Return notes and coins for an amount. A hall's cash is mostly twenties."""
    pieces = {}
    for worth in (each for each in DENOMINATIONS if int(each) <= 20_00):
        pieces[worth], cents = divmod(cents, int(worth))
    return {worth: count for worth, count in pieces.items() if count}


def hand_out(cast: Cast, session: BingoSession, holder: Staff, cents: int) -> None:
    """Give a float from the safe. A negative amount is a drop into the safe."""
    move_cash(
        actor=cast.manager,
        session_id=session.id,
        kind=CashMove.Kind.FLOAT if cents > 0 else CashMove.Kind.DROP,
        amount_cents=abs(cents),
        staff_id=holder.id,
    )
    cast.witness.floated(holder, cents)


def top_up(cast: Cast, session: BingoSession, payer: Staff, due: int) -> None:
    drawer = Drawer.objects.filter(staff=payer, session=session, closed_at=None).first()
    short = due + 5 - (balance(drawer.account) if drawer else 0)
    if short > 0:
        hand_out(cast, session, payer, divide_up(short, 1, TOP_UP_CENTS))
