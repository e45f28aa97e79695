"""This module hashes PINs and tokens. Passwords use Django's own hashers."""

import hashlib
import secrets

from django.contrib.auth.hashers import PBKDF2PasswordHasher

PRACTICE_PIN = "1234"
TOKEN_PREFIX = "bh_"


class _PinHasher(PBKDF2PasswordHasher):
    """This hasher is quick enough for a queue at the till.

    No number of iterations could protect four digits, so the lockout guards them instead.
    """

    iterations = 20_000


def hash_pin(pin: str) -> str:
    hasher = _PinHasher()
    return hasher.encode(pin, hasher.salt())


def pin_matches(pin: str, pin_hash: str) -> bool:
    if not pin_hash:
        hash_pin(pin)  # Take as long as for somebody who has a PIN.
        return False
    return _PinHasher().verify(pin, pin_hash)


def new_token() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)


def hash_token(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
