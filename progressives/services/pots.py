"""Defining pots."""

from hall.errors import BadInput
from hall.models import Staff
from hall.runner import command, note
from progressives.models import Pot, PotMove
from progressives.rules.money import Change, new_pot
from progressives.rules.plan import PotPlan
from progressives.services.moves import move_pot
from sessions.models import Product
from sessions.selectors.sessions import booking_for
from sessions.services.catalogue import get_session_type


@command("pot.saved")
def save_pot(*, actor: Staff | None, plan: PotPlan) -> Pot:
    """Open sessions keep the settings that they opened with."""
    if plan.product and not Product.objects.filter(code=plan.product).exists():
        raise BadInput.at("product", f"There is no product “{plan.product}”.")
    for code in plan.session_types:
        get_session_type(code)
    settings = {"settings": plan.model_dump(mode="json")}
    empty = {"balance_cents": 0, "seed_cents": 0, "count": plan.base_count}
    pot, created = Pot.objects.update_or_create(
        code=plan.code, defaults=settings, create_defaults=settings | empty
    )
    if created:
        start = Change(new_pot(plan), added_cents=plan.start_cents)
        move_pot(pot, PotMove.Kind.OPENING, start, booking_for(None))
    note(pot=plan)
    return pot
