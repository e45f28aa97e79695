"""This module makes, prints and stores the key that seals a hall's backups.

The key's table is not a Django model. That keeps it out of every backup, lets every process of the
hall read it, and lets it be made before an earlier release's tables are migrated.
"""

import hashlib
import secrets
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.db import connection, transaction

from core.database.reading import is_reading
from core.errors import BadInput

TABLE = "backup_recovery_key"
# This is Crockford's base 32, which has no I, L, O or U. 28 of its letters hold 140 bits.
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
SECRET_LENGTH = 28
GROUP = 4
_LOOK_ALIKES = str.maketrans("OILU", "011V")


@dataclass(frozen=True)
class RecoveryKey:
    secret: str = field(repr=False)

    @classmethod
    def new(cls) -> "RecoveryKey":
        return cls("".join(secrets.choice(LETTERS) for _ in range(SECRET_LENGTH)))

    @classmethod
    def typed(cls, text: str) -> "RecoveryKey":
        """Read a key in any case or spacing. Its last group catches a typing mistake."""
        letters = "".join(filter(str.isalnum, text.upper())).translate(_LOOK_ALIKES)
        key = cls(letters[:SECRET_LENGTH])
        if letters[SECRET_LENGTH:] != key.check:
            message = "That recovery key is mistyped. Check its 8 groups of 4 against the sheet."
            raise BadInput("key_mistyped", message, fields={"key": message})
        return key

    @property
    def check(self) -> str:
        digest = hashlib.sha256(self.secret.encode()).digest()
        return "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:GROUP])

    @property
    def printed(self) -> str:
        whole = self.secret + self.check
        return "-".join(whole[start : start + GROUP] for start in range(0, len(whole), GROUP))

    @property
    def number(self) -> str:
        """Return a number that tells one key's sheet from another's, and gives nothing away."""
        return self.derived("number")[:4].hex().upper()

    def derived(self, purpose: str) -> bytes:
        return HKDF(SHA256(), 32, None, f"bingohall {purpose}".encode()).derive(
            self.secret.encode()
        )


def stored_key() -> RecoveryKey | None:
    if TABLE not in connection.introspection.table_names():
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT secret FROM {TABLE}")
        row = cursor.fetchone()
    return RecoveryKey(row[0]) if row else None


def hall_key() -> RecoveryKey:
    """Return the hall's key, which is made when it is first needed."""
    return stored_key() or _store(RecoveryKey.new(), "NOTHING")


def adopt(key: RecoveryKey) -> None:
    """Seal with this key from now on."""
    _store(key, "UPDATE SET secret = excluded.secret")


def _store(key: RecoveryKey, if_there_is_one: str) -> RecoveryKey:
    if is_reading():
        raise RuntimeError("A key that is made inside consistent_read would be rolled back.")
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            f"CREATE TABLE IF NOT EXISTS {TABLE} (id integer PRIMARY KEY, secret text NOT NULL)"
        )
        cursor.execute(
            f"INSERT INTO {TABLE} VALUES (1, %s) ON CONFLICT (id) DO {if_there_is_one}",
            [key.secret],
        )
        cursor.execute(f"SELECT secret FROM {TABLE}")
        return RecoveryKey(cursor.fetchone()[0])
