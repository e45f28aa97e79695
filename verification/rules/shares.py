"""Dividing a prize, and what holds it up."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from hall.house_rules import HouseRules
from hall.jurisdictions import Jurisdiction
from hall.money import divide_up


@dataclass(frozen=True)
class Winner:
    player: int
    card: Hashable


def has_duplicate(winners: Sequence[Winner]) -> bool:
    return len({winner.card for winner in winners}) < len(winners)


def portions(winners: Sequence[Winner], rules: HouseRules, *, one_each: bool) -> Counter[int]:
    """How many shares each player gets. A lucky-number pot is always `one_each`."""
    cards = Counter(winner.player for winner in winners)
    by_card = not one_each and (rules.divide_by == "face" or has_duplicate(winners))
    return cards if by_card else Counter(cards.keys())


def one_share(cents: int, shares: int, rules: HouseRules) -> int:
    if not cents or not shares:
        return 0
    return max(divide_up(cents, shares, rules.share_step_cents), rules.minimum_share_cents)


def holds_on(
    province: Jurisdiction,
    rules: HouseRules,
    *,
    total_cents: int,
    largest_purse_cents: int,
    shares_a_pot: bool,
    ticket_unsigned: bool,
) -> list[str]:
    """`total_cents` is all that this player has won on the part."""
    large = total_cents >= rules.hold_from_cents or (
        rules.hold_shared_prizes and largest_purse_cents >= rules.hold_from_cents
    )
    kinds: list[str] = [province.large_prize_hold] if large else []
    if shares_a_pot and province.pot_winners_sign and "signature" not in kinds:
        kinds.append("signature")
    return [*kinds, "manager"] if ticket_unsigned else kinds
