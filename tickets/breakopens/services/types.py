"""These commands add, change and remove ticket types."""

from collections.abc import Sequence

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.naming import code_for, require_room, require_unused
from core.prepared import insert
from core.questions import ask
from core.versions import require_unchanged
from hall.setup_review import reviewed
from hall.staff.models import Staff
from progressives.models import Pot
from tickets.breakopens.models import TicketType
from tickets.breakopens.rules.plan import TicketPlan
from tickets.breakopens.selectors.types import get_ticket_type
from tickets.breakopens.shapes import TicketTypeDraft

MOST_TICKET_TYPES = 500


def _require_open_to_deals(code: str) -> None:
    pot = Pot.objects.filter(code=code).first()
    if pot is None:
        raise BadInput.at("steps", f"There is no pot “{code}”. Add it under Pots first.")
    if pot.plan.growing.is_one_games_own:
        raise BadInput.at("steps", f"{pot.name} grows only with its own game. Choose another pot.")


@command("setup.ticket_type_saved")
def save_ticket_type(*, actor: Staff | None, plan: TicketPlan) -> TicketType:
    """Store a type under its code. Deals that have been taken or counted keep their own terms."""
    others = [each.plan for each in TicketType.objects.exclude(code=plan.code)]
    same_form = [each for each in others if each.form_number.upper() == plan.form_number.upper()]
    require_unused(plan.name, "ticket type", (each.name for each in same_form))
    require_room(len(others), MOST_TICKET_TYPES, "ticket types")
    for step in plan.steps:
        _require_open_to_deals(step.pot)
    note(ticket_type=plan)
    return _store(plan)


@command("setup.ticket_types_saved")
def save_ticket_types(*, actor: Staff | None, plans: Sequence[TicketPlan]) -> None:
    """Store a long list at once. It has been checked against the types that the hall holds."""
    held = set(TicketType.objects.values_list("code", flat=True))
    new = [each for each in plans if each.code not in held]
    insert([TicketType(code=each.code, settings=each.model_dump(mode="json")) for each in new])
    for plan in plans:
        if plan.code in held:
            _store(plan)
    note(ticket_types=plans)


def _store(plan: TicketPlan) -> TicketType:
    settings = plan.model_dump(mode="json")
    saved, _ = TicketType.objects.update_or_create(code=plan.code, defaults={"settings": settings})
    saved.deals.filter(counts=None).update(frozen_settings=settings, tickets_left=plan.ticket_count)
    return saved


@command("setup.ticket_type_edited")
@reviewed()
def edit_ticket_type(
    *, actor: Staff | None, draft: TicketTypeDraft, code: str | None = None
) -> TicketType:
    """Add a type, or change the one that has this `code`."""
    if code:
        held = get_ticket_type(code)
        require_unchanged(draft.version, held.version, held.plan.name)
    code = code or code_for(draft.name, set(TicketType.objects.values_list("code", flat=True)))
    plan = TicketPlan.model_validate(draft.model_dump(exclude={"version"}) | {"code": code})
    saved = save_ticket_type(actor=actor, plan=plan)
    if not plan.retired and (doubt := plan.doubt()):
        ask(doubt)
    return saved


@command("setup.ticket_type_removed")
def remove_ticket_type(*, actor: Staff | None, code: str) -> None:
    held = get_ticket_type(code)
    if held.deals.exists():
        raise Refusal("in_use", f"{held.plan.name} has deals on record. Mark it retired instead.")
    note(code=code, name=held.plan.name)
    held.delete()
