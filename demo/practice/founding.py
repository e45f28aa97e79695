"""This module makes a practice hall, and refuses to touch a real one."""

from datetime import timedelta

from django.conf import settings
from django.db import connection

from core.commands import command
from core.errors import Refusal
from demo.robots.cast import ROBOTS, are_hired
from demo.robots.floats import pieces_of
from demo.robots.manager import SAFE_CENTS
from demo.samples import club
from demo.samples.bookkeeping import map_the_accounts, pool_the_proceeds
from demo.samples.charities import add_sample_charities, add_weekly_roster
from demo.samples.load import SAMPLES, Sample, load_sample, sample_loaded
from demo.samples.money import add_other_lines, has_other_lines
from hall.details.models import Hall
from hall.details.selectors.hall import hall_if_set_up
from hall.details.services.hall import change_house_rules
from hall.staff.credentials import PRACTICE_PIN, hash_pin
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, STAFF
from hall.staff.services.staff import enrol, unsaved_staff
from progressives.services.figures import enter_opening
from progressives.shapes.pots import Figures
from sales.cash.services.safe import count_safe
from sessions.models import BingoSession, WeeklyDuty
from sessions.selectors.schedule import business_date_now

DEFAULT_SAMPLE = "ontario"


def refuse_a_real_hall() -> None:
    """Refuse if the database holds a real hall.

    This uses plain SQL, because a real hall may be older than this code and must not be migrated.
    """
    table = Hall._meta.db_table
    if table not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT name FROM {table} WHERE NOT practice")
        real = cursor.fetchone()
    if real:
        where = settings.DATA_DIR if connection.vendor == "sqlite" else "This database"
        raise Refusal(
            "real_hall",
            f"{where} holds a real hall, {real[0]}, and robots must not play in it. "
            "Set BINGOHALL_DATA_DIR to an empty folder, or leave it unset.",
        )


def erase_practice_hall() -> None:
    refuse_a_real_hall()
    connection.close()
    for ending in ("-wal", "-shm", ""):
        (settings.DATA_DIR / f"hall.sqlite3{ending}").unlink(missing_ok=True)


def sample_meant(asked: str | None) -> Sample:
    """Return the sample that the practice hall has, or will have once it is made."""
    return SAMPLES[sample_loaded() if hall_if_set_up() else asked or DEFAULT_SAMPLE]


def found_practice_hall(sample: str | None, seed: int | None = None) -> None:
    """Make whatever the practice hall still lacks, so an interrupted start can be run again."""
    refuse_a_real_hall()
    hall = hall_if_set_up()
    if hall is None:
        load_sample(actor=None, sample=sample or DEFAULT_SAMPLE, practice=True, seed=seed)
    elif sample not in (None, sample_loaded()):
        raise Refusal(
            "other_sample",
            f"This practice hall is {hall.name}, under {hall.jurisdiction.name}'s rules. "
            f"To replace it, run `bingohall demo --fresh --sample {sample}`.",
        )
    if not are_hired():
        _add_staff_and_opening_figures(actor=None, staff=_practice_staff())


def add_the_rest() -> None:
    """Give a practice hall that has played no session its other lines, its roster and its books."""
    if not (BingoSession.objects.exists() or WeeklyDuty.objects.exists()):
        _add_the_rest(actor=None)


@command("practice.rest_added")
def _add_the_rest(*, actor: None) -> None:
    if not has_other_lines():
        add_other_lines(actor=actor)
    add_weekly_roster(actor=actor)
    map_the_accounts(actor=actor)
    if sample_loaded() == "ontario":
        pool_the_proceeds(actor=actor)


def _practice_staff() -> list[Staff]:
    """Return the learners and the robots. Robots have no PIN, so nobody can act as one."""
    names = {role.value: role for role in STAFF} | ROBOTS
    staff = [
        unsaved_staff(
            username=name,
            name=name.replace("-", " ").title(),
            roles=[role],
            password=None,
            pin=None,
        )
        for name, role in names.items()
    ]
    pin_hash = hash_pin(PRACTICE_PIN)
    for each in staff:
        each.pin_hash = "" if each.username in ROBOTS else pin_hash
    return staff


def _opening_pots() -> dict[str, Figures]:
    if sample_loaded() == "club":
        return {
            club.HOT_BALL.code: Figures(balance_cents=125_00),
            club.JACKPOT.code: Figures(balance_cents=742_60, count=52),
        }
    capped_on = business_date_now() - timedelta(days=3)
    return {
        "loonie": Figures(balance_cents=1_846_00),
        "letter-x": Figures(balance_cents=450_00),
        "players-progressive": Figures(seed_cents=612_40, capped_on=capped_on),
        "bonanza": Figures(balance_cents=738_55),
        "super-jackpot": Figures(count=53),
        "budget-super-jackpot": Figures(count=55),
    }


@command("practice.moved_in")
def _add_staff_and_opening_figures(*, actor: None, staff: list[Staff]) -> None:
    for each in staff:
        enrol(actor=actor, staff=each)
    for code, figures in _opening_pots().items():
        enter_opening(actor=actor, code=code, figures=figures)
    change_house_rules(actor=actor, changes={"turbo_pot_bp": 10_00})
    add_sample_charities(actor=actor)
    count_safe(actor=Staff.objects.get(username=MANAGER), pieces=pieces_of(SAFE_CENTS))
