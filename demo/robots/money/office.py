"""This robot pays expenses and debts, counts the safe, and signs a month that nobody else has."""

from datetime import date, timedelta
from typing import Literal

from accounting.expenses.categories import EXPENSES, INCOMES, OUT_OF_POCKET
from accounting.expenses.models import Voucher
from accounting.expenses.selectors.debts import running_debts, unsettled_debts
from accounting.expenses.services import (
    collect_debt,
    pay_debt,
    pay_expense,
    receive_income,
    reverse_voucher,
)
from accounting.expenses.shapes import Debt, NewExpense, NewIncome, NewSettlement
from accounting.month_end.models import SignedMonth
from accounting.month_end.selectors import month_end_of
from accounting.month_end.services import sign_month
from demo.robots.cast import Cast
from demo.robots.floats import pieces_of, top_up
from ledger import accounts
from ledger.selectors import balance
from sales.cash.services.safe import count_safe
from sessions.models import BingoSession
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import business_date_now, scheduled_between

Source = Literal["safe", "bank"]

VOLUNTEERS_CENTS = (20_00, 30_00, 40_00, 60_00)
MISTAKE_CHANCE = 0.1
SAFE_MISCOUNTS_CENTS = (-5_00, -25, 0, 2_00)
# Until this day of the next month, a month is left for a person to sign.
SIGNS_ON = 10
# Each week has these: a category, who it is with, where the money is, and about how many dollars.
WEEKLY: tuple[tuple[str, str, Source, int], ...] = (
    ("administration", "Example Bookkeeping", "bank", 45),
    ("supplies", "Practice Paper", "safe", 80),
    ("rentals", "Example Euchre Club", "safe", 120),
    ("commissions", "Example Vending", "bank", 35),
)


class Office:
    def __init__(self, cast: Cast) -> None:
        self.cast, self._told = cast, cast.witness.money
        self.actor, self._second = cast.manager, cast.chairperson

    def pay_volunteers(self, session: BingoSession) -> None:
        """Pay them from the paymaster's drawer. Now and then the voucher is entered twice."""
        if session.vouchers.exists():
            return
        dice, payer = self.cast.dice("volunteers", session.id), self.cast.paymaster
        cents = dice.choice(VOLUNTEERS_CENTS)
        top_up(self.cast, session, payer, cents)
        asked = NewExpense(
            category=OUT_OF_POCKET.code,
            payee="Tonight's volunteers",
            reference=f"V-{session.id}",
            amount_cents=cents,
            source="drawer",
            drawer_id=session.drawers.get(staff=payer, closed_at=None).id,
        )
        pay_expense(actor=self.actor, approver=self._second, asked=asked)
        self._told.paid_from_drawer(payer, OUT_OF_POCKET.account, cents)
        if dice.random() < MISTAKE_CHANCE:
            twice = pay_expense(actor=self.actor, approver=self._second, asked=asked)
            why = "It was entered twice."
            reverse_voucher(
                actor=self.actor, approver=self._second, voucher_id=twice.id, reason=why
            )

    def do_the_week(self) -> None:
        """Once a week, pay the bills and the running debts, and take in other income."""
        today = business_date_now()
        lately = Voucher.objects.filter(business_date__gt=today - timedelta(weeks=1))
        if lately.filter(actor=self.actor, session=None, month=None).exists():
            return
        for category, payee, source, dollars in WEEKLY:
            step = 5 if source == "safe" else 1
            cents = self.cast.dice("bill", today, category).randrange(
                dollars * 80, dollars * 120, step
            )
            self._enter(today, category, payee, source, cents)
        for debt in running_debts():
            self._settle(today, debt)

    def _enter(self, today: date, category: str, payee: str, source: Source, cents: int) -> None:
        facts = {"category": category, "payee": payee, "source": source, "amount_cents": cents}
        facts["reference"] = f"{category[:3].upper()}-{today:%m%d}"
        if category in EXPENSES:
            expense = NewExpense.model_validate(facts)
            pay_expense(actor=self.actor, approver=self._second, asked=expense)
            self._told.paid_from_office(today, source, EXPENSES[category].account, cents)
        else:
            income = NewIncome.model_validate(facts)
            receive_income(actor=self.actor, approver=self._second, asked=income)
            self._told.paid_from_office(today, source, INCOMES[category].account, -cents)

    def _settle(self, today: date, debt: Debt) -> None:
        asked = NewSettlement(
            account=debt.account,
            month=debt.month,
            amount_cents=abs(debt.due_cents),
            source="bank",
            reference=f"EFT-{today:%m%d}",
        )
        settle = pay_debt if debt.due_cents > 0 else collect_debt
        settle(actor=self.actor, approver=self._second, asked=asked)
        self._told.paid_from_office(today, "bank", debt.account, debt.due_cents)

    def count_at_months_end(self, session: BingoSession) -> None:
        """Count the safe if this was the month's last session. It may be a little out."""
        rest = scheduled_between(session.business_date, month_of(session.business_date)[1])
        if any(each.starts_at > session.starts_at for each in rest):
            return
        out = self.cast.dice("safe", session.id).choice(SAFE_MISCOUNTS_CENTS)
        pieces = pieces_of(max(balance(accounts.SAFE) + out, 0))
        count_safe(actor=self.actor, pieces=pieces, remark="Month end.")
        cents = sum(int(worth) * count for worth, count in pieces.items())
        self._told.counted_safe(business_date_now(), self.actor, cents)

    def sign_last_month(self) -> None:
        today = business_date_now()
        dates = month_of(today.replace(day=1) - timedelta(days=1))
        if today.day < SIGNS_ON or SignedMonth.objects.filter(month=dates[0]).exists():
            return
        if not BingoSession.objects.filter(business_date__range=dates).exists():
            return
        ending = month_end_of(dates[0])
        if any(step.if_not_done == "stops" and not step.done for step in ending.steps):
            return
        remark = "Signed by the robots."
        sign_month(actor=self.actor, approver=self._second, month=dates[0], remark=remark)
        self._told.signed(
            today, {each.account: each.amount_cents for each in ending.statement.owed}
        )
        for debt in unsettled_debts():
            if debt.month:
                self._settle(today, debt)
