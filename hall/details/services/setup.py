"""These services set up a new hall, for whoever can read the code on the server's screen."""

from django.utils.crypto import constant_time_compare, salted_hmac

from core.commands import command
from core.errors import BadInput, NotAllowed, Refusal
from hall.details.selectors.hall import hall_if_set_up
from hall.details.services.hall import create_hall
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.selectors import has_a_manager
from hall.staff.services.staff import enrol, unsaved_staff
from hall.staff.shapes import NewHall, SetUp

# The characters 0, O, 1 and I are left out, because they are easily misread.
_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def setup_code() -> str | None:
    """Return the code that sets up a new hall, or None once there is a manager.

    It is derived from the secret key, so every process agrees on it.
    """
    if has_a_manager():
        return None
    seed = salted_hmac("set-up code", "", algorithm="sha256").digest()
    code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in seed[:8])
    return f"{code[:4]}-{code[4:]}"


def require_setup_code(given: str) -> None:
    code = setup_code()
    if code is None:
        raise Refusal("already_set_up", "This hall is already set up. Sign in instead.")
    typed = "".join(filter(str.isalnum, given.upper()))
    if not constant_time_compare(typed, code.replace("-", "")):
        message = "That is not the set-up code. The installer or the server's window shows it."
        raise NotAllowed("wrong_code", message, fields={"code": message})


def set_up(wanted: SetUp) -> Staff:
    """Create the hall, unless a sample is already loaded, and add its first manager."""
    require_setup_code(wanted.code)
    manager = unsaved_staff(**wanted.manager.model_dump(), roles=[MANAGER])
    return _set_up(actor=None, code=wanted.code, hall=wanted.hall, manager=manager)


@command("hall.set_up")
def _set_up(*, actor: None, code: str, hall: NewHall | None, manager: Staff) -> Staff:
    require_setup_code(code)  # Under the lock, so that the code works once.
    if hall:
        create_hall(actor=None, **hall.model_dump())
    elif hall_if_set_up() is None:
        raise BadInput.at("hall.name", "Give the hall's name, time zone and province.")
    return enrol(actor=None, staff=manager)
