"""These routes read the ledger's balances and transfers."""

from datetime import date, datetime

from core.shapes import Answer, Id, Input, Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import OVERSEERS
from ledger import accounts, selectors
from ledger.models import Transfer


class BalanceQuery(Input):
    session_id: Id | None = None


class TransferQuery(Window):
    session_id: Id | None = None


class AccountBalance(Answer):
    account: str
    nature: accounts.Nature
    balance_cents: int


class LedgerTransfer(Answer):
    id: int
    at: datetime
    entry_number: int
    business_date: date
    session_id: int | None
    kind: str
    ref: str
    debit: str
    credit: str
    amount_cents: int


@api.get("ledger/balances/", *OVERSEERS)
def list_balances(request: ApiRequest, query: BalanceQuery) -> list[AccountBalance]:
    """Each account's balance, for all time or for one session."""
    totals = selectors.balances(**query.model_dump(exclude_none=True))
    return [
        AccountBalance(
            account=name, nature=accounts.KINDS[accounts.kind_of(name)][0], balance_cents=cents
        )
        for name, cents in sorted(totals.items())
    ]


@api.get("ledger/transfers/", *OVERSEERS)
def list_transfers(request: ApiRequest, query: TransferQuery) -> list[LedgerTransfer]:
    """The ledger's rows, the latest first."""
    rows = Transfer.objects.filter(**query.model_dump(include={"session_id"}, exclude_none=True))
    return [LedgerTransfer.model_validate(row) for row in rows.order_by("-id")[query.rows]]
