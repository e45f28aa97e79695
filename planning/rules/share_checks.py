"""This check refuses shares that would give away more than a product takes.

A fixed prize, a stated least and a pay level are the hall's own promises, and are not counted.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.money import WHOLE_BP, rate_words
from core.words import listed
from games.plans import GamePlan, PartPlan
from planning.rules.hall_setup import Finding, HallSetup, PricedType, error
from progressives.rules.plan import PotPlan

# The editor refuses this. A program that has it already still imports, and its sessions open.
SHARES_OVER_SALES = "shares_over_sales"


def check_shares(
    played: Sequence[tuple[int, GamePlan]], priced_type: PricedType | None, setup: HallSetup
) -> Iterator[Finding]:
    """Add up, for each product, what one session's prizes and pots take from its sales."""
    pots = {pot.code: pot for _, game in played for pot in setup.pots_in(game, priced_type)}
    prizes = defaultdict(list)
    for place, game in played:
        for part in game.parts:
            for code in (paper.product for paper in game.papers):
                if bp := _prize_bp(part, pots.get(part.pot or ""), code) + part.second_bingo_bp:
                    prizes[code].append((place, game.name, bp))
    for code in dict.fromkeys([*prizes, *(code for pot in pots.values() for code in pot.products)]):
        shares = prizes[code]
        fed = [pot for pot in pots.values() if _pot_bp(pot, code)]
        total = sum(bp for *_, bp in shares) + sum(_pot_bp(pot, code) for pot in fed)
        if total > WHOLE_BP:
            games = {name: place for place, name, _ in shares}
            names = listed([*games, *(f"the {pot.name} pot" for pot in fed)])
            message = (
                f"{rate_words(total)} of {setup.products[code].name} sales would go to {names}, "
                "which is more than it takes. Lower a share."
            )
            yield error(SHARES_OVER_SALES, message, max(games.values(), default=None))


def _pot_bp(pot: PotPlan, product: str) -> int:
    return pot.growing.taken_from_sales_bp if product in pot.products else 0


def _prize_bp(part: PartPlan, pot: PotPlan | None, product: str) -> int:
    """Return the part's share, or what its consolation at the cap costs if that is more."""
    usual = part.prize.taken_from_sales_bp
    if pot is None or pot.capped_consolation is None:
        return usual
    # A pot that stops at its cap takes nothing there, so its share can go to the consolation.
    stops = pot.cap.most_held_cents is not None and not pot.cap.has_seed
    return max(usual, pot.capped_consolation.taken_from_sales_bp - _pot_bp(pot, product) * stops)
