"""Who may come in."""

import unicodedata
from datetime import date
from difflib import get_close_matches

from hall.selectors.hall import the_hall
from sales.models import ExcludedPerson
from sales.rules.door import latest_birth_date
from sales.rules.players import same_name
from sales.shapes.till import AgeCheck

NEAR_ENOUGH = 0.7  # One letter in four may differ.


def age_check() -> AgeCheck:
    hall = the_hall()
    return AgeCheck(
        minimum_age=hall.rules.minimum_age,
        born_by=latest_birth_date(hall.today(), hall.rules.minimum_age),
        ask_id_under_age=hall.rules.ask_id_under_age,
    )


def excluded_people(name: str = "") -> list[ExcludedPerson]:
    """Those excluded today whose name has each of these words, whatever its accents or case."""
    words = [_plain(word) for word in name.split()]
    current = ExcludedPerson.objects.exclude(until__lt=the_hall().today())
    return [person for person in current if all(word in _plain(person.name) for word in words)]


def people_named_like(name: str) -> list[ExcludedPerson]:
    """A name that was only heard is often misspelt, so near ones follow those that match."""
    words, found = [_plain(word) for word in name.split()], excluded_people(name)

    def is_near(person: ExcludedPerson) -> bool:
        theirs = [_plain(word) for word in person.name.split()]
        return all(get_close_matches(word, theirs, cutoff=NEAR_ENOUGH) for word in words)

    return found + [each for each in excluded_people() if each not in found and is_near(each)]


def is_excluded(name: str, born_on: date) -> bool:
    """The same name in any order, with the same birth date or none on the list."""
    words = sorted(map(_plain, name.split()))
    born_then = ExcludedPerson.objects.filter(born_on=born_on).exclude(until__lt=the_hall().today())
    return any(same_name(person.name, name) for person in born_then) or any(
        person.born_on == born_on
        or (person.born_on is None and sorted(map(_plain, person.name.split())) == words)
        for person in excluded_people(name)
    )


def lapsed_exclusions() -> list[ExcludedPerson]:
    return list(ExcludedPerson.objects.filter(until__lt=the_hall().today()))


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))
