"""These commands define pots, and put them in the programs."""

from dataclasses import replace
from datetime import date, timedelta

from django.utils.text import slugify

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.versions import require_unchanged
from core.words import long_date
from games.models import Program
from games.plans import ProgramPlan
from games.services.programs import save_program
from hall.setup_review import reviewed
from hall.staff.models import Staff
from progressives.models import Pot, PotMove
from progressives.rules.figures import under_new_settings
from progressives.rules.money import Change, new_pot
from progressives.rules.places import Places, fault_in, placed
from progressives.rules.plan import PotPlan
from progressives.selectors.pots import games_by_address, get_pot, played_for, standing_of
from progressives.services.figures import enter_opening, require_out_of_play
from progressives.services.moves import move_pot
from progressives.shapes.pots import Figures, PotDefinition
from sessions.models import Product
from sessions.selectors.schedule import business_date_now, get_session_type
from sessions.selectors.sessions import booking_for


@command("pot.saved", urgent=True)
def save_pot(*, actor: Staff | None, plan: PotPlan) -> Pot:
    """Store a pot's settings. Open sessions keep the settings that they opened with."""
    if ("_" in plan.code) != plan.winning.of_side_game:
        raise BadInput.at("code", "Only a side game's pot, which it makes, has a _ in its code.")
    for code in plan.products:
        product = Product.objects.filter(code=code).first()
        field = "product" if code == plan.product else "more_products"
        if product is None:
            raise BadInput.at(field, f"There is no product “{code}”.")
        if product.is_goods:
            raise BadInput.at(field, f"{product.name} is goods, and goods feed no pot.")
    for code in plan.sessions_named:
        get_session_type(code)
    before = Pot.objects.filter(code=plan.code).first()
    settings = {"settings": plan.model_dump(mode="json")}
    empty = {"balance_cents": 0, "seed_cents": 0, "count": plan.base_count}
    pot, _ = Pot.objects.update_or_create(
        code=plan.code, defaults=settings, create_defaults=settings | empty
    )
    if before:
        _follow_settings(pot, before.plan)
    else:
        start = Change(new_pot(plan), added_cents=plan.start_cents)
        move_pot(pot, PotMove.Kind.OPENING, start, booking_for(None))
    if plan.winning.of_side_game:
        _apply_to_side_game(pot, before.plan if before else None)
    note(pot=plan)
    return pot


def _apply_to_side_game(pot: Pot, old: PotPlan | None) -> None:
    """No session has a copy of these settings, so they apply from its next game, and not before."""
    if old and old != pot.plan:
        require_out_of_play(pot)
    yesterday = business_date_now() - timedelta(days=1)
    has_new_play_off = set(pot.plan.play_offs) - set(old.play_offs if old else ())
    if has_new_play_off and (pot.played_off_on or date.min) < yesterday:
        change, reason = Change(replace(pot.state, played_off_on=yesterday)), "A play-off was set."
        move_pot(pot, PotMove.Kind.ADJUSTED, change, booking_for(None), reason=reason)


def _follow_settings(pot: Pot, old: PotPlan) -> None:
    """Settings move money only in a pot that still stands exactly as it was made."""
    if pot.state == new_pot(old) and not played_for(pot):
        kind = PotMove.Kind.OPENING
        change = Change(new_pot(pot.plan), pot.plan.start_cents - old.start_cents)
    else:
        kind, change = PotMove.Kind.ADJUSTED, Change(under_new_settings(old, pot.plan, pot.state))
    if change.state != pot.state:
        require_out_of_play(pot)
        move_pot(pot, kind, change, booking_for(None), reason="Its settings were changed.")


def _free_code(name: str) -> str:
    stem = slugify(name.replace("_", " "))[:50] or "pot"
    taken = set(Pot.objects.values_list("code", flat=True))
    codes = (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2)))
    return next(code for code in codes if code not in taken)


@command("pot.defined", urgent=True)
@reviewed(field="places")
def define_pot(*, actor: Staff | None, definition: PotDefinition, code: str | None = None) -> Pot:
    """Make a pot, or with `code` change one, and write its places into the programs."""
    if code:
        held = standing_of(get_pot(code))
        require_unchanged(definition.version, held.version, f"the {held.name} pot")
    elif definition.winning.of_side_game:
        raise BadInput.at("won_by", "A side game makes its own pot when it is first played.")
    others = list(Pot.objects.exclude(code=code or ""))
    if code and definition.code not in ("", get_pot(code).code):
        raise BadInput.at("code", "A pot's code cannot be changed.")
    if any(
        pot.name.casefold() == definition.name.casefold() or pot.code == definition.code
        for pot in others
    ):
        message = "Another pot has that name. Choose a different one."
        raise Refusal("name_taken", message, fields={"name": message})
    settings = definition.model_dump(exclude={"places", "opening_cents", "version"})
    settings["code"] = code or definition.code or _free_code(definition.name)
    plan = PotPlan.model_validate(settings)
    held_cents = definition.opening_cents or (code and get_pot(code).balance_cents)
    if not (plan.growing.grows or plan.start_cents or plan.minimum_cents or held_cents):
        raise BadInput.at("start_cents", "A pot that does not grow needs an amount.")
    _require_play_offs_to_come(plan, get_pot(code).plan if code else None)
    pot = save_pot(actor=actor, plan=plan)
    if definition.opening_cents is not None:
        figures = Figures(balance_cents=definition.opening_cents)
        pot = enter_opening(actor=actor, code=plan.code, figures=figures)
    if definition.places is not None:
        _place(
            actor,
            plan,
            definition.places,
            {each.code: each.plan for each in others if not each.retired},
        )
    return pot


def _require_play_offs_to_come(plan: PotPlan, old: PotPlan | None) -> None:
    """Refuse a new date that has passed, which would make the very next session a MUST GO."""
    for each in set(plan.play_offs) - set(old.play_offs if old else ()):
        if each.date and each.date < business_date_now():
            raise BadInput.at("play_offs", f"{long_date(each.date)} has passed. Choose another.")


def _place(
    actor: Staff | None, plan: PotPlan, places: Places, other_pots: dict[str, PotPlan]
) -> None:
    if fault := fault_in(games_by_address(), plan, places, other_pots):
        raise BadInput.at("places", fault)
    for program in Program.objects.all():
        old = program.game_plans
        games = [placed(f"{program.code}/{game.code}", game, plan.code, places) for game in old]
        if games != old:
            changed = ProgramPlan(
                code=program.code,
                name=program.name,
                session_types=tuple(program.uses.values_list("session_type__code", flat=True)),
                games=tuple(games),
            )
            save_program(actor=actor, plan=changed)


@command("pot.retired", urgent=True)
@reviewed()
def retire_pot(*, actor: Staff | None, code: str, retired: bool = True) -> Pot:
    """Keep the pot out of sessions that open later. Its money stays on the books."""
    pot = get_pot(code)
    if retired and pot.plan.winning.of_side_game:
        raise Refusal(
            "pot_in_use",
            f"To stop the {pot.name}, make its share 0% in the house rules, "
            "and take off any starting amount or minimum.",
        )
    pot.retired = retired
    pot.save(update_fields=["retired"])
    note(pot=code, retired=retired, balance_cents=pot.balance_cents, seed_cents=pot.seed_cents)
    return pot
