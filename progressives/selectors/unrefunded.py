"""These reads find the money taken for a pot's game that was then skipped or abandoned."""

from collections import Counter
from datetime import timedelta

from django.db.models import Q, QuerySet, Sum

from hall.details.selectors.hall import the_hall
from ledger import accounts
from ledger.models import Transfer
from progressives.models import PotMove, PotPlay
from progressives.rules.mechanisms.growth import GROWTHS
from progressives.selectors.stakes import share_now
from progressives.shapes.pots import UnrefundedShare
from sessions.models import BingoSession


def uncompleted_plays() -> QuerySet[PotPlay]:
    return (
        PotPlay.objects.filter(
            status__in=(PotPlay.Status.ESTIMATE, PotPlay.Status.LOCKED),
            frozen_settings__growth__in=GROWTHS.keys_where(lambda growth: growth.follows_sales),
        )
        .exclude(session__status=BingoSession.Status.OPEN)
        .exclude(moves__kind=PotMove.Kind.UNREFUNDED)
        .select_related("session", "pot")
        .order_by("session__starts_at", "pot_id")
    )


def _net_sales(session_ids: set[int], products: set[str]) -> dict[int, Counter[str]]:
    """Return the net sales by session and product, in one query."""
    codes = {accounts.sales(code): code for code in products}
    transfers = Transfer.objects.filter(
        Q(debit__in=list(codes)) | Q(credit__in=list(codes)), session_id__in=session_ids
    )
    sales: dict[int, Counter[str]] = {each: Counter() for each in session_ids}
    sums = transfers.values_list("session_id", "debit", "credit").annotate(Sum("amount_cents"))
    for session_id, debit, credit, cents in sums:
        product, sign = (codes[credit], 1) if credit in codes else (codes[debit], -1)
        sales[session_id or 0][product] += sign * cents
    return sales


def unrefunded_shares(plays: QuerySet[PotPlay]) -> list[UnrefundedShare]:
    today, shares = the_hall().today(), []
    products = {code for play in plays for code in play.plan.products}
    sales = _net_sales({play.session_id for play in plays}, products)
    for play in plays:
        session, sold = play.session, sales[play.session_id]
        last_day = session.business_date + timedelta(days=session.rules.refund_days)
        if cents := share_now(play, sold):
            shares.append(
                UnrefundedShare(
                    pot=play.pot.code,
                    name=play.pot.name,
                    session_id=session.id,
                    session=str(session),
                    sales_cents=play.plan.sales_from(sold),
                    share_cents=cents,
                    refunds_until=last_day,
                    ready=today > last_day,
                )
            )
    return shares
