"""Money taken for a pot's game that was then skipped or abandoned."""

from datetime import timedelta

from django.db.models import QuerySet

from hall.selectors.hall import the_hall
from ledger.selectors import net_sales
from progressives.models import PotMove, PotPlay
from progressives.selectors.stakes import share_now
from progressives.shapes.pots import UnrefundedShare
from sessions.models import BingoSession


def uncompleted_plays() -> QuerySet[PotPlay]:
    return (
        PotPlay.objects.filter(
            status__in=(PotPlay.Status.ESTIMATE, PotPlay.Status.LOCKED),
            frozen_settings__growth="share",
        )
        .exclude(session__status=BingoSession.Status.OPEN)
        .exclude(moves__kind=PotMove.Kind.UNREFUNDED)
        .select_related("session", "pot")
        .order_by("session__starts_at", "pot_id")
    )


def unrefunded_shares(plays: QuerySet[PotPlay]) -> list[UnrefundedShare]:
    today, shares = the_hall().today(), []
    sales = {each: net_sales(each) for each in {play.session_id for play in plays}}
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
                    sales_cents=sold[play.plan.product or ""],
                    share_cents=cents,
                    refunds_until=last_day,
                    ready=today > last_day,
                )
            )
    return shares
