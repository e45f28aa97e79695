"""A new hall's first steps, open to whoever can read the server's own screen."""

from django.utils.crypto import salted_hmac

from hall.selectors.staff import has_a_manager

# No 0 or O, and no 1 or I.
_LETTERS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def setup_code() -> str | None:
    """None once there is a manager. It follows from the secret key, so every process agrees."""
    if has_a_manager():
        return None
    seed = salted_hmac("set-up code", "", algorithm="sha256").digest()
    code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in seed[:8])
    return f"{code[:4]}-{code[4:]}"
