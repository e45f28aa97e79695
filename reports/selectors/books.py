"""These selectors sum the ledger by day, session and account, for every money report."""

from calendar import day_name
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from ledger.accounts import PRIZE_COSTS
from ledger.accounts import RESULT as RESULT
from ledger.besides_bingo import PARTS
from ledger.models import Transfer
from ledger.movements import Movement as Movement
from ledger.movements import movements as movements
from reports.framework import ReportRequest
from sessions.models import BingoSession

K = TypeVar("K", bound=Hashable)

OTHER = tuple(kind for kind in RESULT if kind != "sales" and kind not in PRIZE_COSTS)
# An unfinished Turbo game refunds itself, so no member of staff is charged with the refund.
UNFINISHED_TURBO = Q(kind="turbo_refund", ref__startswith="turbo_game:")
OF_SESSIONS = ("session_type", "weekday", "session_id")
NO_SESSION = 0  # As a `session_id`, it asks for what was booked outside any session.


class Takings(NamedTuple):
    sales: int = 0
    prizes: int = 0
    other: int = 0
    parts: tuple[int, ...] = (0,) * len(PARTS)  # These are within `other`.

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


def takings_by(moved: Iterable[Movement], key: Callable[[Movement], K]) -> dict[K, Takings]:
    sums: defaultdict[K, Counter[str]] = defaultdict(Counter)
    for each in moved:
        sums[key(each)][each.kind] += each.cents
    return {
        name: Takings(
            cents["sales"],
            -sum(cents[kind] for kind in PRIZE_COSTS),
            sum(cents[kind] for kind in OTHER),
            tuple(part.of(cents) for part in PARTS),
        )
        for name, cents in sums.items()
    }


def step_of(moved: Movement) -> str:
    """Say whether a movement in sales was "sold", "voided" or "refunded"."""
    if "void" in moved.event:
        return "voided"
    return "refunded" if "refund" in moved.event else "sold"


def sums_by_step(moved: Iterable[Movement], kind: str) -> defaultdict[str, Counter[str]]:
    """Sum each product's "sales" or "goods", as "sold", "voided" and "refunded"."""
    sold: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in moved:
        if each.kind == kind:
            sold[each.code][step_of(each)] += each.cents
    return sold
