"""These commands record expenses, other income, payments and collections, and undo a mistake."""

from collections.abc import Mapping
from datetime import date

from accounting.expenses.categories import EXPENSES, INCOMES, OUT_OF_POCKET, Category
from accounting.expenses.models import Voucher
from accounting.expenses.selectors.debts import debts_of, is_running, running_debts
from accounting.expenses.shapes import Debt, NewExpense, NewIncome, NewSettlement, NewVoucher
from accounting.statements.selectors.statements import statement_of
from core import clock, commands
from core.audit.models import AuditEntry
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.money import dollars
from core.questions import ask
from hall import likely
from hall.backups import numbering
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.selectors import balance
from ledger.services import Move, post
from sales.cash.models.drawers import CashCount
from sales.cash.selectors.drawers import OVER_SHORT, expected_in, get_drawer, may_see_expected
from sales.cash.services.drawers import settle
from sales.till.services.doubts import question_above
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import booking_for, get_session

Kind, Source = Voucher.Kind, Voucher.Source

# This is how a sentence about each kind begins.
CALLED: dict[str, str] = {
    Kind.EXPENSE: "An expense",
    Kind.INCOME: "Other income",
    Kind.PAYMENT: "A payment",
    Kind.COLLECTION: "A collection",
}


@command("expense.paid")
def pay_expense(*, actor: Staff, approver: Staff | None, asked: NewExpense) -> Voucher:
    return _of_category(actor, approver, Kind.EXPENSE, EXPENSES, asked)


@command("income.received")
def receive_income(*, actor: Staff, approver: Staff | None, asked: NewIncome) -> Voucher:
    return _of_category(actor, approver, Kind.INCOME, INCOMES, asked)


def _of_category(
    actor: Staff,
    approver: Staff | None,
    kind: str,
    categories: Mapping[str, Category],
    asked: NewExpense | NewIncome,
) -> Voucher:
    if asked.category not in categories:
        raise BadInput.at("category", f"Choose a category: {', '.join(categories)}.")
    voucher = _draft(actor, kind, categories[asked.category].account, asked.payee, asked)
    if asked.session_id:
        if voucher.session_id not in (None, asked.session_id):
            raise BadInput.at("session_id", f"That drawer belongs to {voucher.session}.")
        voucher.session = get_session(asked.session_id)
    if voucher.account == OUT_OF_POCKET.account and voucher.session is None:
        ask(
            "No session is chosen, so this out-of-pocket expense will be on no session's report.",
            yes="It is for no session",
        )
    in_cash = voucher.source != Source.BANK
    largest = likely.LARGEST_CASH_VOUCHER_CENTS if in_cash else likely.LARGEST_WITHDRAWAL_CENTS
    question_above(largest, asked.amount_cents, CALLED[kind])
    return _issue(voucher, approver)


@command("debt.paid")
def pay_debt(*, actor: Staff, approver: Staff | None, asked: NewSettlement) -> Voucher:
    return _settle_debt(actor, approver, Kind.PAYMENT, asked)


@command("debt.collected")
def collect_debt(*, actor: Staff, approver: Staff | None, asked: NewSettlement) -> Voucher:
    return _settle_debt(actor, approver, Kind.COLLECTION, asked)


def _settle_debt(actor: Staff, approver: Staff | None, kind: str, asked: NewSettlement) -> Voucher:
    debt = _debt(asked.account, asked.month)
    due = max(debt.due_cents if kind == Kind.PAYMENT else -debt.due_cents, 0)
    if asked.amount_cents > due:
        verb = "pay" if kind == Kind.PAYMENT else "collect"
        message = f"{debt.name}: {dollars(due)} is left to {verb}."
        raise Refusal("more_than_owed", message, fields={"amount_cents": message})
    voucher = _draft(actor, kind, debt.account, asked.payee or debt.name[:60], asked)
    voucher.month = debt.month
    return _issue(voucher, approver)


def _debt(account: str, month: date | None) -> Debt:
    if is_running(account):
        debts = running_debts()
    elif month is None:
        raise BadInput.at("month", "Say which month's statement this settles.")
    elif month >= business_date_now().replace(day=1):
        raise Refusal("month_not_over", f"{month:%B %Y} is not over, so its shares can change.")
    else:
        debts = debts_of(statement_of(month))
    for debt in debts:
        if debt.account == account:
            return debt
    raise Refusal("nothing_owed", "Nothing is owed on that account. Look at the list again.")


def _draft(actor: Staff, kind: str, account: str, payee: str, asked: NewVoucher) -> Voucher:
    """Return an unsaved voucher, with the drawer and the count that it concerns."""
    source = Source(asked.source)
    if (source == Source.DRAWER) != bool(asked.drawer_id):
        raise BadInput.at("drawer_id", "Choose a drawer if, and only if, the cash was in one.")
    drawer = get_drawer(asked.drawer_id) if asked.drawer_id else None
    count = None if source == Source.BANK else CashCount.objects.filter(drawer=drawer).last()
    if asked.before_count and count is None:
        raise BadInput.at("before_count", "That money has not been counted. Take the tick off.")
    if drawer and count and not asked.before_count:
        raise Refusal(
            "drawer_counted",
            f"{drawer.staff}'s drawer has been counted, and its cash is in the safe. "
            "Choose the safe, or say that this happened before the count.",
        )
    return Voucher(
        kind=kind,
        account=account,
        amount_cents=asked.amount_cents,
        source=source,
        drawer=drawer,
        before_count=count if asked.before_count else None,
        session=drawer.session if drawer else None,
        payee=payee,
        reference=asked.reference,
        remark=asked.remark,
        actor=actor,
    )


