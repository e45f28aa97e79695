"""What a scenario remembers from step to step, and the words that steps are made of."""

import re
from collections import defaultdict
from contextlib import contextmanager
from datetime import date, time
from decimal import Decimal

from pytest_bdd import parsers, step

from tests.support.faces import balls_in
from tests.support.hall import refused

CROWD = "the crowd"


def cents(money):
    whole, _, part = money.lstrip("$").replace(",", "").partition(".")
    return int(whole) * 100 + int(part.ljust(2, "0"))


def basis_points(rate):
    return int(Decimal(rate.rstrip("%")) * 100)


MONEY = r"\$[\d,]*\d(?:\.\d\d)?"
RATE = r"\d+(?:\.\d\d?)?%"
_BALL = (r"[BINGO]?\d+", lambda text: balls_in(text)[0])
_WORDS = {
    "player": (r"[A-Z][\w-]*", str),
    "money": (MONEY, cents),
    "rate": (RATE, basis_points),
    "day": (r"\d{4}-\d\d-\d\d", date.fromisoformat),
    "hour": (r"\d\d:\d\d", time.fromisoformat),
    "n": (r"\d+", int),
    "k": (r"\d+", int),
    "ball": _BALL,
    "other": _BALL,
    "balls": (r"[BINGO\d][BINGO\d ,-]*", balls_in),
    "name": (r'[^"]+', str),
    "product": (r'[^"]+', str),
    "pot": (r"[A-Z][\w' -]*?|" + '"[^"]+"', lambda text: text.strip('"')),
    "text": (r".+", str),
}


def phrase(wording):
    """A step under any keyword. `wording` is a regular expression with <words> to fill in."""
    names = re.findall(r"(?<!\?P)<(\w+)>", wording)
    pattern = re.sub(r"(?<!\?P)<(\w+)>", lambda m: f"(?P<{m[1]}>{_WORDS[m[1]][0]})", wording)
    converters = {name: _WORDS[name][1] for name in names}
    return step(parsers.re(pattern), converters=converters)


@contextmanager
def refused_as(*codes):
    """A refusal with any other code fails the step, so that a slip in it cannot pass for one."""
    with refused() as refusal:
        yield
    assert refusal.code in codes, f"{refusal.code}: {refusal.message}"


class Night:
    def __init__(self, hall):
        self.hall = hall
        self.openings = defaultdict(dict)
        self.receipts = defaultdict(list)  # By player, for the latest session.
        self.claims = {}  # By game and player: the first that they made.
        self.turned_down = {}  # By player and face: the id of a claim that was not valid.
        self.players = set()
        self.raffle_tickets = {}  # By raffle and player: the last number that they bought.
        self.own_pots = []  # The codes of those added since a session last opened.
        self.games_without_a_part = set()  # Each holds a stand-in until it is given one.
        self.claim = None
        self.part_id = None  # The one that the caller last set out to close.
        self.closing = None
        self.refund = None
        self.session_id = None  # The one that was opened, or judged again, last.

    def enter_openings(self):
        while self.openings:
            pot, figures = self.openings.popitem()
            self.hall.manager.post(f"pots/{self.pot_code(pot)}/opening/", **figures)

    def approve_own_pots(self):
        """Where the province needs it, the regulator approves them as they are by then."""
        while self.own_pots:
            pot = self.hall.manager.get(f"pots/{self.own_pots.pop()}/")
            if pot["approval_wanted"]:
                approval = {"reference": "R-1", "approved_on": "2026-01-01"}
                self.hall.manager.post(f"pots/{pot['code']}/approvals/", **approval)

    def pot_code(self, name):
        codes = {pot["name"]: pot["code"] for pot in self.hall.manager.get("pots/")}
        return codes[name]

    def require_product(self, name):
        assert name in [product["name"] for product in self.hall.manager.get("products/")]

    def _names(self):
        return {claim["player"]: player for (_, player), claim in self.claims.items()}

    def winners(self):
        """What each player won at the last close."""
        names = self._names()
        return {names.get(won["player"], CROWD): won for won in self.closing["winnings"]}

    def unpaid_slips(self, player):
        """All of theirs in this session, the oldest first."""
        assert player in self.players, f"{player} has neither bought nor claimed anything."
        owed = self.hall.paymaster.get("prizes/", status="owed", session_id=self.session_id)
        theirs = [slip for slip in owed if self._names().get(slip["player"]) == player]
        return sorted(theirs, key=lambda slip: slip["number"])
