"""This module words the fallback ball sheets.

They are printed before the sales that set some prizes, so those prizes are given as a rule and a
blank.
"""

from dataclasses import dataclass, replace

from core.money import rate_words, spoken_dollars
from floor.live.selectors.board import Board
from floor.live.shapes import LivePart, LivePot
from games.models import Game, Part
from games.prizes import LinkedPrize
from games.rules.linking import LinkPlan
from games.rules.record import BALLS, label
from games.selectors.linking import link_plans
from progressives.models import PotPlay
from progressives.rules.estimates import moves_with_sales
from progressives.rules.money import must_go
from progressives.selectors.stakes import occasion_of

BLANK = "$________"


@dataclass(frozen=True)
class SheetPot:
    name: str
    prize: str
    how_won: str


@dataclass(frozen=True)
class SheetPart:
    pattern: str
    prizes: list[str]


@dataclass(frozen=True)
class SheetGame:
    game: Game
    boxes: list[int | None]
    marks: list[str]
    counts: set[int]  # The calls at which the caller must ask for jackpot winners.
    lucky_pots: list[SheetPot]
    parts: list[SheetPart]
    linked: str  # How a linked game is played.


def sheet_pots(board: Board) -> list[SheetPot]:
    """Return the pots that can still be won."""
    return [_sheet_pot(board, pot) for pot in _pots_to_win(board).values()]


def sheet_games(board: Board) -> list[SheetGame]:
    """Return the games that are not over."""
    pots = _pots_to_win(board)
    unfinished = (game for game in board.games if game.status in Game.UNFINISHED)
    return [_sheet_game(board, game, pots) for game in unfinished]


def _pots_to_win(board: Board) -> dict[str, LivePot]:
    return {
        pot.code: pot
        for pot in board.pots()
        if pot.status != "played" and (pot.status != "won" or pot.wins_again)
    }


def _sheet_game(board: Board, game: Game, pots: dict[str, LivePot]) -> SheetGame:
    parts = zip(board.parts[game.id], board.bill(game).parts, strict=True)
    open_parts = [(part, shown) for part, shown in parts if not shown.closed]
    jackpots = [pots[part.pot] for part, _ in open_parts if part.pot in pots]
    tiers = {call for part, _ in open_parts for call in part.locked_plan.stops}
    calls = game.record.calls
    link = link_plans().get(game.link) if game.link else None
    if link and link.pot_bp:
        tiers.add(link.pot_count)
    return SheetGame(
        game=game,
        boxes=[
            *calls,
            *[None] * (len(BALLS) - len(calls) if game.calling.is_plain else len(game.to_come)),
        ],
        marks=game.calling.terms(calls),
        counts={pot.count for pot in jackpots if pot.count and not pot.must_go} | tiers,
        lucky_pots=[_sheet_pot(board, pots[code]) for code in game.lucky_pots if code in pots],
        parts=[
            SheetPart(part.pattern, _prizes(board, game, part, shown, pots) + _alone(part, link))
            for part, shown in open_parts
        ],
        linked=_linked(link, board.parts[game.id][0]) if link else "",
    )


def _linked(link: LinkPlan, part: Part) -> str:
    return " ".join(
        [
            f"It is played with the link “{link.name}”.",
            *link.sentences(),
            part.prize_plan.example(),
            "If the system is down before its first ball, do not play it: refund its paper. "
            "After that, finish it with your own blower, from the last ball that was shown here.",
        ]
    )


def _alone(part: Part, link: LinkPlan | None) -> list[str]:
    """Word what a hall that is cut off adds to its in-hall prize."""
    prize = part.prize_plan
    if link is None or not isinstance(prize, LinkedPrize):
        return []
    main = f"{rate_words(prize.main_bp)} of those sales"
    pot = f"if the link had not passed call {link.pot_count}: also {rate_words(prize.pot_bp)}"
    if link.is_host:
        main, pot = "that prize as announced", f"within {link.pot_count} calls: also the pot"
    lines = [f"Alone, if no hall had won the main prize: also {main} = {BLANK}"]
    return [*lines, f"And then, {pot} = {BLANK}"] if prize.pot_bp else lines


