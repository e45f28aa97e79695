"""These are the steps that end a month, in the order in which a manager takes them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from accounting.bank.rules import REACHES_THE_BANK_IN
from accounting.bank.selectors.entries import bank_entries
from accounting.bank.selectors.matches import bank_lines, reconciliation, unmatched
from accounting.expenses.shapes import Debt
from accounting.exports.plans import title_of
from accounting.exports.selectors import bookkeeping_plan, export_of
from accounting.month_end.shapes import MonthStep
from accounting.statements.shapes import MonthStatement
from core.money import dollars
from core.words import listed, short_date
from hall.details.selectors.hall import the_hall
from ledger import accounts
from ledger.selectors import balances_of
from links.books.selectors.accounts import books_of
from links.joining.models import Link
from progressives.models import Pot
from sales.cash.models.drawers import CashCount
from sales.cash.selectors.drawers import drawers
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from tickets.breakopens.selectors.deals import open_deals, turns_out

MOST_NAMED = 4


@dataclass(frozen=True)
class Ending:
    """This is what every step is told of the month."""

    first: date
    last: date
    sessions: Sequence[BingoSession]
    statement: MonthStatement
    debts: Sequence[Debt]

    @property
    def is_over(self) -> bool:
        return business_date_now() > self.last


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return "; ".join([*names[:MOST_NAMED], *more])


def sessions_closed(month: Ending) -> MonthStep:
    left = [str(each) for each in month.sessions if each.status != BingoSession.Status.CLOSED]
    faults = [] if month.is_over else [f"The month runs to the end of {short_date(month.last)}."]
    faults += [f"Not closed: {_some(left)}."] if left else []
    return MonthStep(
        code="sessions",
        title="The month over, and every session closed",
        done=not faults,
        detail=" ".join(faults) or f"{len(month.sessions)} closed.",
        if_not_done="stops",
        url="/tonight/",
        link="Tonight",
    )


def charities_given(month: Ending) -> MonthStep:
    worked = {
        each.session_id for each in month.statement.events if each.worked and not each.charity_id
    }
    left = [str(each) for each in month.sessions if each.id in worked]
    return MonthStep(
        code="charities",
        title="Every session given a charity",
        done=not left,
        detail=f"No charity: {_some(left)}." if left else "Each one that sold anything has one.",
        if_not_done="stops",
        url=f"/charities/roster/?month={month.first}",
        link="Roster",
    )


def safe_counted(month: Ending) -> MonthStep:
    """Check that the drawers were counted, and then the safe, after the month's last session."""
    open_ones = drawers().filter(
        closed_at=None, session__business_date__range=(month.first, month.last)
    )
    left = [f"{each.staff.name}, {each.session}" for each in open_ones]
    count = CashCount.objects.filter(drawer=None).last()
    counted_on = count.at.astimezone(the_hall().zone).date() if count else date.min
    in_time = counted_on >= month.first and all(
        count and each.ended_at and each.ended_at <= count.at for each in month.sessions
    )
    faults = [f"Drawers not counted: {_some(left)}."] if left else []
    faults += [] if in_time else ["The safe has not been counted since the last session ended."]
    held = dollars(count.counted_cents if count else 0)
    return MonthStep(
        code="safe",
        title="The drawers and the safe counted",
        done=not faults,
        detail=" ".join(faults) or f"The safe held {held} on {short_date(counted_on)}.",
        if_not_done="needs_remark",
        url="/cash/",
        link="Cash",
    )


def deals_agreed(month: Ending) -> MonthStep:
    """Check that no deal is still with a seller, since its money is booked only on its return."""
    turns = turns_out().filter(drawer__session__business_date__lte=month.last)
    left, carried = [str(turn.deal) for turn in turns], open_deals().count()
    agreed = f"Each one that went out came back counted. Open today: {carried or 'none'}."
    return MonthStep(
        code="deals",
        title="The break-open deals agreed",
        done=not left,
        detail=f"Not returned: {_some(left)}." if left else agreed,
        if_not_done="needs_remark",
        url=f"/reports/deals/?from={month.first}&to={month.last}",
        link="Deals",
    )


def pots_agreed(month: Ending) -> MonthStep:
    pots = list(Pot.objects.all())
    names = [(accounts.pot(pot.code), accounts.seed(pot.code)) for pot in pots]
    booked = balances_of(*(name for pair in names for name in pair))
    wrong = [
        pot.name
        for pot, (held, seed) in zip(pots, names, strict=True)
        if (pot.balance_cents, pot.seed_cents) != (booked[held], booked[seed])
    ]
    agreed = f"Their control sheets and the ledger both hold {dollars(booked.total())} today."
    return MonthStep(
        code="pots",
        title="The pots agreed",
        done=not wrong,
        detail=f"The ledger differs for {listed(wrong)}." if wrong else agreed,
        if_not_done="needs_remark",
        url=f"/reports/pots/?from={month.first}&to={month.last}",
        link="Pots",
    )


