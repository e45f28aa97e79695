"""These rules read a host's address, and write and read the code that invites a hall."""

import re
import zlib
from base64 import b32decode, b32encode
from dataclasses import dataclass
from textwrap import wrap
from unicodedata import normalize
from urllib.parse import urlsplit

PREFIX = "BINGOLINK"
PIN_BYTES = 32
SECRET_BYTES = 16
LONGEST_ADDRESS = 200

_CHECK_BYTES = 4
_FIXED_BYTES = 1 + PIN_BYTES + SECRET_BYTES + _CHECK_BYTES
# A code has none of these digits, so each was meant for the letter that it looks like.
_LOOK_ALIKES = str.maketrans("018", "OIB")
_HOST = re.compile(r"[a-z0-9]([a-z0-9-]{0,62})(\.[a-z0-9][a-z0-9-]{0,62})*|[0-9a-f:.]*:[0-9a-f:.]*")


def split_address(typed: str) -> tuple[str, int | None]:
    """Return the name and the port, if any, from an address as people type or paste one."""
    text = typed.strip().rpartition("://")[2].rstrip("/")
    try:
        parts = urlsplit(f"//{text}")
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        host, port = "", None
    if not _HOST.fullmatch(host) or port == 0 or parts.netloc != text or "@" in text:
        raise ValueError("Give a name or a number, such as hall.example.org or 203.0.113.5:8470.")
    return host, port


def full_address(typed: str, usual_port: int) -> str:
    host, port = split_address(typed)
    return f"[{host}]:{port or usual_port}" if ":" in host else f"{host}:{port or usual_port}"


@dataclass(frozen=True)
class InvitationCode:
    address: str
    pin: str  # The SHA-256 of the host's certificate. This and the secret are in hexadecimal.
    secret: str

    def written(self) -> str:
        """Write it in short groups, so that an e-mail may break its lines anywhere."""
        address = self.address.encode()
        packed = bytes([len(address)]) + bytes.fromhex(self.pin + self.secret) + address
        letters = b32encode(packed + _check_of(packed)).decode().rstrip("=")
        return " ".join([PREFIX, *wrap(letters, 8)])


def _check_of(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECK_BYTES)


def _unpack(letters: str) -> InvitationCode | None:
    """Read the code that these letters start with. The rest of an e-mail may follow it."""
    letters = letters.translate(_LOOK_ALIKES).partition("9")[0]
    raw = b32decode(letters + "A" * (8 - len(letters) % 8))
    size = _FIXED_BYTES + raw[0]
    packed, check = raw[: size - _CHECK_BYTES], raw[size - _CHECK_BYTES : size]
    if check != _check_of(packed):
        return None
    keys, address = packed[1 : 1 + PIN_BYTES + SECRET_BYTES], packed[1 + PIN_BYTES + SECRET_BYTES :]
    return InvitationCode(
        address.decode(errors="replace"), keys[:PIN_BYTES].hex(), keys[PIN_BYTES:].hex()
    )


def read_code(pasted: str) -> InvitationCode:
    """Find the code in what was pasted, whatever spaces, quoting or other words came with it."""
    letters = re.sub(r"[^A-Z0-9]", "", normalize("NFKC", pasted).upper())
    pieces = letters.split(PREFIX)
    codes = {code for piece in pieces if (code := _unpack(piece))}
    if len(codes) > 1:
        raise ValueError("That holds more than one invitation. Paste only the newest.")
    if codes:
        return codes.pop()
    if len(pieces) == 1:
        raise ValueError(f"That is not an invitation. One starts with {PREFIX}.")
    raise ValueError("That invitation is mistyped, or part of it is missing. Copy it again, whole.")
