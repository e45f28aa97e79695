"""This module loads the sample set-up into an empty hall."""

from datetime import date

from core.commands import command
from core.errors import Refusal
from demo.samples import catalogue, policies, programs
from games.models import Perm
from games.services.patterns import install_library
from games.services.perms import generate_perm
from games.services.programs import save_program
from hall.details.selectors.hall import hall_if_set_up, is_practice, the_hall
from hall.details.services.hall import change_house_rules, create_hall
from hall.policies.services import add_sample_policies, save_policy
from hall.staff.models import Staff
from progressives.rules.standard import POTS
from progressives.selectors.approvals import EXAMPLE_REFERENCE
from progressives.services.approvals import record_approval
from progressives.services.pots import save_pot
from sessions.models import Product, SessionType
from sessions.services.catalogue import save_price_list, save_product, save_session_type, save_week

SAMPLES = {
    "ontario": ("Maple Leaf Bingo Hall", "America/Toronto"),
    "alberta": ("Wild Rose Bingo Hall", "America/Edmonton"),
}
FACES = 9_000


def load_sample(
    *,
    actor: Staff | None,
    sample: str,
    practice: bool = False,
    faces: int | None = FACES,
    seed: int | None = None,
) -> None:
    """Load a province's sample. Pass `faces=None` if the hall already holds the two perms."""
    _require_empty()
    if faces:
        # Drawing faces is slow, so each perm is a command of its own. A second try keeps them.
        perms = ((programs.SINGLE_PERM, faces, False), (programs.DUAL_PERM, faces // 3, True))
        for name, count, dual in perms:
            if not Perm.objects.filter(name=name).exists():
                generate_perm(actor=actor, name=name, count=count, dual=dual, seed=seed)
    _load_set_up(actor=actor, sample=sample, practice=practice)


def _require_empty() -> None:
    if is_practice() and Product.objects.exists():
        raise Refusal(
            "already_set_up",
            "This data folder holds a practice hall. Start it again with `bingohall demo --fresh`, "
            "or set BINGOHALL_DATA_DIR to another folder for a real hall.",
        )
    if Product.objects.exists() or SessionType.objects.exists():
        raise Refusal(
            "already_set_up",
            "This hall is already set up, and was left as it is. Start it with `bingohall serve`, "
            "or set BINGOHALL_DATA_DIR to an empty folder for the sample.",
        )


@command("setup.sample_loaded")
def _load_set_up(*, actor: Staff | None, sample: str, practice: bool) -> None:
    _require_empty()
    if hall_if_set_up() is None:
        name, zone = SAMPLES[sample]
        create_hall(actor=actor, name=name, time_zone=zone, jurisdiction=sample, practice=practice)
    install_library(actor=actor)
    add_sample_policies(actor=actor)
    if practice:  # A real hall must never promise an example's prizes, or use its exchange rate.
        for policy in policies.POLICIES[sample]:
            save_policy(actor=actor, wording=policy, key=policy.key)
        change_house_rules(actor=actor, changes=policies.PRACTICE_RULES[sample])
    for code, name in catalogue.SESSION_TYPES.items():
        save_session_type(actor=actor, code=code, name=name)
    for product in catalogue.PRODUCTS:
        save_product(actor=actor, plan=product)
    for price_list in catalogue.PRICE_LISTS:
        save_price_list(actor=actor, plan=price_list)
    save_week(actor=actor, slots=catalogue.WEEK)
    for pot in POTS:
        save_pot(actor=actor, plan=pot)
    for program in programs.PROGRAMS:
        save_program(actor=actor, plan=program)
    approve_pots(actor)


def approve_pots(actor: Staff | None) -> None:
    """Record the pots' approvals. Call this after saving the prices and programs they cover."""
    for pot in POTS if the_hall().jurisdiction.needs_pot_approval else []:
        record_approval(
            actor=actor, code=pot.code, reference=EXAMPLE_REFERENCE, approved_on=date(2000, 1, 1)
        )