def _issue(voucher: Voucher, approver: Staff | None) -> Voucher:
    what = f"{CALLED[voucher.kind]} of {dollars(voucher.amount_cents)}"
    _question_repeat(voucher, what)
    _question_cash(voucher, what)
    return _book(voucher, approver, what)


def _question_repeat(voucher: Voucher, what: str) -> None:
    same = Voucher.objects.filter(
        account=voucher.account,
        amount_cents=voucher.amount_cents,
        payee__iexact=voucher.payee,
        reference__iexact=voucher.reference,
        session=voucher.session,
        month=voucher.month,
        reverses=None,
        reversal=None,
    ).last()
    if same:
        ask(
            f"{what}, with the same name and reference, is already voucher {same.id}. "
            "Is this another?",
            yes="Yes, it is another",
        )


def _question_cash(voucher: Voucher, what: str) -> None:
    """Question paying out more cash than the books have, unless that would spoil a blind count."""
    if voucher.source == Source.BANK or voucher.before_count or voucher.out_cents < 0:
        return
    if drawer := voucher.drawer:
        known, held = may_see_expected(voucher.actor, drawer), expected_in([drawer])[drawer.account]
    else:
        known, held = CashCount.objects.filter(drawer=None).exists(), balance(accounts.SAFE)
    if known and voucher.out_cents > held:
        ask(f"{what} is more than the {dollars(held)} that the {voucher.source} should hold.")


@command("voucher.reversed")
def reverse_voucher(
    *, actor: Staff, approver: Staff | None, voucher_id: int, reason: str
) -> Voucher:
    """Undo a voucher that was entered by mistake, as if its money had never moved."""
    numbering.refuse_if_skipped(numbering.VOUCHERS, voucher_id)
    wrong = find(Voucher.objects.all(), "such voucher", id=voucher_id)
    if wrong.reverses_id:
        raise Refusal("is_a_reversal", "That is itself a reversal. Enter the voucher again.")
    if Voucher.objects.filter(reverses=wrong).exists():
        raise Refusal("already_reversed", f"Voucher {wrong.id} has already been reversed.")
    voucher = Voucher(
        kind=wrong.kind,
        account=wrong.account,
        amount_cents=wrong.amount_cents,
        source=wrong.source,
        drawer=wrong.drawer,
        before_count=wrong.before_count or _safe_count_after(wrong),
        session=wrong.session,
        month=wrong.month,
        payee=wrong.payee,
        reference=wrong.reference,
        remark=reason,
        reverses=wrong,
        actor=actor,
    )
    note(reverses=wrong.id)
    return _book(voucher, approver, f"Reversing voucher {wrong.id}")


def _safe_count_after(voucher: Voucher) -> CashCount | None:
    """Return the next count of the safe, which has already booked any cash that never moved."""
    if voucher.source != Source.SAFE:
        return None
    since = AuditEntry.objects.filter(action="safe.counted", number__gt=voucher.entry_number)
    later = list(CashCount.objects.filter(drawer=None).reverse()[: since.count()])
    return later[-1] if later else None


def _book(voucher: Voucher, approver: Staff | None, what: str) -> Voucher:
    voucher.witness = require_approval(
        actor=voucher.actor, approver=approver, roles=SECOND_PERSONS, of=what
    )
    booking = booking_for(voucher.session)
    voucher.at, voucher.business_date = clock.now(), booking.business_date
    voucher.entry_number = commands.current().number
    voucher.id = numbering.next_number(numbering.VOUCHERS)
    voucher.save(force_insert=True)
    kind = f"{voucher.kind}_reversed" if voucher.reverses_id else voucher.kind
    move = Move(debit=voucher.account, credit=voucher.cash_account, cents=voucher.out_cents)
    post(kind=kind, ref=voucher.ref, booking=booking, moves=[move])
    if voucher.drawer and voucher.drawer.closed_at:
        settle(voucher.drawer)
    elif voucher.before_count:
        _explain_safe_count(voucher, voucher.before_count)
    note(voucher=voucher.id, amount_cents=voucher.amount_cents, code=voucher.account)
    note(source=voucher.cash_account, month=voucher.month)
    return voucher


def _explain_safe_count(voucher: Voucher, count: CashCount) -> None:
    """Take back what a count of the safe booked for cash that this voucher accounts for."""
    first = count == CashCount.objects.filter(drawer=None).first()
    assert count.actor_id
    charged = accounts.OPENING if first else accounts.over_short(count.actor_id)
    move = Move(debit=accounts.SAFE, credit=charged, cents=voucher.out_cents)
    kind = "opening" if first else OVER_SHORT
    post(kind=kind, ref=voucher.ref, booking=booking_for(None), moves=[move])
