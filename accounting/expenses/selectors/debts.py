"""These selectors say what the hall has yet to pay, and what it has yet to collect."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from accounting.expenses.models import Voucher
from accounting.expenses.shapes import Debt
from accounting.month_end.models import SignedMonth
from accounting.statements.shapes import MonthStatement, StatementDebt
from ledger import accounts
from ledger.selectors import balances_of
from links.books.selectors.accounts import link_accounts
from links.books.shapes import LinkAccount

# These build up from day to day. Every other debt comes from a month's statement.
RUNNING = {
    accounts.TAX_OWED: "Tax on goods",
    accounts.INSTANT_GAMES: "The instant-game supplier",
}


def is_running(account: str) -> bool:
    """Tell whether a debt is settled as it stands, and not for one of the hall's own months."""
    return account in RUNNING or accounts.kind_of(account) == "link"


def debt_on(account: LinkAccount) -> Debt:
    return Debt(
        account=account.account,
        month=None,
        name=account.name,
        amount_cents=account.due_cents,
        paid_cents=0,
        due_cents=account.due_cents,
    )


def running_debts() -> list[Debt]:
    owed = balances_of(*RUNNING)
    own = [
        Debt(
            account=account,
            month=None,
            name=name,
            amount_cents=owed[account],
            paid_cents=0,
            due_cents=owed[account],
        )
        for account, name in RUNNING.items()
        if owed[account]
    ]
    return [*own, *(debt_on(each) for each in link_accounts() if each.due_cents)]


def _less_payments(owed: dict[date, Sequence[StatementDebt]]) -> list[Debt]:
    """Set each month's payments against what its statement owes.

    Someone who was paid and has since dropped out of an unsigned statement owes it back.
    """
    names = {month: {each.account: each.name for each in debts} for month, debts in owed.items()}
    paid: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for voucher in Voucher.objects.exclude(month=None):
        if voucher.month in owed:
            paid[voucher.month][voucher.account] += voucher.out_cents
            names[voucher.month].setdefault(voucher.account, voucher.payee)
    found = []
    for month, debts in owed.items():
        amounts = Counter({each.account: each.amount_cents for each in debts})
        found += [
            Debt(
                account=account,
                month=month,
                name=name,
                amount_cents=amounts[account],
                paid_cents=paid[month][account],
                due_cents=amounts[account] - paid[month][account],
            )
            for account, name in names[month].items()
            if amounts[account] or paid[month][account]
        ]
    return found


def debts_of(*statements: MonthStatement) -> list[Debt]:
    return _less_payments({each.month: each.owed for each in statements})


def unsettled_debts() -> list[Debt]:
    """Return the running debts, and what is left of each signed month's."""
    signed = SignedMonth.objects.values_list("month", "statement__owed")
    monthly = _less_payments(
        {month: [StatementDebt.model_validate(each) for each in owed] for month, owed in signed}
    )
    return [*running_debts(), *(debt for debt in monthly if debt.due_cents)]
