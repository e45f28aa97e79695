"""These rules divide a prize among its winners, and say which holds it needs."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from core.money import WHOLE_BP, divide_up
from games.prizes.bonuses import Bonus
from hall.house_rules import HouseRules
from hall.provinces.jurisdictions import Jurisdiction


@dataclass(frozen=True)
class Winner:
    player: int
    card: Hashable
    level_bp: int = WHOLE_BP
    minimum_cents: int = 0
    bonus: Bonus = field(default_factory=Bonus)


def has_duplicate(winners: Sequence[Winner]) -> bool:
    return len({winner.card for winner in winners}) < len(winners)


def portions(
    winners: Sequence[Winner], rules: HouseRules, *, one_each: bool, linked: bool = False
) -> Counter[int]:
    """Return how many shares each player gets.

    A lucky-number pot is always `one_each`, and a link's prizes are always divided by card.
    """
    cards = Counter(winner.player for winner in winners)
    by_card = not one_each and (linked or rules.divide_by == "face" or has_duplicate(winners))
    return cards if by_card else Counter(cards.keys())


def one_share(cents: int, shares: int, rules: HouseRules) -> int:
    if not cents or not shares:
        return 0
    return max(divide_up(cents, shares, rules.share_step_cents), rules.minimum_share_cents)


def shares_by_level(
    cents: int, winners: Sequence[Winner], counts: Counter[int], rules: HouseRules
) -> dict[int, list[int]]:
    """Return each player's shares.

    A card takes its level of an equal share, and then any bonus. The hall keeps what is left, or
    pays what is over.

    $100 between a full-price card and a half-price one is $50 and $25. A player with one share
    has it at the best of their cards.
    """

    def paid(winner: Winner) -> int:
        share = divide_up(
            cents * winner.level_bp, counts.total() * WHOLE_BP, rules.share_step_cents
        )
        share = max(share, rules.minimum_share_cents, winner.minimum_cents) if cents else 0
        return (
            share if rules.bonus_needs_sole_winner and len(counts) > 1 else winner.bonus.on(share)
        )

    return {
        player: sorted((paid(w) for w in winners if w.player == player), reverse=True)[:count]
        for player, count in counts.items()
    }


def holds_on(
    province: Jurisdiction,
    rules: HouseRules,
    *,
    total_cents: int,
    largest_purse_cents: int,
    shares_a_pot: bool,
    ticket_unsigned: bool,
) -> list[str]:
    """Return the kinds of hold that a prize needs.

    `total_cents` is all that this player has won on the part.
    """
    large = total_cents >= rules.hold_from_cents or (
        rules.hold_shared_prizes and largest_purse_cents >= rules.hold_from_cents
    )
    kinds: list[str] = [province.large_prize_hold] if large else []
    if shares_a_pot and province.pot_winners_sign and "signature" not in kinds:
        kinds.append("signature")
    return [*kinds, "manager"] if ticket_unsigned else kinds
