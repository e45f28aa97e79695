"""These rules write a receipt's number for its barcode, and read one that is scanned or typed."""

import re

_TYPED = re.compile(r"[R#]?\s*([0-9]{1,12})", re.IGNORECASE)


def receipt_code(number: int) -> str:
    """Return the text of a receipt's barcode.

    The R tells a scanned receipt from a prize slip, and from keys pressed at the till.
    """
    return f"R{number:06}"


def number_in(text: str) -> int | None:
    match = _TYPED.fullmatch(text.strip())
    return int(match[1]) if match else None
