"""These rules say what wins in Turbo Challenge, and what it pays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.money import share_of
from games.rules.faces import Squares, check_face
from games.rules.patterns import CENTRE_BIT, Drawing, squares, ways
from games.rules.record import label
from hall.house_rules import HouseRules
from verification.prizes.rules.shares import Winner, one_share, portions

NAME = "Turbo Challenge"
POT = "Turbo pot"
# Its name in the ledger. No product, game or pot of a hall's own has an underscore in its code.
CODE = "turbo_challenge"
GAMES = 10
MOST_CARDS = 4
LEAD_IN_SECONDS = 5

_ROW, _DIAGONAL = "XXXXX" + "." * 20, "X....." * 4 + "X"
LINES = ways(Drawing(grids=(_ROW, _DIAGONAL), turn=True, slide=True))


@dataclass(frozen=True)
class Ruling:
    completed_on: int | None = None  # The call on which the shuttered line was complete.
    line: int = 0
    fault: str = ""  # What the player can put right, if the card does not win.


def judge(card: Squares, calls: Sequence[int], shutters: int) -> Ruling:
    """Judge a card.

    It wins with a line of closed shutters, if every closed shutter is on a called number.
    """
    shutters |= CENTRE_BIT
    called = check_face(card, LINES, calls)
    if early := squares(shutters & ~called.covered):
        return Ruling(fault=f"{label(card[early[0]][0])} has not been called. Open its shutter.")
    if closed := [line for line in LINES if not line & ~shutters]:
        verdict = check_face(card, closed, calls)
        return Ruling(verdict.completed_on, verdict.way)
    return Ruling(fault="Close every shutter of the line first." if called.completed_on else "")


def wait_after(false_claims: int) -> int:
    """Return the seconds before a player may claim again. A first false claim costs nothing."""
    return min(3 * max(false_claims - 1, 0), 15)


def stakes(sales_cents: int, rules: HouseRules) -> tuple[int, int]:
    """Return a game's prize, and what it adds to the pot."""
    return share_of(sales_cents, rules.turbo_prize_bp), share_of(sales_cents, rules.turbo_pot_bp)


def divide(cents: int, winners: Sequence[Winner], rules: HouseRules) -> Counter[int]:
    """Return each player's cents, by the house's rules for sharing any prize."""
    counts = portions(winners, rules, one_each=False)
    each = one_share(cents, counts.total(), rules)
    return Counter({player: count * each for player, count in counts.items()})
