"""These rules read a whole game back in plain English, with examples that the rules work out."""

from collections.abc import Iterator

from core.money import WHOLE_BP, divide_up, spoken_dollars
from core.words import listed
from games.plans import GamePlan, PartPlan
from games.prizes.bonuses import best_of
from games.rules.part_terms import second_bingo_prize
from games.rules.record import label
from planning.rules.hall_setup import HallSetup
from planning.rules.prize_words import (
    ReadBack,
    bonuses_read_back,
    level_read_back,
    side_prizes_read_back,
)
from progressives.rules.example import worked_example
from progressives.rules.plan import PotPlan
from progressives.rules.summary import summarize

EXAMPLE_DAY = 17
EXAMPLE_BALLS = (7, 22, 41, 58, 63, 70)


def read_back(game: GamePlan, setup: HallSetup) -> list[ReadBack]:
    """Word a game, all of whose products and pots must be in the set-up."""
    products = [setup.products[paper.product] for paper in game.papers]
    levels = [] if game.mock else [p for p in products if p.pay_level_bp != WHOLE_BP]
    return [
        *(line for part in game.parts for line in _part(part, setup)),
        *_link(game, setup),
        *_calling(game, setup),
        *(level_read_back(p, setup.rules) for p in levels),
        *bonuses_read_back(game, setup.rules),
        *_level_with_bonus(game, setup),
        *(_pot(pot, game, setup) for pot in setup.pots_in(game, None)),
        *side_prizes_read_back(game),
        *_paper(game, setup),
    ]


def _part(part: PartPlan, setup: HallSetup) -> Iterator[ReadBack]:
    pot = setup.pots.get(part.pot or "")
    beside = f", if the {pot.name} pot is not won" if pot and not pot.after.pays_both else ""
    faces = f" on {part.faces} of one player’s faces" if part.faces > 1 else ""
    example = "" if part.prize.is_nothing else part.prize.example()
    if faces:
        example += " The faces are one claim and one share."
    yield ReadBack(f"{part.pattern}{faces}: {part.prize.words()}{beside}.", example.strip())
    if part.second_bingo_cents:
        second = second_bingo_prize(part.second_bingo_cents, part.second_bingo_bp)
        yield ReadBack(
            f"Play then goes on for a second {part.pattern}, without the faces that won: {second}.",
            "",
        )
    if part.special_event_cents:
        least = spoken_dollars(part.special_event_cents)
        yield ReadBack(f"At a special event, {part.pattern} pays at least {least}.", "")


def _calling(game: GamePlan, setup: HallSetup) -> Iterator[ReadBack]:
    calling = game.calling(setup.rules, EXAMPLE_DAY)
    if calling.wild_ball:
        wild, *others = calling.to_come([])
        alike = [str(ball) for ball in others if ball % 10 == wild % 10]
        yield ReadBack(
            f"Call {calling.wild_ball} is wild: every number with the same last digit is daubed.",
            f"If it is {label(wild)}, players also daub {listed(alike)}.",
        )
    if terms := calling.terms():
        calls = [ball for ball in calling.record(EXAMPLE_BALLS).calls if ball in EXAMPLE_BALLS]
        dated = f"On the {EXAMPLE_DAY}th, of" if calling.freed else "Of"
        counted = listed([label(ball) for ball in calls]) or "none"
        example = f"{dated} {listed([label(b) for b in EXAMPLE_BALLS])}, the calls are {counted}."
        yield ReadBack(". ".join(terms) + ".", "" if calling.wild_ball else example)
    if game.precall_balls:
        yield ReadBack(f"{game.precall_balls} balls are called before the game.", "")


def _link(game: GamePlan, setup: HallSetup) -> Iterator[ReadBack]:
    if link := setup.links.get(game.link):
        yield ReadBack(" ".join(link.sentences()), "")


def _level_with_bonus(game: GamePlan, setup: HallSetup) -> Iterator[ReadBack]:
    """A pay level and a bonus ball multiply each other, so say what they come to together."""
    products = (setup.products[paper.product] for paper in game.papers)
    top = max(products, key=lambda product: product.pay_level_bp)
    cents = max(part.prize.worth(sales_cents=0, attendance=0) for part in game.parts)
    if game.bonuses and cents and top.pay_level_bp > WHOLE_BP:
        share = divide_up(cents * top.pay_level_bp, WHOLE_BP, setup.rules.share_step_cents)
        most = best_of(game.bonuses).on(share)
        yield ReadBack(
            "The pay level comes first, and then the bonus.",
            f"{top.name}, alone on a bonus ball, takes {spoken_dollars(most)} for a prize of "
            f"{spoken_dollars(cents)}.",
        )


def _pot(pot: PotPlan, game: GamePlan, setup: HallSetup) -> ReadBack:
    sentences = summarize(
        pot,
        products={code: product.name for code, product in setup.products.items()},
        sessions={code: kind.name for code, kind in setup.priced_types.items()},
        closed_days_count=setup.rules.closed_days_count,
    )
    if skipped := [part.pattern for part in game.parts if pot.code in part.skips_pots]:
        sentences.append(f"It cannot be won on {listed(skipped)}.")
    rule = f"The {pot.name} pot:\n{' '.join(sentences)}"
    return ReadBack(rule, "\n".join(worked_example(pot)))


def _paper(game: GamePlan, setup: HallSetup) -> Iterator[ReadBack]:
    if bare := [setup.products[paper.product].name for paper in game.papers if not paper.perm]:
        yield ReadBack(f"With no perm, each bingo on {listed(bare)} is read back by hand.", "")
    if game.played_on != "both":
        yield ReadBack(f"It is played on {game.played_on} only.", "")
    if game.mock:
        yield ReadBack("It is a mock game, and moves no pot.", "")