def _prizes(
    board: Board, game: Game, part: Part, shown: LivePart, pots: dict[str, LivePot]
) -> list[str]:
    if part.carry_on == Part.CarryOn.SECOND:
        return [*shown.marks, f"{shown.prize_terms}: {spoken_dollars(shown.prize_cents)}"]
    own = _own_prize(board, game, part, shown)
    lines = [] if part.carry_on == Part.CarryOn.POT else [own]
    if pot := pots.get(part.pot):
        jackpot = _sheet_pot(board, pot)
        beside = "Also" if pot.pays_both else "Consolation"
        lines = [f"Jackpot, {jackpot.how_won}: {jackpot.prize}", f"{beside}: {own}"]
        if pot.early_cents:
            lines.append(f"A bingo before that call: {spoken_dollars(pot.early_cents)}")
    if part.prize_plan.needs_draw and not game.super_ball:
        lines.append("The Super Ball: ______")
    alone = board.session.rules.bonus_needs_sole_winner
    for bonus in game.bonus_plans:
        undrawn = " Drawn: ______" if len(game.gold_balls) < bonus.gold_balls else ""
        lines.append(bonus.words(game.gold_balls, sole_winner_only=alone) + undrawn)
    lines += [plan.brief(game.kings_ball) for plan in game.side_prize_plans]
    for lucky in (pots[code] for code in game.lucky_pots if code in pots):
        plan = board.plays[lucky.code].plan
        if not part.is_must_go_part_of(lucky.code):
            continue
        if lucky.must_go and lucky.status != "won":
            lines.append(f"The {lucky.name} MUST GO on this part, unless it has been won")
        elif lucky.estimate and plan.cap_cents and _goes_if_capped(board.plays[lucky.code]):
            cap = spoken_dollars(plan.cap_cents)
            lines.append(f"At {cap} or more, the {lucky.name} MUST GO on this part")
    skipped = (pots[code].name for code in part.skips_pots if code in pots)
    return lines + shown.marks + [f"Not for the {name}" for name in skipped]


def _goes_if_capped(play: PotPlay) -> bool:
    capped = replace(play.pot.state, balance_cents=play.plan.cap_cents or 0)
    return must_go(play.plan, capped, occasion_of(play))


def _own_prize(board: Board, game: Game, part: Part, shown: LivePart) -> str:
    if shown.prize_words:
        return f"{shown.prize_words} = {BLANK}"
    if shown.estimate:
        return f"{part.prize_plan.words(_sales_of(board, game.products))} = {BLANK}"
    return part.prize_plan.announced(shown.prize_cents)


def _sales_of(board: Board, products: list[str]) -> str:
    names = [board.product_names.get(code, code) for code in products]
    return f"{' and '.join(names)} sales"


def _sheet_pot(board: Board, pot: LivePot) -> SheetPot:
    play = board.plays[pot.code]
    return SheetPot(pot.name, _pot_prize(board, pot, play), _how_won(pot, play))


def _pot_prize(board: Board, pot: LivePot, play: PotPlay) -> str:
    plan, state = play.plan, play.pot.state
    if not pot.estimate:
        return spoken_dollars(pot.prize_cents)
    if not moves_with_sales(plan, state):
        return f"{spoken_dollars(pot.prize_cents)} so far = {BLANK}"
    sales = _sales_of(board, plan.products)
    rule = f"{rate_words(plan.growing.taken_from_sales_bp)} of {sales}"
    if state.balance_cents:
        rule = f"{spoken_dollars(state.balance_cents)} plus {rule}"
    if plan.minimum_cents > state.balance_cents:
        rule += f", at least {spoken_dollars(plan.minimum_cents)}"
    if most := plan.cap.most_paid_cents:
        rule += f", at most {spoken_dollars(most)}"
    return f"{rule} = {BLANK}"


def _how_won(pot: LivePot, play: PotPlay) -> str:
    indicator = label(pot.indicator) if pot.indicator else "______"
    return play.plan.winning.on_sheet(count=pot.count, must_go=pot.must_go, indicator=indicator)
