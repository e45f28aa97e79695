"""Loading the sample hall."""

from demo.samples import catalogue, pots, programs
from games.services.patterns import install_library
from games.services.perms import generate_perm
from games.services.programs import save_program
from hall.errors import Refusal
from hall.models import Staff
from hall.runner import command
from hall.selectors.hall import hall_if_set_up
from hall.services.hall import found_hall
from progressives.services.pots import save_pot
from sessions.models import Product, SessionType
from sessions.services.catalogue import save_price_list, save_product, save_session_type, save_week

SAMPLES = {
    "ontario": ("Maple Leaf Bingo Hall", "America/Toronto"),
    "alberta": ("Wild Rose Bingo Hall", "America/Edmonton"),
}
FACES = 9_000


@command("setup.sample_loaded")
def load_sample(
    *, actor: Staff | None, sample: str, practice: bool = False, faces: int | None = FACES
) -> None:
    """With `faces=None` the hall already holds the two perms that the programs name."""
    if Product.objects.exists() or SessionType.objects.exists():
        raise Refusal(
            "already_set_up", "This hall has its own set-up. A sample needs an empty one."
        )
    if hall_if_set_up() is None:
        name, zone = SAMPLES[sample]
        found_hall(actor=actor, name=name, time_zone=zone, jurisdiction=sample, practice=practice)
    install_library(actor=actor)
    if faces:
        generate_perm(actor=actor, name=programs.SINGLE_PERM, count=faces)
        generate_perm(actor=actor, name=programs.DUAL_PERM, count=faces // 3, dual=True)
    for code, name in catalogue.SESSION_TYPES.items():
        save_session_type(actor=actor, code=code, name=name)
    for product in catalogue.PRODUCTS:
        save_product(actor=actor, plan=product)
    for price_list in catalogue.PRICE_LISTS:
        save_price_list(actor=actor, plan=price_list)
    save_week(actor=actor, slots=catalogue.WEEK)
    for pot in pots.POTS:
        save_pot(actor=actor, plan=pot)
    for program in programs.PROGRAMS:
        save_program(actor=actor, plan=program)
