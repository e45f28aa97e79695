"""These checks refuse prizes that would overpay, dodge a hold, or could never be won."""

from collections import Counter
from collections.abc import Iterator

from games.plans import GamePlan, PartPlan
from games.rules.record import label
from planning.rules.hall_setup import Finding, HallSetup, error, warning

Findings = Iterator[Finding]

# The editor refuses this. A program that has it already still imports, and its sessions open.
PATTERN_TWICE = "pattern_twice"


def check_prizes(game: GamePlan, setup: HallSetup) -> Findings:
    yield from _split_prizes(game)
    yield from _bonuses(game, setup)
    yield from _side_prizes(game)
    for part in game.parts:
        yield from _tiers(part, game, setup)
        yield from _beside_a_pot(part, setup)


def _split_prizes(game: GamePlan) -> Findings:
    for (pattern, _), times in Counter((part.pattern, part.faces) for part in game.parts).items():
        if times > 1:
            yield error(
                PATTERN_TWICE,
                f"{pattern} is {times} parts. One bingo would win them all, and each would be "
                "tested for a hold by itself. Make it one part, with its prize in tiers or with "
                "a second bingo.",
            )


def _bonuses(game: GamePlan, setup: HallSetup) -> Findings:
    for bonus in game.bonuses:
        if unfinished := bonus.unfinished():
            yield error("bonus_unfinished", unfinished)
    listed = Counter(ball for bonus in game.bonuses for ball in set(bonus.balls))
    calling = game.calling(setup.rules)
    if twice := [ball for ball, times in listed.items() if times > 1]:
        yield error("bonus_ball_twice", f"{label(twice[0])} has two bonuses. Keep one.")
    if unused := [ball for ball in listed if not calling.uses(ball)]:
        message = f"{label(unused[0])} is a bonus ball, but its column is not called."
        yield warning("idle_bonus_ball", message)


def _side_prizes(game: GamePlan) -> Findings:
    for plan in game.side_prizes:
        if unfinished := plan.unfinished():
            yield error("side_prize_unfinished", unfinished)
    for title, times in Counter(plan.title for plan in game.side_prizes).items():
        if times > 1:
            message = f"{title} is listed twice, so it would be paid twice. Keep one."
            yield error("side_prize_twice", message)


def _tiers(part: PartPlan, game: GamePlan, setup: HallSetup) -> Findings:
    if not part.prize.stops:
        return
    first, calling = part.prize.stops[0], game.calling(setup.rules)
    start = f"The first tier of {part.pattern} ends on call {first}"
    if calling.wild_ball and not calling.wilds_free:
        yield error(
            "wilds_in_counted_game",
            f"Wild numbers would use up the tiers of {part.pattern}. "
            "Take the wilds off, or have them count as no calls.",
        )
    if game.precall_balls > first:
        yield error("impossible_tier", f"{start}, but {game.precall_balls} are pre-called.")
    elif calling.is_plain and (needed := setup.pattern_sizes[part.pattern]) > first:
        yield warning("idle_tier", f"{start}, but it takes {needed} numbers.")


def _beside_a_pot(part: PartPlan, setup: HallSetup) -> Findings:
    pot = setup.pots.get(part.pot or "")
    if pot is None or pot.lucky or pot.code in setup.retired_pots or not part.prize.follows_balls:
        return
    if pot.after.seeds_next_pot:
        yield error(
            "consolation_unknown",
            f"An unplayed consolation starts the next {pot.name} pot, so the balls cannot decide "
            f"it. Give {part.pattern} a prize that is known as the game starts.",
        )
    replaced = not (pot.after.pays_both or pot.after.plays_on or pot.winning.exact)
    if replaced and part.prize.stops and part.prize.stops[0] <= pot.base_count:
        yield warning(
            "idle_tier",
            f"A bingo within {pot.base_count} calls wins the {pot.name} pot, "
            f"so the first tier of {part.pattern} is never paid.",
        )
