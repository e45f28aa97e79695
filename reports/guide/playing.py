"""This module writes the guide's chapters on programs, pots and odds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from statistics import fmean

from django.contrib.humanize.templatetags.humanize import ordinal

from core.money import spoken_dollars
from core.words import listed
from games.plans import GamePlan, PartPlan, ProgramPlan
from games.prizes import Moment
from games.rules.linking import LinkPlan
from games.rules.odds import chance_within, one_in
from games.rules.part_terms import part_terms, playable_ways
from games.rules.record import Calling
from games.rules.room_odds import chance_of_one_face
from planning.rules.hall_setup import PricedType
from progressives.rules.plan import PotPlan
from progressives.selectors.pots import summary_of
from reports.guide.blocks import Block, Cell, GuideTable, Heading, Points, Text, row
from reports.guide.facts import Facts

ODDS_AT_CALLS = (20, 30, 40, 50, 60)
WAYS_SHOWN = 4
LARGE_NUMBERS = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
ONLY = {"paper": "paper only", "devices": "devices only"}


def _prize(part: PartPlan, pots: dict[str, PotPlan]) -> Cell:
    words = part.prize.words()
    if part.prize.link_code:
        return Cell("The link's prizes", f"and {words}")
    if pot := pots.get(part.pot or ""):
        beside = "and" if pot.after.pays_both else "consolation:"
        return Cell(f"{pot.name} pot", "" if part.prize.is_nothing else f"{beside} {words}")
    going = [
        pot.name
        for pot in pots.values()
        if pot.lucky and pot.can_be_must_go and part.is_must_go_part_of(pot.code)
    ]
    skipped = [pot.name for pot in pots.values() if pot.code in part.skips_pots]
    notes = [f"{listed(going)} MUST GO part"] if going else []
    if skipped:
        notes.append(f"not for the {listed(skipped)}")
    return Cell(words, " · ".join(notes))


def _is_dual(game: GamePlan, facts: Facts) -> bool:
    return facts.setup.is_dual(game.papers[0])


def _ways(game: GamePlan, part: PartPlan, facts: Facts) -> list[int]:
    ways = facts.ways[part.pattern]
    return playable_ways(ways, game.calling(facts.hall.rules)) or list(ways)


def _paper_names(game: GamePlan, facts: Facts) -> list[str]:
    products = facts.setup.products
    codes = [paper.product for paper in game.papers]
    books = {code for code, product in products.items() if product.kind == "regular_book"}
    if len(books) > 1 and books <= set(codes):
        return ["regular books", *(products[code].name for code in codes if code not in books)]
    return [products[code].name for code in codes]


def _game_rows(
    game: GamePlan, priced_types: Sequence[PricedType], facts: Facts
) -> Iterator[tuple[Cell, ...]]:
    playing = [each for each in priced_types if each.plays(game)]
    pots = {pot.code: pot for each in playing for pot in facts.setup.pots_in(game, each)}
    papers = _paper_names(game, facts)
    marks = [
        papers != [game.name] and f"on {', '.join(papers)}",
        len(playing) < len(priced_types) and f"{listed([each.name for each in playing])} only",
        *(f"{pot.name} game" for pot in pots.values() if pot.lucky),
        facts.hall.rules.wilds and game.wild_ball and f"{ordinal(game.wild_ball)} ball wild",
        *game.calling(facts.hall.rules).terms(),
        game.precall_balls and f"{game.precall_balls} balls pre-called",
        _is_dual(game, facts) and "Dual Dab",
        *(each.brief() for each in game.bonuses),
        *(each.brief() for each in game.side_prizes),
        bool(game.link) and "see Linked games",
        game.mock and "mock game",
        ONLY.get(game.played_on),
    ]
    note = " · ".join(mark for mark in marks if isinstance(mark, str))
    for place, part in enumerate(game.parts if playing else ()):
        ways = _ways(game, part, facts)
        notes = [f"any of {len(ways)} ways"] if ways[1:] else []
        notes += part_terms(part.faces, part.second_bingo_cents, part.second_bingo_bp)
        yield row(
            Cell() if place else Cell(game.name, note, colour=game.colour),
            Cell(part.pattern, " · ".join(notes), mask=ways[0]),
            _prize(part, pots),
        )


def _when_played(program: ProgramPlan, facts: Facts) -> str:
    rivals = [
        other.name
        for other in facts.programs
        if other.when.precedence > program.when.precedence
        and set(other.session_types) & set(program.session_types)
    ]
    unless = f"except when {' or '.join(rivals)} is" if rivals else ""
    return ", ".join(filter(None, (program.when.words(), unless)))


def programs(facts: Facts) -> Iterator[Block]:
    if facts.games:
        yield Text("Each game can be played on paper or on a device, unless it says otherwise.")
    for program in facts.programs:
        priced_types = facts.types_of(program)
        if rows := [
            each for game in program.games for each in _game_rows(game, priced_types, facts)
        ]:
            yield Heading(f"{program.name}: {listed([each.name for each in priced_types])}")
            if not facts.one_day and (when := _when_played(program, facts)):
                yield Text(f"This is played {when}.")
            yield GuideTable(("Game", "Pattern", "Prize"), tuple(rows))
    games = facts.games
    if marks := tuple(_marks_explained(games, facts)):
        yield Points(marks)
    yield from _other_ways(games, facts)


def _marks_explained(games: Sequence[GamePlan], facts: Facts) -> Iterator[str]:
    if any(game.parts[1:] for game in games):
        yield "Where a game has several patterns, each has its own prize, and your daubs carry on."
    if facts.hall.rules.wilds and any(game.wild_ball for game in games):
        yield (
            "When a ball is wild, every number with the same last digit is called with it. "
            "If it is 47, daub 7, 17, 27, 37, 57 and 67 too."
        )
    if any(game.free_numbers for game in games):
        yield "Daub free numbers before the calls begin. They do not count as calls."
    if any(part.second_bingo_cents for game in games for part in game.parts):
        yield "For a second bingo we play on, for the same pattern, without the faces that won."
    if any(part.faces > 1 for game in games for part in game.parts):
        yield "Where a pattern is needed on several faces, call bingo on the last of them."
    if any(_is_dual(game, facts) for game in games):
        yield "A Dual Dab square holds two numbers. Either one covers it."
    if any(game.precall_balls for game in games):
        yield "Pre-called balls are drawn early and stay on show. The game carries on from them."


def _other_ways(games: Sequence[GamePlan], facts: Facts) -> Iterator[Block]:
    rows = []
    for name in dict.fromkeys(part.pattern for game in games for part in game.parts):
        if len(ways := facts.ways[name]) > 1:
            spread = dict.fromkeys(ways[n * len(ways) // WAYS_SHOWN] for n in range(WAYS_SHOWN))
            pictures = [Cell(mask=mask) for mask in spread] + [Cell()] * (WAYS_SHOWN - len(spread))
            rows.append(row(Cell(name, f"any of {len(ways)} ways"), *pictures))
    if rows:
        yield Heading("Patterns that can be made in several ways")
        heads = ("Pattern", "Such as", *["or"] * (WAYS_SHOWN - 1))
        yield GuideTable(heads, tuple(rows))


def _stakes(facts: Facts) -> dict[PotPlan, list[GamePlan]]:
    found: dict[PotPlan, list[GamePlan]] = {pot: [] for pot in facts.setup.pots.values()}
    for priced_type in facts.priced_types:
        for game in facts.games_at(priced_type):
            for pot in facts.setup.pots_in(game, priced_type):
                found[pot].append(game)
    return {pot: games for pot, games in found.items() if games}


def pots(facts: Facts) -> Iterator[Block]:
    for pot, games in _stakes(facts).items():
        names = listed(list(dict.fromkeys(game.name for game in games)))
        yield Heading(pot.name)
        yield Points((f"It is played for in {names}.", *summary_of(pot)))


def _calling(game: GamePlan, facts: Facts) -> Calling:
    """Return how a game is called, leaving out whatever makes no difference to its odds."""
    calling = game.calling(facts.hall.rules)
    return Calling() if calling.is_plain else calling


def _chance(ways: tuple[int, ...], calls: int, dual: bool, calling: Calling) -> Fraction:
    if calling.is_plain:
        return chance_within(ways, calls, dual=dual)
    dated = (replace(calling, day=day) for day in range(1, 11))
    return Fraction(fmean(chance_of_one_face(ways, calls, dual, each) for each in dated))


@lru_cache(maxsize=2_048)
def _odds(
    ways: tuple[int, ...], calls: int, dual: bool, calling: Calling, exactly: bool = False
) -> str:
    earlier = _chance(ways, calls - 1, dual, calling) if exactly else 0
    chance = _chance(ways, calls, dual, calling) - earlier
    for name, size in LARGE_NUMBERS.items():
        if 0 < chance * size <= 1:
            return f"1 in {float(1 / chance / size):,.1f} {name}"
    return one_in(chance)


def _pot_odds(pot: PotPlan, part: PartPlan, game: GamePlan, facts: Facts) -> tuple[Cell, ...]:
    exactly, count = pot.winning.exact, pot.base_count
    when = pot.wording.guide.format(count=count)
    dual, calling = _is_dual(game, facts), _calling(game, facts)
    chance = _odds(facts.ways[part.pattern], count, dual, calling, exactly)
    if part.faces > 1:
        when += f", on {part.faces} faces"
    return row(pot.name, f"{part.pattern} {when}", chance)


def _tier_odds(game: GamePlan, facts: Facts) -> Iterator[tuple[Cell, ...]]:
    dual, calling = _is_dual(game, facts), _calling(game, facts)
    for part in game.parts:
        faces = f", on {part.faces} faces" if part.faces > 1 else ""
        for call in part.prize.stops:
            yield row(
                f"{game.name}, {spoken_dollars(part.prize.paid_at(Moment(call)))}",
                f"{part.pattern} within {call} calls{faces}",
                _odds(facts.ways[part.pattern], call, dual, calling),
            )


def _has_pot_in(link: LinkPlan, games: Sequence[GamePlan]) -> bool:
    return link.pot_bp > 0 and any(game.link == link.code for game in games)


def _link_odds(link: LinkPlan) -> tuple[Cell, ...]:
    needs = f"{link.pattern} within {link.pot_count} calls"
    return row(link.name, needs, _odds(link.ways, link.pot_count, False, Calling()))


def odds(facts: Facts) -> Iterator[Block]:
    games = facts.games
    played = dict.fromkeys(
        (part.pattern, _is_dual(game, facts), _calling(game, facts))
        for game in games
        for part in game.parts
    )
    if not played:
        return
    yield Text(
        "Every face has the same chance. If 600 faces are in play and 6 are yours, you can expect "
        "to win or share about 1 prize in 100. Below is the exact chance that one face has a "
        "pattern within so many calls, whoever else is playing."
    )
    yield GuideTable(
        ("Pattern", *(f"{calls} calls" for calls in ODDS_AT_CALLS)),
        tuple(
            row(
                Cell(
                    name,
                    " · ".join(["Dual Dab", *calling.terms()] if dual else calling.terms()),
                    mask=facts.ways[name][0],
                ),
                *(_odds(facts.ways[name], calls, dual, calling) for calls in ODDS_AT_CALLS),
            )
            for name, dual, calling in played
        ),
        figures=True,
    )
    if not all(calling.is_plain for _, _, calling in played):
        yield Text("Where free or wild numbers vary, the figure is an average, and is close.")
    jackpots = dict.fromkeys(
        _pot_odds(pot, part, game, facts)
        for pot, its_games in _stakes(facts).items()
        for game in its_games
        for part in game.parts
        if part.pot == pot.code
    )
    if jackpots:
        yield Heading("Each pot, at its starting count")
        yield GuideTable(("Pot", "Needs", "One face's chance"), tuple(jackpots))
    if links := [link for link in facts.setup.links.values() if _has_pot_in(link, games)]:
        yield Heading("Each link's pot, at its present count")
        yield GuideTable(("Link", "Needs", "One face's chance"), tuple(map(_link_odds, links)))
    if tiers := dict.fromkeys(each for game in games for each in _tier_odds(game, facts)):
        yield Heading("Each tier of a prize")
        yield GuideTable(("Game", "Needs", "One face's chance"), tuple(tiers))
