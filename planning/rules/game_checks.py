"""These rules find the mistakes within one game of a program."""

from collections.abc import Iterable
from itertools import pairwise
from math import comb

from games.plans import GamePlan, PartPlan
from planning.rules.hall_setup import Findings, HallSetup, error, warning
from planning.rules.play_checks import PLAY_CHECKS
from planning.rules.prize_checks import check_prizes
from progressives.rules.plan import PotPlan

FACES_IN_PLAY = 1_000


def unknown_names(game: GamePlan, setup: HallSetup) -> Findings:
    pots = [*game.lucky_pots, *(part.pot for part in game.parts if part.pot)]
    for what, named, known in (
        ("product", [paper.product for paper in game.papers], setup.products),
        ("perm", [paper.perm for paper in game.papers if paper.perm], setup.dual_perms),
        ("pattern", [part.pattern for part in game.parts if not game.link], setup.pattern_sizes),
        ("pot", pots, setup.pots),
    ):
        for name in named:
            if name not in known:
                yield error("unknown_name", f"There is no {what} “{name}”. Choose another.")


def _paper(game: GamePlan, setup: HallSetup) -> Findings:
    for product in (setup.products[paper.product] for paper in game.papers):
        if product.kind == "ticket":
            yield error("ticket_as_paper", f"{product.name} is a ticket, with no faces to play.")
        if product.kind == "goods":
            yield error("goods_as_paper", f"{product.name} is goods, with no faces to play.")
    if len({setup.is_dual(paper) for paper in game.papers}) > 1:
        yield error("mixed_paper", "Dual Dab and ordinary paper cannot play the same game.")


def _running(codes: Iterable[str | None], setup: HallSetup) -> list[PotPlan]:
    """Return these pots without the retired ones, which cannot make a game wrong."""
    return [setup.pots[code] for code in codes if code and code not in setup.retired_pots]


def _wilds(game: GamePlan, setup: HallSetup) -> Findings:
    if game.wild_ball is None:
        return
    are_calls = not game.calling(setup.rules).wilds_free
    for pot in _running([part.pot for part in game.parts if are_calls], setup):
        yield error(
            "wilds_in_counted_game",
            f"Wild numbers would use up the count for the {pot.name} pot. "
            "Make them no calls, or take them off.",
        )
    if game.precall_balls and are_calls:
        yield error("wilds_in_precall", "A pre-call is so many balls, so it cannot have wilds.")
    if not setup.rules.wilds:
        yield warning("wilds_off", "Wild numbers are off in the house rules, so none are played.")


def _pots(game: GamePlan, setup: HallSetup) -> Findings:
    counted = _running([part.pot for part in game.parts], setup)
    lucky = _running(game.lucky_pots, setup)
    for pot in (pot for pot in counted if pot.lucky):
        yield error("wrong_kind_of_pot", f"The {pot.name} pot goes on a whole game, not a part.")
    for pot in (pot for pot in (*counted, *lucky) if not pot.on_bingo):
        yield error("wrong_kind_of_pot", f"The {pot.name} pot is not won on a program's game.")
    for pot in (pot for pot in lucky if all(pot.code in part.skips_pots for part in game.parts)):
        yield error("pot_on_no_part", f"The {pot.name} pot cannot be won on any part. Choose one.")
    for pot in (pot for pot in lucky if pot.counted):
        yield error("wrong_kind_of_pot", f"The {pot.name} pot is won by a count. Put it on a part.")
    for pot in (*counted, *lucky):
        if game.mock:
            yield error("pot_in_mock_game", f"A mock game cannot play for the {pot.name} pot.")
        elif counted.count(pot) > 1:
            yield error("pot_on_two_parts", f"The {pot.name} pot is on two parts. Keep one.")
    for code in (*(part.pot for part in game.parts), *game.lucky_pots):
        if code and code in setup.retired_pots:
            name = setup.pots[code].name
            yield warning("retired_pot", f"The {name} pot is retired, and is not played for.")
    if any(part.must_go for part in game.parts) and not game.lucky_pots:
        yield warning("idle_must_go", "It has a MUST GO part, but no lucky-number pot to go.")


def _counts(game: GamePlan, setup: HallSetup) -> Findings:
    for part in game.parts:
        pot = setup.pots.get(part.pot or "")
        if pot is None or not pot.counted or pot.code in setup.retired_pots:
            continue
        needed = setup.fewest_calls(game, part)
        start = f"The {pot.name} pot must be won in {pot.base_count} calls"
        if needed > pot.base_count:
            yield error("impossible_count", f"{start}, but {part.pattern} takes {needed} numbers.")
        if game.precall_balls > pot.base_count:
            yield error("impossible_count", f"{start}, but {game.precall_balls} are pre-called.")


def _precall(game: GamePlan, setup: HallSetup) -> Findings:
    first = game.parts[0].pattern
    needed = setup.pattern_sizes[first]
    if comb(game.precall_balls, needed) * FACES_IN_PLAY > comb(75, needed):
        message = f"{first} will usually be complete within the {game.precall_balls} pre-called."
        yield warning("won_in_precall", message)


def _order_of_parts(game: GamePlan, setup: HallSetup) -> Findings:
    sizes = setup.pattern_sizes
    for first, then in () if setup.rules.parts_in_any_order else pairwise(game.parts):
        if sizes[then.pattern] < sizes[first.pattern]:
            yield warning(
                "later_part_easier",
                f"{then.pattern} follows {first.pattern} but is no harder, "
                "so it may be won before its turn.",
            )


def _prize(part: PartPlan, game: GamePlan) -> Findings:
    prize, of = part.prize, f"the prize for {part.pattern}"
    if unfinished := prize.unfinished(of):
        yield error("prize_unfinished", unfinished)
    elif prize.is_nothing and not (part.pot or game.mock):
        yield warning("no_prize", f"{part.pattern} has no prize.")
    elif game.mock and not prize.is_nothing:
        yield warning("prize_in_mock_game", f"The monitors say “No prize”, yet {of} is paid.")


def _prizes(game: GamePlan, setup: HallSetup) -> Findings:
    for part in game.parts:
        yield from _prize(part, game)


GAME_CHECKS = [
    _paper,
    _wilds,
    _pots,
    _counts,
    _precall,
    _order_of_parts,
    _prizes,
    check_prizes,
    *PLAY_CHECKS,
]
