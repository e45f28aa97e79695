"""These helpers word balls, prizes, pots and winners as they are said aloud."""

from itertools import groupby
from operator import attrgetter

from core.money import spoken_dollars
from core.words import listed
from floor.console.shapes import Situation
from floor.live.shapes import GameBill, LiveGame, LivePart, LivePot, LiveResult
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING
from verification.claims.shapes import Share

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def counted(number: int, thing: str) -> str:
    word = _NUMBERS[number] if number < len(_NUMBERS) else number
    return f"{word} {thing}{'' if number == 1 else 's'}"


def nth_ball(place: int) -> str:
    return f"The {_ORDINALS[place - 1]} ball" if place <= len(_ORDINALS) else f"Ball {place}"


def on_paper(game: GameBill) -> str:
    return f"{game.name}, on the {game.colour} paper" if game.colour else game.name


def pot_named(situation: Situation, code: str) -> LivePot:
    return next(pot for pot in situation.pots if pot.code == code)


def lucky_pots_to_win(
    situation: Situation, game: GameBill, part: LivePart | None = None
) -> list[LivePot]:
    codes = set(game.lucky_pots).difference(part.skips_pots if part else ())
    to_win = (pot for pot in situation.pots if pot.status != "won" or pot.wins_again)
    return [pot for pot in to_win if pot.code in codes]


def part_in_hand(game: LiveGame) -> LivePart:
    return next((part for part in game.parts if part.id == game.part_id), game.parts[-1])


def own_prize(part: LivePart) -> str:
    return part.merchandise or part.prize_words or spoken_dollars(part.prize_cents)


def part_words(situation: Situation, game: LiveGame, part: LivePart) -> list[str]:
    """Return the words for what is being played for now."""
    if part.carry_on == "second":
        prize = spoken_dollars(part.prize_cents)
        return [f"Keep your cards: we play on for a second bingo, {prize}, for the other faces."]
    marks = [] if part.carry_on else [f"{mark}." for mark in part.marks]
    return [*_played_for(situation, game, part), *marks]


def _played_for(situation: Situation, game: LiveGame, part: LivePart) -> list[str]:
    prize = own_prize(part)
    if part.carry_on == "consolation" and part.prize_words:
        return [f"Keep your cards: the other faces play on for the consolation, {prize}."]
    if part.carry_on == "consolation":
        return [f"Keep your cards: we play on for the {prize} consolation, for the other faces."]
    lucky = [pot for pot in lucky_pots_to_win(situation, game, part) if pot.status != "won"]
    if part.carry_on == "pot":
        names = listed(
            [pot.name for pot in lucky if pot.must_go and pot.code not in part.spares_pots]
        )
        return [f"No winner had a ticket, so we play on for the {names}: ticket holders only."]
    words = [f"We are playing {part.pattern} for {prize}."]
    if part.pot:
        words = [_count_words(pot_named(situation, part.pot), part, prize, len(game.calls))]
    return words + [
        f"The {pot.name} MUST GO on this part: {spoken_dollars(pot.prize_cents)}, to the winners"
        f"{'' if pot.no_ticket else ' who hold a ticket'}."
        for pot in lucky
        if part.must_go and pot.must_go and pot.code not in part.spares_pots
    ]


def _count_words(pot: LivePot, part: LivePart, prize: str, calls: int) -> str:
    playing, jackpot = f"We are playing {part.pattern}", spoken_dollars(pot.prize_cents)
    if pot.must_go:
        return f"{playing}, and the {jackpot} jackpot MUST GO, however many calls it takes."
    if calls > (pot.count or 0):
        return f"{playing} for {prize}."
    wording = WAYS_OF_WINNING[pot.won_by].worded(last_number=pot.last_number)
    when = wording.spoken.format(count=pot.count)
    if pot.pays_both:
        return f"{playing} for {prize}, plus the {jackpot} jackpot {when}."
    early = f" Any sooner pays {spoken_dollars(pot.early_cents)}." if pot.early_cents else ""
    return f"{playing} for the {jackpot} jackpot {when}, or else for {prize}.{early}"


def _each_words(share: Share) -> str:
    each = f"{spoken_dollars(share.each_cents)}{' each' if share.winners > 1 else ''}"
    return f"{counted(share.winners, 'winner')}, {each}"


def _prize_words(levels: list[Share], *, alone: bool) -> str:
    """Word one prize. `levels` has a share for each amount that its winners' pay levels give."""
    share, winners = levels[0], "; ".join(map(_each_words, levels))
    if share.goods:
        cash = f", or {spoken_dollars(share.prize_cents)}" if share.prize_cents else ""
        return f"One winner: {share.name}{cash}."
    if share.pot:
        return f"The {share.name} is won: {winners}."
    return f"{winners.capitalize()}." if alone else f"{share.name}: {winners}."


def won_words(result: LiveResult) -> list[str]:
    prizes = [list(levels) for _, levels in groupby(result.shares, attrgetter("name", "pot"))]
    return [_prize_words(levels, alone=len(prizes) == 1) for levels in prizes]


def result_words(result: LiveResult | None) -> list[str]:
    return [f"{result.pattern} is closed.", *won_words(result)] if result else []
