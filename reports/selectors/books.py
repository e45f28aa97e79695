"""These selectors sum the ledger by day, session and account, for every money report."""

from calendar import day_name
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from datetime import date
from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet, Sum

from ledger import accounts
from ledger.accounts import KINDS, PRIZE_COSTS, Nature
from ledger.models import Transfer
from reports.framework import ReportRequest
from sessions.models import BingoSession

K = TypeVar("K", bound=Hashable)

# These kinds of account make up the net. The rest only hold money.
RESULT = tuple(k for k, (nature, _) in KINDS.items() if nature in (Nature.INCOME, Nature.EXPENSE))
OTHER = tuple(kind for kind in RESULT if kind != "sales" and kind not in PRIZE_COSTS)
# An unfinished Turbo game refunds itself, so no member of staff is charged with the refund.
UNFINISHED_TURBO = Q(kind="turbo_refund", ref__startswith="turbo_game:")
OF_SESSIONS = ("session_type", "weekday", "session_id")
NO_SESSION = 0  # As a `session_id`, it asks for what was booked outside any session.


class Movement(NamedTuple):
    """This is what one sort of event did to one account. `cents` is credits less debits."""

    day: date
    session_id: int | None
    event: str
    kind: str
    code: str
    cents: int


class Takings(NamedTuple):
    sales: int = 0
    prizes: int = 0
    other: int = 0

    @property
    def net(self) -> int:
        return self.sales - self.prizes + self.other


def sessions_asked(request: ReportRequest) -> QuerySet[BingoSession]:
    """Return the sessions that the filters allow, of any date."""
    sessions = BingoSession.objects.all()
    if request["session_type"]:
        sessions = sessions.filter(session_type__code=request["session_type"])
    if request["weekday"]:
        number = list(day_name).index(request["weekday"].title()) + 1
        sessions = sessions.filter(business_date__iso_week_day=number)
    return sessions.filter(id=int(request["session_id"])) if request["session_id"] else sessions


def sessions_held(request: ReportRequest) -> QuerySet[BingoSession]:
    """Return the sessions that the filters allow, in the report's dates."""
    return sessions_asked(request).filter(business_date__range=request.dates)


def transfers_asked(request: ReportRequest) -> QuerySet[Transfer]:
    transfers = Transfer.objects.filter(business_date__range=request.dates)
    if request["session_id"] == str(NO_SESSION):
        return transfers.filter(session_id=None)
    if any(request[name] for name in OF_SESSIONS):
        return transfers.filter(session_id__in=sessions_asked(request).values("id"))
    return transfers


def movements(transfers: QuerySet[Transfer]) -> list[Movement]:
    """Sum the income and expense in these transfers, in two queries that read only one index."""
    takings = Q(debit__startswith="drawer:") | Q(debit=accounts.CARD)
    # Nearly every row is a sale into a drawer. Leaving those out spares the second query a sort.
    sides = (("credit", 1, transfers), ("debit", -1, transfers.exclude(takings, kind="sale")))
    found = []
    for side, sign, rows in sides:
        sums = rows.values_list("business_date", "session_id", "kind", side)
        for day, session_id, event, account, cents in sums.annotate(Sum("amount_cents")):
            kind, _, code = account.partition(":")
            if kind in RESULT:
                found.append(Movement(day, session_id, event, kind, code, sign * cents))
    return found


def takings_by(moved: Iterable[Movement], key: Callable[[Movement], K]) -> dict[K, Takings]:
    sums: defaultdict[K, Counter[str]] = defaultdict(Counter)
    for each in moved:
        sums[key(each)][each.kind] += each.cents
    return {
        name: Takings(
            cents["sales"],
            -sum(cents[kind] for kind in PRIZE_COSTS),
            sum(cents[kind] for kind in OTHER),
        )
        for name, cents in sums.items()
    }


def step_of(moved: Movement) -> str:
    """Say whether a movement in sales was "sold", "voided" or "refunded"."""
    if "void" in moved.event:
        return "voided"
    return "refunded" if "refund" in moved.event else "sold"
