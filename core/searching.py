"""This module compares what was typed with what is stored, ignoring case and accents."""

import re
from collections import defaultdict
from functools import cache

from anyascii import anyascii

_ACCENTED_LETTERS = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
# An accent may also be stored as a mark of its own, after its letter.
_ANY_MARKS = r"(?:[\u0300-\u036f]|\\u03[0-6][0-9a-f])*"


def plain(text: str) -> str:
    """Return the text in small unaccented letters: "Émile CÔTÉ" becomes "emile cote"."""
    return anyascii(text).lower()


def letters_of(text: str) -> str:
    """Return the plain letters and digits alone: "O'Brien-Côté" becomes "obriencote"."""
    return "".join(filter(str.isalnum, plain(text)))


def is_found(typed: str, text: str) -> bool:
    """Say whether each typed word is somewhere in the text."""
    letters = letters_of(text)
    wanted = re.split(r"[\s,]+", typed)
    return all(letters_of(word) in letters for word in wanted)


def pattern_in_json(word: str) -> str:
    """Return a regular expression, for either database, that finds the word in stored JSON.

    SQLite keeps "é" as an escape and PostgreSQL keeps the letter, so it allows for both.
    """
    pieces = re.findall("ae|oe|ss|.", plain(word))
    return "".join(map(_any_spelling, pieces))


def _any_spelling(piece: str) -> str:
    if len(piece) == 1:
        ways = [re.escape(piece), re.escape(piece.upper())]
    else:
        ways = ["".join(map(_any_spelling, piece))]
    for letter in _accented_forms().get(piece, ()):
        ways += [letter, rf"\\u{ord(letter):04x}"]
    return f"(?:{'|'.join(ways)}){_ANY_MARKS}"


@cache
def _accented_forms() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for letter in (*map(chr, _ACCENTED_LETTERS), "’"):
        forms[plain(letter)].append(letter)
    return forms
