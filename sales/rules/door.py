import re
from datetime import date


def latest_birth_date(today: date, age: int) -> date:
    """Whoever was born on or before this date is that old today."""
    try:
        return today.replace(year=today.year - age)
    except ValueError:  # February 29, in a year that had none.
        return date(today.year - age, 2, 28)


def without_name(text: str, name: str) -> str:
    """For words that are kept for ever, about someone whose name is not."""
    theirs = set(re.findall(r"\w\w+", name.casefold()))
    return re.sub(r"\w+", lambda word: "…" if word[0].casefold() in theirs else word[0], text)
