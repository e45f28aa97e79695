"""These rules say whether two names, with their dates of birth, may be one person's.

A name can be read in several ways, since nothing says where its surname starts. Two names are alike
if some reading of each has the same surname, allowing for a typing slip, and given names that
agree. Sharing only a surname, or only given names, is never enough.
"""

import re
from datetime import date
from enum import Enum
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from core.searching import plain
from sales.door.rules.nicknames import are_forms_of_one_name, full_forms

_TITLES = re.compile(
    "mr|mrs|ms|miss|mx|mister|dr|dre|doctor|prof|rev|reverend|fr|father|sister|sir|hon|chief"
    "|capt|sgt|mme|mlle|me|monsieur|madame|mademoiselle"
)
_SUFFIXES = re.compile("jr|jnr|junior|sr|snr|senior|ii|iii|iv|2nd|3rd|esq|phd|md|qc|kc|fils|pere")
_SAINTS = {"saint": "st", "sainte": "st", "ste": "st"}
_SAME_SOUNDS = (("ph", "f"), ("ck", "c"), ("k", "c"), ("y", "i"), ("z", "s"), ("^mac", "mc"))
MOST_WORDS_IN_A_SURNAME = 3
SHORT_WORD = 4
LONG_WORD = 8


class Match(Enum):
    NONE = "none"
    NEAR = "near"  # A manager must look at the person and decide.
    SAME = "same"


class _Reading(NamedTuple):
    given: tuple[str, ...]
    surname: str
    likely: bool  # The surname is where it belongs: last, or before a comma.


def match(name: str, born_on: date | None, other_name: str, other_born_on: date | None) -> Match:
    """Compare two people. A date that is not known rules nobody out, and proves nothing."""
    if born_on and other_born_on:
        if born_on == other_born_on and same_name(name, other_name):
            return Match.SAME
        if not _dates_alike(born_on, other_born_on):
            return Match.NONE
    return Match.NEAR if names_alike(name, other_name) else Match.NONE


def same_name(one: str, other: str) -> bool:
    """Say whether the words are the same, in any order, with or without a middle name."""
    shorter, longer = sorted((set(_words(one)), set(_words(other))), key=len)
    return bool(shorter) and shorter <= longer


def same_words(one: str, other: str) -> bool:
    return sorted(_words(one)) == sorted(_words(other))


def names_alike(one: str, other: str) -> bool:
    ours, theirs = _words(one), _words(other)
    if min(len(ours), len(theirs)) < 2:
        # With one word to go on, it may be any part of the other name.
        pairs = [*product(ours, theirs), ("".join(ours), "".join(theirs))]
        return any(word and _spelt_alike(word, another) for word, another in pairs)
    readings = product(_readings(one), _readings(other))
    return same_words(one, other) or any(_readings_agree(*pair) for pair in readings)


def _slips_between(one: str, other: str) -> int:
    # A hall with nobody on its door list need not hold this library in memory.
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)


def _dates_alike(one: date, other: date) -> bool:
    """Say whether two dates agree, allowing for a swapped day and month, or one typing slip."""
    swapped = (one.year, one.month, one.day) == (other.year, other.day, other.month)
    return swapped or _slips_between(one.isoformat(), other.isoformat()) <= 1


def _split(text: str) -> list[str]:
    words = re.findall("[a-z0-9]+", re.sub("['`]", "", plain(text)))
    return [_SAINTS.get(word, word) for word in words]


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Return the words without titles and suffixes, unless the name needs them: "Ann Senior"."""
    words = _split(name)
    for extras in (_TITLES, _SUFFIXES):
        kept = [word for word in words if not extras.fullmatch(word)]
        if len(kept) >= 2 or (kept and extras is _TITLES and kept[0] != words[0]):
            words = kept
    return tuple(words)


@lru_cache(maxsize=4096)
def _readings(name: str) -> tuple[_Reading, ...]:
    words = _words(name)
    before_comma = [word for word in _split(name.partition(",")[0]) if word in words]
    if 0 < len(before_comma) < len(words):
        given = words[len(before_comma) :]
        surnames = {*before_comma, "".join(before_comma)}
        return tuple(_Reading(given, surname, likely=True) for surname in surnames)
    # Either half of a hyphenated surname may be the only one that the other name has.
    last_part = _split(name.split()[-1])
    found = []
    for start, end in combinations(range(len(words) + 1), 2):
        given = words[:start] or words[end:]
        if given and end - start <= MOST_WORDS_IN_A_SURNAME:
            likely = start > 0 and (end == len(words) or words[end - 1] in last_part)
            found.append(_Reading(given, "".join(words[start:end]), likely))
    return tuple(found)


def _readings_agree(one: _Reading, other: _Reading) -> bool:
    if not (one.likely or other.likely) or min(len(one.surname), len(other.surname)) < 2:
        return False
    if not _spelt_alike(one.surname, other.surname):
        return False
    if _sound("".join(one.given)) == _sound("".join(other.given)):  # Mary Ann, and Maryann.
        return True
    return _all_among(one.given, other.given) or _all_among(other.given, one.given)


def _all_among(given: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """Say whether each of these given names is among the others. A middle initial is let pass."""
    first, *rest = given
    if len(first) == 2 and not set(first) & set("aeiouy"):
        first = first[0]  # Initials that were run together, as in "RJ Sample".
    by_initial = first in _initials(others[0]) or others[0] in _initials(first)
    spelt_out = [name for name in rest if len(name) > 1]
    needed = spelt_out if by_initial else [first, *spelt_out]
    return all(any(_given_names_alike(name, other) for other in others) for name in needed)


def _initials(name: str) -> set[str]:
    """Return the initials that a name may be signed with: B for Bob, or R for Robert."""
    return {form[0] for form in (name, *full_forms(name)) if len(form) >= len(name)}


def _given_names_alike(one: str, other: str) -> bool:
    if min(len(one), len(other)) < 2:
        return False
    if are_forms_of_one_name(one, other) or _short_for_a_misspelling(
        *sorted((one, other), key=len)
    ):
        return True
    if len(one) == len(other) <= SHORT_WORD:
        # One other letter makes another name of a short one: Mark and Mary, John and Joan.
        return _sound(one) == _sound(other) or (
            sorted(one) == sorted(other) and _spelt_alike(one, other)
        )
    return _spelt_alike(one, other)


def _short_for_a_misspelling(short: str, long: str) -> bool:
    """Say whether `long` is a misspelling of a name that `short` is short for: Bob and "Robret"."""
    return len(long) > SHORT_WORD + 1 and any(
        len(full) > len(short) and _slips_between(full, long) <= 1 for full in full_forms(short)
    )


def _spelt_alike(one: str, other: str) -> bool:
    if not (one + other).isalpha():
        return one == other
    shortest, longest = sorted((len(one), len(other)))
    slips = 0 if longest < SHORT_WORD else 1 if shortest < LONG_WORD else 2
    return min(_slips_between(one, other), _slips_between(_sound(one), _sound(other))) <= slips


@lru_cache(maxsize=16384)
def _sound(word: str) -> str:
    for spelling, sound in _SAME_SOUNDS:
        word = re.sub(spelling, sound, word)
    return re.sub(r"(.)\1", r"\1", word)
