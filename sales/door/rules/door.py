"""These rules work out the age limit, and take names out of text that is kept."""

import re
from datetime import date

from core.searching import plain


def latest_birth_date(today: date, age: int) -> date:
    """Return the latest date of birth of someone who is `age` years old today."""
    try:
        return today.replace(year=today.year - age)
    except ValueError:  # February 29, in a year that had none.
        return date(today.year - age, 2, 28)


def without_name(text: str, name: str) -> str:
    """Blank out the words of a name, in text that is kept for longer than the name may be."""
    theirs = set(re.findall(r"\w\w+", plain(name)))
    return re.sub(r"\w+", lambda word: "…" if plain(word[0]) in theirs else word[0], text)
