"""These reads give pots as the back office sees them."""

from datetime import date

from django.db.models import QuerySet

from core.errors import find
from core.prepared import prepared_values
from core.versions import version_of
from games.models import Program
from games.plans import GamePlan
from hall.details.selectors.hall import the_hall
from progressives.models import Pot, PotMove
from progressives.rules.places import places_in
from progressives.rules.plan import PotPlan
from progressives.rules.summary import summarize
from progressives.selectors.approvals import Approvals
from progressives.selectors.stakes import occasion_on
from progressives.shapes.pots import ApprovalRecord, PotStanding
from sessions.models import Product, SessionType
from sessions.selectors.schedule import business_date_now


def get_pot(code: str) -> Pot:
    return find(Pot.objects.all(), "such pot", code=code)


def played_for(pot: Pot) -> bool:
    """Tell whether a game has announced it, or a side game, a deal or a raffle has moved it."""
    entered = (PotMove.Kind.OPENING, PotMove.Kind.ADJUSTED)
    return (
        pot.plays.exclude(locked_entry=None).exists()
        or pot.moves.exclude(kind__in=entered).exists()
    )


def count_on(pot: Pot, day: date) -> int:
    return pot.plan.counting.count_for(pot.state, occasion_on(pot, day, the_hall().rules))


def games_by_address() -> dict[str, GamePlan]:
    return {
        f"{program.code}/{game.code}": game
        for program in Program.objects.order_by("id")
        for game in program.game_plans
    }


@prepared_values
def _product_names() -> QuerySet[Product, tuple[str, str]]:
    return Product.objects.values_list("code", "name")


@prepared_values
def _session_names() -> QuerySet[SessionType, tuple[str, str]]:
    return SessionType.objects.values_list("code", "name")


def summary_of(plan: PotPlan) -> list[str]:
    return summarize(
        plan,
        products=dict(_product_names()),
        sessions=dict(_session_names()),
        closed_days_count=the_hall().rules.closed_days_count,
    )


def standing_of(
    pot: Pot, games: dict[str, GamePlan] | None = None, approvals: Approvals | None = None
) -> PotStanding:
    places, approvals = places_in(games or games_by_address(), pot.code), approvals or Approvals()
    approval = approvals.in_force(pot)
    needed = the_hall().jurisdiction.needs_pot_approval
    return PotStanding(
        code=pot.code,
        name=pot.name,
        retired=pot.retired,
        balance_cents=pot.balance_cents,
        seed_cents=pot.seed_cents,
        count=count_on(pot, business_date_now()) if pot.plan.counted else None,
        capped_on=pot.capped_on,
        capped_sessions=pot.state.sessions_at_cap,
        unwon_sessions=pot.unwon_sessions,
        played_for=played_for(pot),
        last_move_id=pot.moves.latest("id").id,
        settings=pot.plan,
        places=places,
        version=version_of(pot.plan, places),
        summary=summary_of(pot.plan),
        approval=ApprovalRecord.model_validate(approval, from_attributes=True)
        if approval
        else None,
        approval_wanted=approvals.gap(pot) if needed and not (approval or pot.retired) else None,
    )


def standings() -> list[PotStanding]:
    games, approvals = games_by_address(), Approvals()
    return [standing_of(pot, games, approvals) for pot in Pot.objects.prefetch_related("approvals")]
