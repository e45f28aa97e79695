"""This module writes the guide's chapter on pay levels, pre-calls and other ways of playing."""

from collections.abc import Iterator

from core.money import WHOLE_BP, dollars, rate_words, spoken_dollars
from core.words import listed
from games.models import BrailleCard
from games.plans import GamePlan
from hall.house_rules import HouseRules
from planning.rules.prize_words import (
    bonuses_read_back,
    level_read_back,
    prizes_read_back,
    side_prizes_read_back,
)
from reports.guide.blocks import Block, GuideTable, Heading, Points, Text, row
from reports.guide.facts import Facts

_HIGH_CONSOLATION = {
    "pay_each_as_it_stands": "each is paid as it stands",
    "raise_the_jackpot": "the hall raises the jackpot to match",
    "lower_the_consolation": "the consolation is lowered to match",
}


def _levels(facts: Facts) -> Iterator[Block]:
    paper = [product for product in facts.products_sold if product.kind not in ("ticket", "goods")]
    differing = [p for p in paper if p.pay_level_bp != WHOLE_BP or p.minimum_payout_cents]
    if not differing:
        return
    yield Heading("Pay levels")
    yield Text(
        "A prize is divided equally, and these cards are then paid at their level. "
        "Every other card, and every pot, is paid in full."
    )
    highest = max(differing, key=lambda product: product.pay_level_bp)
    if highest.pay_level_bp > WHOLE_BP:
        yield Text(" ".join(level_read_back(highest, facts.hall.rules)))
    least = {p.code: dollars(p.minimum_payout_cents) for p in differing if p.minimum_payout_cents}
    headings = ("Card", "Pays", "At least") if least else ("Card", "Pays")
    cells = ((p.name, rate_words(p.pay_level_bp), least.get(p.code, "")) for p in differing)
    yield GuideTable(headings, tuple(row(*each[: len(headings)]) for each in cells), figures=True)


def _decided_by_the_balls(games: list[GamePlan], facts: Facts) -> Iterator[Block]:
    points = []
    for game in games:
        prizes = zip(game.parts, prizes_read_back(game), strict=True)
        read = [words for part, words in prizes if part.prize.follows_balls]
        read += bonuses_read_back(game, facts.hall.rules)
        points += [f"{game.name}. {rule} {example}" for rule, example in read]
    if points:
        yield Heading("Tiers, Super Balls and bonus balls")
        yield Points(tuple(dict.fromkeys(points)))


def _side_prizes(games: list[GamePlan]) -> Iterator[Block]:
    played_in: dict[str, dict[str, None]] = {}
    for game in games:
        for rule, example in side_prizes_read_back(game):
            played_in.setdefault(f"{rule} {example}", {})[game.name] = None
    if played_in:
        yield Heading("Side prizes")
        yield Points(tuple(f"{listed(list(names))}. {rule}" for rule, names in played_in.items()))


def _partial_events(facts: Facts) -> Iterator[Block]:
    games = facts.games
    names, rules = {game.code: game.name for game in games}, facts.hall.rules
    rows = tuple(
        row(
            product.name,
            listed(list({g.name: 1 for g in games for p in g.papers if p.product == product.code})),
            f"From {names[start]}" if (start := product.on_sale_from) in names else "From opening",
        )
        for product in facts.products_sold
        if product.partial or product.on_sale_from
    )
    if not rows:
        return
    yield Heading("Drop-in and partial events")
    yield GuideTable(("Product", "Good for", "On sale"), rows)
    lucky = "can" if rules.partial_books_win_lucky_pots else "cannot"
    yield Text(
        f"Such a player counts as {rate_words(rules.partial_player_bp)} of one in the attendance. "
        f"A partial-event book {lucky} play for a lucky-number pot with a ticket. "
        "Its refund is for those of its own pages that were not played."
    )


def _precall_points(rules: HouseRules) -> Iterator[str]:
    stops = "A bingo during a pre-call stops the game. "
    yield {
        "wait_until_it_resumes": "A bingo on a pre-called game is claimed when that game resumes.",
        "stop_and_give_time_to_mark": f"{stops}Others then get {rules.marking_minutes} minutes "
        "to mark their cards for any further prize.",
        "stop_and_refund_unmarked_cards": f"{stops}Unmarked cards are refunded.",
    }[rules.bingo_in_precall]
    one = {True: "One more number must be", False: "No further number need be"}
    yield f"{one[rules.ball_after_precall]} called before a resumed game can be won."
    yield (
        f"{one[rules.ball_before_consolation]} called before a late bingo takes a consolation "
        "that is played for after its jackpot."
    )
    then = _HIGH_CONSOLATION[rules.high_consolation]
    yield f"If a consolation comes to more than its jackpot, {then}."


def _special_events(facts: Facts) -> Iterator[Block]:
    rows = dict.fromkeys(
        row(f"{game.name}, {part.pattern}", spoken_dollars(part.special_event_cents))
        for game in facts.games
        for part in game.parts
        if part.special_event_cents
    )
    if rows:
        yield Heading("At a special event")
        yield GuideTable(("Prize", "Guaranteed"), tuple(rows), figures=True)


def _other_points(facts: Facts) -> Iterator[str]:
    rules, province = facts.hall.rules, facts.hall.jurisdiction
    if not rules.ball_between_parts:
        yield "Two parts of a game can be won on the same number."
    if not rules.parts_in_any_order:
        yield "The parts of a game are won in order."
    if rules.attendance_reading:
        minutes = rules.attendance_reading_minutes
        when = f"{abs(minutes)} minutes {'after' if minutes > 0 else 'before'}" if minutes else "as"
        yield f"The attendance that sets prizes is read and announced {when} a session starts."
    else:
        yield "Where attendance sets a prize, it is counted as that game starts."
    sold = facts.products_sold
    if all(each.pay_level_bp == WHOLE_BP and not each.minimum_payout_cents for each in sold):
        yield "Every card is paid in full: there are no pay levels or minimum payouts by card."
    if not any(each.partial or each.on_sale_from for each in sold):
        yield "There are no drop-in prices. A latecomer pays in full, and plays the games left."
    if not rules.minimum_purchase_cents:
        yield "There is no minimum purchase."
    elif rules.minimum_counts == "regular_books":
        yield "Only regular books count towards the minimum purchase."
    if rules.us_rate_cents:
        rate = dollars(rules.us_rate_cents)
        yield f"U.S. notes are taken at {rate} for US$100, with change in Canadian."
    else:
        yield "U.S. cash is not taken."
    if BrailleCard.objects.filter(retired=False).exists():
        yield "Braille cards cost the same as paper. Ask for them at the till."
    yield "In a door prize draw, each player's first receipt has one chance, and can win once."
    yield "Free cards can win like any others. They add nothing to a pot, and have no refund value."
    if not rules.software_draw:
        yield "If the board and the ball tray differ, the tray decides."
    if province.needs_pot_approval:
        yield "A pot is played only while the regulator's approval of its rules is on record."


def ways_of_playing(facts: Facts) -> Iterator[Block]:
    if not facts.priced_types:
        return
    yield Points(tuple(_other_points(facts)))
    yield from _levels(facts)
    yield from _partial_events(facts)
    games = facts.games
    yield from _decided_by_the_balls(games, facts)
    yield from _side_prizes(games)
    if any(game.precall_balls or any(part.pot for part in game.parts) for game in games):
        yield Heading("Pre-calls and consolations")
        yield Points(tuple(_precall_points(facts.hall.rules)))
    yield from _special_events(facts)
