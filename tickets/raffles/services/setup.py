"""These commands add, change and remove raffles."""

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.naming import code_for, require_room, require_unused
from core.questions import ask
from core.versions import require_unchanged
from hall.setup_review import reviewed
from hall.staff.models import Staff
from progressives.models import Pot
from progressives.rules.mechanisms.growth import WithRaffle
from progressives.rules.mechanisms.winning import OnNoGame
from progressives.rules.plan import PotPlan
from progressives.services.pots import save_pot
from sessions.selectors.schedule import get_session_type
from tickets.raffles.models import Raffle
from tickets.raffles.rules.plan import RafflePlan
from tickets.raffles.selectors.raffles import get_raffle
from tickets.raffles.shapes import RaffleDraft

MOST_RAFFLES = 50


@command("setup.raffle_saved", urgent=True)
def save_raffle(*, actor: Staff | None, plan: RafflePlan) -> Raffle:
    """Store a raffle under its code. A session that has sold it keeps its own terms."""
    others = [each.plan for each in Raffle.objects.exclude(code=plan.code)]
    require_unused(plan.name, "raffle", (each.name for each in others))
    require_room(len(others), MOST_RAFFLES, "raffles")
    for code in plan.session_types:
        get_session_type(code)
    before = Raffle.objects.filter(code=plan.code).first()
    if plan.playing.has_deck:
        code = plan.pot or (before and before.plan.pot) or _make_pot(actor, plan)
        _require_free_pot(code, others)
        plan = plan.model_copy(update={"pot": code})
    if before and before.rounds.exists():
        _require_same_game(before, plan)
    settings = {"settings": plan.model_dump(mode="json")}
    note(raffle=plan)
    return Raffle.objects.update_or_create(code=plan.code, defaults=settings)[0]


def _make_pot(actor: Staff | None, plan: RafflePlan) -> str:
    pots = list(Pot.objects.all())
    name = f"{plan.name[:56]} pot"
    if same := [pot for pot in pots if pot.name.casefold() == name.casefold()]:
        return same[0].code
    code = code_for(plan.name, {pot.code for pot in pots})
    made = PotPlan(code=code, name=name, growth=WithRaffle.key, won_by=OnNoGame.key)
    return save_pot(actor=actor, plan=made).code


def _require_free_pot(code: str, others: list[RafflePlan]) -> None:
    pot = Pot.objects.filter(code=code).first()
    if pot is None:
        raise BadInput.at("pot", f"There is no pot “{code}”.")
    if pot.plan.growth != WithRaffle.key or any(each.pot == code for each in others):
        raise BadInput.at("pot", f"{pot.name} belongs to another game. Choose another name or pot.")


def _require_same_game(before: Raffle, plan: RafflePlan) -> None:
    if (plan.kind, plan.pot) != (before.plan.kind, before.plan.pot):
        message = f"{before.plan.name} has been sold, so it keeps its kind and pot. Add another."
        raise Refusal("in_use", message)
    if before.rounds.filter(deck=1, card__in=plan.cards_gone).exists():
        raise BadInput.at("cards_gone", "Leave out the cards that were picked at a recorded draw.")


@command("setup.raffle_edited", urgent=True)
@reviewed()
def edit_raffle(*, actor: Staff | None, draft: RaffleDraft, code: str | None = None) -> Raffle:
    """Add a raffle, or change the one that has this `code`."""
    if code:
        held = get_raffle(code)
        require_unchanged(draft.version, held.version, held.plan.name)
    code = code or code_for(draft.name, set(Raffle.objects.values_list("code", flat=True)))
    plan = RafflePlan.model_validate(draft.model_dump(exclude={"version"}) | {"code": code})
    saved = save_raffle(actor=actor, plan=plan)
    if not plan.retired and (doubt := plan.doubt()):
        ask(doubt)
    return saved


@command("setup.raffle_removed", urgent=True)
def remove_raffle(*, actor: Staff | None, code: str) -> None:
    held = get_raffle(code)
    if held.rounds.exists():
        raise Refusal("in_use", f"{held.plan.name} has sales on record. Mark it retired instead.")
    note(code=code, name=held.plan.name)
    held.delete()
