import re
from datetime import date

from core.searching import plain


def latest_birth_date(today: date, age: int) -> date:
    """Whoever was born on or before this date is that old today."""
    try:
        return today.replace(year=today.year - age)
    except ValueError:  # February 29, in a year that had none.
        return date(today.year - age, 2, 28)


def without_name(text: str, name: str) -> str:
    """For words that are kept for ever, about someone whose name is not."""
    theirs = set(re.findall(r"\w\w+", plain(name)))
    return re.sub(r"\w+", lambda word: "…" if plain(word[0]) in theirs else word[0], text)
