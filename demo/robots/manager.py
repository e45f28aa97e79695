"""The robot manager: opening, floats, counts, the bank and the close."""

from demo.robots.cast import Cast
from floor.services.sessions import close_session, end_session, open_session
from hall.models import Staff
from ledger import accounts
from ledger.selectors import balance
from sales.models import CashMove, Drawer
from sales.rules.cash import DENOMINATIONS
from sales.services import safe
from sales.services.drawers import count_drawer, move_cash
from sessions.models import BingoSession
from sessions.selectors.schedule import Scheduled

SAFE_CENTS = 10_000_00
BANKING_STEP_CENTS = 1_000_00
TILL_FLOAT_CENTS = 200_00
PAYMASTER_FLOAT_CENTS = 2_000_00
RUNNER_FLOAT_CENTS = 300_00
MISCOUNT_CHANCE = 0.2
MISCOUNTS_CENTS = (-10_00, -5_00, -2_00, -1_00, -25, 25, 1_00, 2_00)


def pieces_of(cents: int) -> dict[str, int]:
    """Notes and coins for an amount. A hall's cash is mostly twenties."""
    pieces = {}
    for worth in (each for each in DENOMINATIONS if int(each) <= 20_00):
        pieces[worth], cents = divmod(cents, int(worth))
    return {worth: count for worth, count in pieces.items() if count}


def hand_out(cast: Cast, session: BingoSession, holder: Staff, cents: int) -> None:
    """A float from the safe, or below zero, a drop into it."""
    move_cash(
        actor=cast.manager,
        session_id=session.id,
        kind=CashMove.Kind.FLOAT if cents > 0 else CashMove.Kind.DROP,
        amount_cents=abs(cents),
        staff_id=holder.id,
    )
    cast.witness.floated(holder, cents)


class Manager:
    def __init__(self, cast: Cast) -> None:
        self.cast, self.actor = cast, cast.manager

    def open(self, scheduled: Scheduled) -> BingoSession:
        session = open_session(
            actor=self.actor,
            session_type=scheduled.session_type.code,
            business_date=scheduled.business_date,
        )
        self.cast.witness.opened(session)
        return session

    def equip(self, session: BingoSession, holder: Staff, float_cents: int) -> None:
        """Once a session for each person."""
        if not session.drawers.filter(staff=holder).exists():
            hand_out(self.cast, session, holder, float_cents)

    def equip_robots(self, session: BingoSession) -> None:
        self.equip(session, self.cast.cashier, TILL_FLOAT_CENTS)
        self.equip(session, self.cast.runner, RUNNER_FLOAT_CENTS)
        self.equip(session, self.cast.paymaster, PAYMASTER_FLOAT_CENTS)

    def count(self, drawer: Drawer) -> None:
        """Its holder counts it, and is now and then a little over or short."""
        dice = self.cast.dice("count", drawer.id)
        out = dice.choice(MISCOUNTS_CENTS) if dice.random() < MISCOUNT_CHANCE else 0
        pieces = pieces_of(max(balance(drawer.account) + out, 0))
        by = drawer.staff if drawer.staff.username.startswith("robot-") else self.actor
        count_drawer(actor=by, drawer_id=drawer.id, pieces=pieces)
        cents = sum(int(worth) * count for worth, count in pieces.items())
        self.cast.witness.counted(drawer.staff, cents)

    def close(self, session: BingoSession, reason: str = "") -> None:
        if session.is_open:
            end_session(actor=self.actor, session_id=session.id, reason=reason)
        for drawer in session.drawers.filter(closed_at=None).select_related("staff"):
            self.count(drawer)
        close_session(actor=self.actor, session_id=session.id, reason=reason)
        self._bank()

    def _bank(self) -> None:
        spare = balance(accounts.SAFE) - SAFE_CENTS
        cents = int(spare / BANKING_STEP_CENTS) * BANKING_STEP_CENTS
        if cents > 0:
            safe.deposit(actor=self.actor, pieces=pieces_of(cents))
        elif cents < 0:
            safe.withdraw(actor=self.actor, amount_cents=-cents)
        self.cast.witness.banked(cents)
