"""These selectors read the drawers and the safe from the ledger."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from django.db.models import Q, QuerySet

from core.errors import NotAllowed, find
from hall.staff.models import Staff
from hall.staff.roles import CASHIER, MANAGER, OVERSEERS, PAYMASTER, RUNNER
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balance, balances, balances_in, of_kind
from sales.cash.models.drawers import CashCount, CashMove, Drawer
from sales.cash.shapes import Counted, DrawerState, OverShort, Period, Safe
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now

HOLDERS = (CASHIER, RUNNER, PAYMASTER, MANAGER)
# These kinds of transfer empty a counted drawer. All its others add up to what it should hold.
COUNT, OVER_SHORT = "count", "over_short"


def drawers() -> QuerySet[Drawer]:
    return Drawer.objects.select_related("staff", "session")


def drawers_in(session: BingoSession) -> QuerySet[Drawer]:
    return drawers().filter(session=session)


def get_drawer(drawer_id: int) -> Drawer:
    return find(drawers(), "such drawer", id=drawer_id)


def drawer_open_to(staff: Staff, drawer_id: int, others: Collection[str]) -> Drawer:
    """Return a drawer if it is this person's own, or if they hold one of the roles in `others`."""
    drawer = get_drawer(drawer_id)
    if drawer.staff != staff and not staff.holds(*others):
        raise NotAllowed("not_yours", "That is someone else's cash. Ask a manager.")
    return drawer


def drawer_at_hand(staff: Staff, session: BingoSession) -> Drawer | None:
    """Return this person's open drawer for the session, or else their latest open one."""
    working = Drawer.objects.filter(staff=staff, closed_at=None).exclude(
        session__status=BingoSession.Status.CLOSED
    )
    return working.filter(session=session).first() or working.last()


def before_the_count(names: Collection[str]) -> QuerySet[Transfer]:
    """Return the transfers that make up what these drawer accounts should hold."""
    touching = Transfer.objects.filter(Q(debit__in=names) | Q(credit__in=names))
    return touching.exclude(kind__in=(COUNT, OVER_SHORT))


def expected_in(these: Iterable[Drawer]) -> Counter[str]:
    """Return what each drawer should hold, by ledger account.

    After a count, the figure changes only if a late entry is made.
    """
    return balances_in(before_the_count([drawer.account for drawer in these]))


def overdrawn(session_id: int) -> list[str]:
    """Name those who have paid out more than the books gave them.

    That means that a float or a transfer went unrecorded.
    """
    found = list(drawers().filter(session_id=session_id))
    expected = expected_in(found)
    return [drawer.staff.name for drawer in found if expected[drawer.account] < 0]


def may_see_expected(viewer: Staff | None, drawer: Drawer) -> bool:
    """Say whether the viewer may see what a drawer should hold.

    Its holder may not until it is counted, so that the count is blind.
    """
    if viewer is None or drawer.closed_at:
        return True
    return viewer.holds(*OVERSEERS) and viewer.id != drawer.staff_id


def drawer_states(these: QuerySet[Drawer], viewer: Staff | None) -> list[DrawerState]:
    """Describe these drawers as the viewer may see them. With no viewer, nothing is kept back."""
    found = list(these.prefetch_related("counts", "moves_in", "moves_out", "us_counts"))
    expected = expected_in(found)
    return [
        _state(drawer, expected[drawer.account] if may_see_expected(viewer, drawer) else None)
        for drawer in found
    ]


def _state(drawer: Drawer, expected: int | None) -> DrawerState:
    def total(moves: Iterable[CashMove], kind: str) -> int:
        return sum(move.amount_cents for move in moves if move.kind == kind)

    counts = [Counted.model_validate(count) for count in drawer.counts.all()]
    counted = counts[-1].counted_cents if counts else None
    us_counts = list(drawer.us_counts.all())
    return DrawerState(
        id=drawer.id,
        session_id=drawer.session_id,
        session_name=drawer.session.name,
        business_date=drawer.session.business_date,
        staff_id=drawer.staff_id,
        staff_name=drawer.staff.name,
        counted=bool(counts),
        float_cents=total(drawer.moves_in.all(), CashMove.Kind.FLOAT),
        received_cents=total(drawer.moves_in.all(), CashMove.Kind.TRANSFER),
        dropped_cents=total(drawer.moves_out.all(), CashMove.Kind.DROP),
        handed_cents=total(drawer.moves_out.all(), CashMove.Kind.TRANSFER),
        expected_cents=expected,
        counted_cents=counted,
        over_cents=None if counted is None or expected is None else counted - expected,
        counts=counts,
        us_counted_cents=sum(each.us_cents for each in us_counts),
        us_over_cents=us_counts[-1].over_us_cents if us_counts else 0,
    )


def own_drawers(staff: Staff) -> QuerySet[Drawer]:
    """Return this person's uncounted drawers, however old, and those counted since yesterday."""
    lately = Q(closed_at__date__gte=business_date_now() - timedelta(days=1))
    return drawers().filter(Q(closed_at=None) | lately, staff=staff)


def the_safe() -> Safe:
    last = CashCount.objects.filter(drawer=None).last()
    return Safe(
        balance_cents=balance(accounts.SAFE),
        last_count=Counted.model_validate(last) if last else None,
    )


def dates_of(period: Period) -> tuple[date, date]:
    last = period.last or business_date_now()
    return period.first or last - timedelta(days=30), last


def over_short_by_person(first: date, last: date) -> list[OverShort]:
    """List each person's cash over or short between two dates, the largest shortage first."""
    short = of_kind(balances(business_date__range=(first, last), kind=OVER_SHORT), "over_short")
    found = [
        OverShort(staff_id=staff.id, staff_name=staff.name, over_cents=-short[str(staff.id)])
        for staff in Staff.objects.filter(id__in=list(short))
    ]
    return sorted(found, key=lambda each: each.over_cents)
