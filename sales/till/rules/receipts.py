"""A receipt's number, as its barcode carries it and as people type it."""

import re

_TYPED = re.compile(r"[R#]?\s*([0-9]{1,12})", re.IGNORECASE)


def receipt_code(number: int) -> str:
    """The letter tells a scanned receipt from a prize slip, or from keys pressed at the till."""
    return f"R{number:06}"


def number_in(text: str) -> int | None:
    match = _TYPED.fullmatch(text.strip())
    return int(match[1]) if match else None
