"""These checks refuse prizes that would overpay, dodge a hold, or could never be won."""

from collections import Counter

from core.words import listed
from games.plans import GamePlan, PartPlan
from games.rules.patterns import CENTRE
from games.rules.record import label
from planning.rules.hall_setup import Findings, HallSetup, error, warning

# The editor refuses this. A program that has it already still imports, and its sessions open.
PATTERN_TWICE = "pattern_twice"


def check_prizes(game: GamePlan, setup: HallSetup) -> Findings:
    yield from split_prizes(game, setup)
    yield from _bonuses(game, setup)
    yield from _side_prizes(game)
    for part in game.parts:
        yield from _tiers(part, game, setup)
        yield from _beside_a_pot(part, setup)
        yield from _second_bingo(part)


def split_prizes(game: GamePlan, setup: HallSetup) -> Findings:
    for (pattern, _), times in Counter((part.pattern, part.faces) for part in game.parts).items():
        if times > 1:
            yield error(
                PATTERN_TWICE,
                f"{pattern} is {times} parts. One bingo would win them all, and each would be "
                "tested for a hold by itself. Make it one part, with its prize in tiers or with "
                "a second bingo.",
            )
    for place, part in enumerate(game.parts):
        too = [later for later in game.parts[place + 1 :] if _wins_both(part, later, setup)]
        if too and _dodges_a_hold([part, *too], setup):
            yield error(
                PATTERN_TWICE,
                f"A bingo on {part.pattern} always has {listed([p.pattern for p in too])} too, so "
                "one win would be paid in pieces, each tested for a hold by itself. Make it one "
                "part, or put the easier pattern first.",
            )


def _wins_both(first: PartPlan, later: PartPlan, setup: HallSetup) -> bool:
    """Tell whether a bingo on one part must also win a later part that has another name."""
    if (first.pattern, first.faces) == (later.pattern, later.faces) or first.faces < later.faces:
        return False
    ways, needed = (
        {way | 1 << CENTRE for way in setup.pattern_ways.get(part.pattern, ())}
        for part in (first, later)
    )
    if setup.rules.parts_in_any_order and ways != needed:
        return False
    return bool(ways) and all(any(way & each == each for each in needed) for way in ways)


def _dodges_a_hold(parts: list[PartPlan], setup: HallSetup) -> bool:
    """Tell whether these prizes can come to a held amount together, while one of them is less."""
    amounts = [part.prize.worth(sales_cents=0, attendance=0) for part in parts]
    if any(part.prize.varies for part in parts):
        return True
    return min(amounts) < setup.rules.hold_from_cents <= sum(amounts)


def _second_bingo(part: PartPlan) -> Findings:
    prize = part.prize
    if part.pot or prize.varies or prize.is_goods or prize.is_nothing:
        return
    if part.second_bingo_cents > prize.worth(sales_cents=0, attendance=0):
        yield warning(
            "second_bingo_higher",
            f"The second bingo on {part.pattern} pays more than the first, so players may hold "
            "their bingos back.",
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