def links_settled(month: Ending) -> MonthStep | None:
    """Check each link's statements. A hall that is slow to answer or to pay holds nobody up."""
    links = [
        link
        for link in Link.objects.all()
        if link.booked_games.exists() or link.statements.exists()
    ]
    disagreements, left = [], []
    for link in links:
        books = books_of(link)
        disagreements += [
            f"{hall.name}'s ledger does not agree with {link.name}'s statement for {each.title}."
            for each in books.statements
            for hall in each.halls
            if hall.differences and each.month >= month.first
        ]
        if any(day <= month.last for day in books.to_state):
            verb = "Draw up" if link.is_host else "The host has yet to send"
            left.append(f"{verb} the statement of {link.name}.")
        left += [
            f"Pay {each.name} {dollars(cents)}."
            if cents > 0
            else f"Collect {dollars(-cents)} from {each.name}."
            for each in books.accounts
            if (cents := each.due_cents)
        ]
    step = MonthStep(
        code="links",
        title="The linked halls settled",
        done=not (disagreements or left),
        detail=" ".join(disagreements + left) or "Every game is on a statement, and it is cleared.",
        if_not_done="needs_remark" if disagreements else "can_wait",
        url="/link-money/",
        link="Link money",
    )
    return step if links else None


def bank_agreed(month: Ending) -> MonthStep:
    """Check the month's statement. A cheque not yet cashed, or a last deposit, is no fault."""
    bank = reconciliation(month.first)
    lines = [each for each in bank.lines_left if each.day <= month.last]
    waiting = [each for each in bank.entries_left if each.day <= month.last]
    faults = []
    if bank_lines(day__range=(month.first, month.last)):
        overdue = max(bank.last_line_on or month.last, month.last) - REACHES_THE_BANK_IN
        lost = [each for each in waiting if each.amount_cents > 0 and each.day < overdue]
        for words, left in (("Not in the books", lines), ("Never reached the bank", lost)):
            amounts = [f"{dollars(each.amount_cents)} on {short_date(each.day)}" for each in left]
            faults += [f"{words}: {_some(amounts)}."] if left else []
        agreed = f"Every line is matched. Still to reach the bank: {len(waiting) or 'none'}."
    else:
        if any(month.first <= each.day <= month.last for each in unmatched(bank_entries())):
            faults = ["The month's statement has not been imported."]
        agreed = "Nothing in the books is waiting for a statement."
    return MonthStep(
        code="bank",
        title="The bank agreed",
        done=not faults,
        detail=" ".join(faults) or agreed,
        if_not_done="needs_remark",
        url=f"/bank/?month={month.first}",
        link="Bank",
    )


def statement_made(month: Ending) -> MonthStep:
    statement = month.statement
    shared = f" The charities share {dollars(statement.line('charities'))}."
    return MonthStep(
        code="statement",
        title="The statement",
        done=statement.terms_set,
        detail=f"{statement.terms}.{shared if statement.terms_set else ''}",
        if_not_done="stops",
        url="/charities/sharing/",
        link="Way of sharing",
    )


def shares_paid(month: Ending) -> MonthStep:
    left = [f"{each.name}, {dollars(each.due_cents)}" for each in month.debts if each.due_cents]
    return MonthStep(
        code="payments",
        title="The charities and others paid",
        done=not left,
        detail=f"Still owed, and payable later: {_some(left)}." if left else "Nothing is owed.",
        if_not_done="can_wait",
        url="#payments",
        link="Payments",
    )


def file_ready(month: Ending) -> MonthStep:
    export = export_of(month.first) if bookkeeping_plan().program else None
    if export is None:
        detail = "Choose the bookkeeper's program, and fill in the hall's own accounts."
    elif export.unmapped:
        detail = f"To be mapped: {_some([title_of(key) for key in export.unmapped])}."
    else:
        sides = f"Debits and credits are each {dollars(export.debits_cents)}."
        detail = f"Ready for {export.program.title}. {sides}"
    return MonthStep(
        code="bookkeeper",
        title="The bookkeeper's file",
        done=export is not None and not export.unmapped,
        detail=detail,
        if_not_done="can_wait",
        url=f"/bookkeeper/?month={month.first}",
        link="Files",
    )


# A step that this hall has no use for returns None.
STEPS: list[Callable[[Ending], MonthStep | None]] = [
    sessions_closed,
    charities_given,
    safe_counted,
    deals_agreed,
    pots_agreed,
    links_settled,
    bank_agreed,
    statement_made,
    shares_paid,
    file_ready,
]
