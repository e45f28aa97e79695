"""What a scenario remembers from step to step, and the words that steps are made of."""

import re
from collections import defaultdict
from datetime import date, time

from django.utils.text import slugify
from pytest_bdd import parsers, step

from tests.support.faces import balls_in

CROWD = "the crowd"


def cents(money):
    whole, _, part = money.lstrip("$").replace(",", "").partition(".")
    return int(whole) * 100 + int(part.ljust(2, "0"))


MONEY = r"\$[\d,]*\d(?:\.\d\d)?"
_BALL = (r"[BINGO]?\d+", lambda text: balls_in(text)[0])
_WORDS = {
    "player": (r"[A-Z][\w-]*", str),
    "money": (MONEY, cents),
    "day": (r"\d{4}-\d\d-\d\d", date.fromisoformat),
    "hour": (r"\d\d:\d\d", time.fromisoformat),
    "n": (r"\d+", int),
    "k": (r"\d+", int),
    "ball": _BALL,
    "other": _BALL,
    "balls": (r"[BINGO\d][BINGO\d ,-]*", balls_in),
    "name": (r'[^"]+', str),
    "pot": (r"[A-Z][\w' -]*?", str),
    "text": (r".+", str),
}


def phrase(wording):
    """A step under any keyword. `wording` is a regular expression with <words> to fill in."""
    names = re.findall(r"(?<!\?P)<(\w+)>", wording)
    pattern = re.sub(r"(?<!\?P)<(\w+)>", lambda m: f"(?P<{m[1]}>{_WORDS[m[1]][0]})", wording)
    converters = {name: _WORDS[name][1] for name in names}
    return step(parsers.re(pattern), converters=converters)


class Night:
    def __init__(self, hall):
        self.hall = hall
        self.openings = defaultdict(dict)
        self.receipts = defaultdict(list)  # By player, for the latest session.
        self.claims = {}  # By game and player: the first that they made.
        self.turned_down = {}  # By player and face: the id of a claim that was not valid.
        self.claim = None
        self.part_id = None  # The one that the caller last set out to close.
        self.closing = None
        self.refund = None

    def enter_openings(self):
        while self.openings:
            pot, figures = self.openings.popitem()
            self.hall.manager.post(f"pots/{slugify(pot)}/opening/", **figures)

    def winners(self):
        """What each player won at the last close."""
        names = {claim["player"]: player for (_, player), claim in self.claims.items()}
        return {names.get(won["player"], CROWD): won for won in self.closing["winnings"]}
