"""This module checks the names that people give, and makes a lasting code from each."""

from collections.abc import Collection, Iterable
from itertools import count

from django.utils.text import slugify

from core.errors import BadInput, Refusal


def code_for(name: str, taken: Collection[str]) -> str:
    stem = slugify(name).replace("_", "-")[:50].strip("-")
    if not stem or stem.isdigit():
        stem = f"item-{stem}".strip("-")
    codes = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(code for code in codes if code not in taken)


def require_unused(name: str, what: str, others: Iterable[str], field: str = "name") -> None:
    for other in others:
        if other.casefold() == name.casefold():
            raise BadInput.at(field, f"There is already a {what} “{other}”. Choose another name.")


def require_room(held: int, most: int, what: str) -> None:
    if held >= most:
        raise Refusal("too_many", f"A hall has at most {most} {what}. Remove one first.")
