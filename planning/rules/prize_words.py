"""These rules read a game's prizes back in plain English, each with a worked example."""

from collections.abc import Iterator
from typing import NamedTuple

from core.money import WHOLE_BP, divide_up, rate_words, spoken_dollars
from games.plans import GamePlan
from hall.house_rules import HouseRules
from sessions.plans import ProductPlan

EXAMPLE_PRIZE_CENTS = 100_00


class ReadBack(NamedTuple):
    rule: str
    example: str


def prizes_read_back(game: GamePlan) -> Iterator[ReadBack]:
    for part in game.parts:
        yield ReadBack(f"{part.pattern}: {part.prize.words()}.", part.prize.example())


def bonuses_read_back(game: GamePlan, rules: HouseRules) -> Iterator[ReadBack]:
    for bonus in game.bonuses:
        rule = bonus.words(sole_winner_only=rules.bonus_needs_sole_winner)
        if bonus.gold_balls:
            drawn = f"{bonus.gold_balls} are" if bonus.gold_balls > 1 else "It is"
            rule += f" {drawn} drawn once a session, before the game."
        yield ReadBack(rule, bonus.example())


def side_prizes_read_back(game: GamePlan) -> Iterator[ReadBack]:
    return (ReadBack(plan.words(), plan.example()) for plan in game.side_prizes)


def level_read_back(product: ProductPlan, rules: HouseRules) -> ReadBack:
    def share_at(level_bp: int) -> str:
        cents = divide_up(EXAMPLE_PRIZE_CENTS * level_bp, 2 * WHOLE_BP, rules.share_step_cents)
        return spoken_dollars(cents)

    return ReadBack(
        f"{product.name} takes {rate_words(product.pay_level_bp)} of an equal share.",
        f"Of {spoken_dollars(EXAMPLE_PRIZE_CENTS)} shared with one ordinary card, it takes "
        f"{share_at(product.pay_level_bp)} and the other {share_at(WHOLE_BP)}.",
    )
