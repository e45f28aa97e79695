"""This module loads the sample set-up into an empty hall."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from core.commands import command
from core.errors import Refusal
from demo.samples import catalogue, club, policies, programs
from demo.samples.money import add_other_lines
from games.models import Perm
from games.plans import ProgramPlan
from games.services.patterns import install_library
from games.services.perms import generate_perm
from games.services.programs import save_program
from hall.details.selectors.hall import hall_if_set_up, is_practice, the_hall
from hall.details.services.hall import change_house_rules, create_hall
from hall.policies.services import add_sample_policies, save_policy
from hall.staff.models import Staff
from progressives.rules.plan import PotPlan
from progressives.rules.standard import POTS
from progressives.selectors.approvals import EXAMPLE_REFERENCE
from progressives.services.approvals import record_approval
from progressives.services.pots import save_pot
from sessions.models import Product, SessionType
from sessions.plans import PriceListPlan, ProductPlan, SlotPlan
from sessions.services.catalogue import save_price_list, save_product, save_session_type, save_week

FACES = 9_000


@dataclass(frozen=True)
class SetUp:
    session_types: Mapping[str, str]
    week: Sequence[SlotPlan]
    products: Sequence[ProductPlan]
    price_lists: Sequence[PriceListPlan]
    pots: Sequence[PotPlan]
    programs: Sequence[ProgramPlan]


DAILY_HALL = SetUp(
    catalogue.SESSION_TYPES,
    catalogue.WEEK,
    catalogue.PRODUCTS,
    catalogue.PRICE_LISTS,
    POTS,
    programs.PROGRAMS,
)
WEEKLY_CLUB = SetUp(
    club.SESSION_TYPES, club.WEEK, club.PRODUCTS, club.PRICE_LISTS, club.POTS, club.PROGRAMS
)


@dataclass(frozen=True)
class Sample:
    name: str
    time_zone: str
    jurisdiction: str
    set_up: SetUp = DAILY_HALL
    days_a_round: int = 1  # So many days are sure to hold a session.
    past: timedelta = timedelta(days=2)  # A new practice hall's past sessions are within this.


SAMPLES = {
    "ontario": Sample("Maple Leaf Bingo Hall", "America/Toronto", "ontario"),
    "alberta": Sample("Wild Rose Bingo Hall", "America/Edmonton", "alberta"),
    "club": Sample(
        "Trillium Community Club",
        "America/Toronto",
        "ontario",
        WEEKLY_CLUB,
        days_a_round=7,
        past=timedelta(days=22),
    ),
}


def sample_loaded() -> str:
    """Return the sample that a practice hall was made from."""
    is_club = SessionType.objects.filter(code=club.NIGHT).exists()
    return "club" if is_club else the_hall().jurisdiction_code


def club_suits_the_hall() -> bool:
    return SAMPLES["club"].jurisdiction == the_hall().jurisdiction_code


def load_sample(
    *,
    actor: Staff | None,
    sample: str,
    practice: bool = False,
    faces: int | None = FACES,
    seed: int | None = None,
) -> None:
    """Load a sample. Pass `faces=None` if the hall already holds the two perms."""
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
    # A province with no sample of its own gets the daily hall's set-up.
    set_up = SAMPLES[sample].set_up if sample in SAMPLES else DAILY_HALL
    if hall_if_set_up() is None:
        create_hall(
            actor=actor,
            name=SAMPLES[sample].name,
            time_zone=SAMPLES[sample].time_zone,
            jurisdiction=SAMPLES[sample].jurisdiction,
            practice=practice,
        )
    install_library(actor=actor)
    add_sample_policies(actor=actor)
    if practice:  # A real hall must never promise an example's prizes, or use its exchange rate.
        province = SAMPLES[sample].jurisdiction
        for policy in policies.POLICIES[province]:
            save_policy(actor=actor, wording=policy, key=policy.key)
        change_house_rules(actor=actor, changes=policies.PRACTICE_RULES[province])
    for code, name in set_up.session_types.items():
        save_session_type(actor=actor, code=code, name=name)
    for product in set_up.products:
        save_product(actor=actor, plan=product)
    for price_list in set_up.price_lists:
        save_price_list(actor=actor, plan=price_list)
    save_week(actor=actor, slots=set_up.week)
    for pot in set_up.pots:
        save_pot(actor=actor, plan=pot)
    for program in set_up.programs:
        save_program(actor=actor, plan=program)
    if set_up is WEEKLY_CLUB:
        add_other_lines(actor=actor)
    approve_pots(actor, set_up.pots)


def approve_pots(actor: Staff | None, pots: Sequence[PotPlan] = POTS) -> None:
    """Record the pots' approvals. Call this after saving the prices and programs they cover."""
    for pot in pots if the_hall().jurisdiction.needs_pot_approval else []:
        record_approval(
            actor=actor, code=pot.code, reference=EXAMPLE_REFERENCE, approved_on=date(2000, 1, 1)
        )
