"""These rules say what a part asks of a player, beyond its pattern."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.money import rate_words, spoken_dollars
from games.rules.patterns import CENTRE, squares
from games.rules.record import Calling

WILDS_IN_A_COLUMN = 2


def second_bingo_prize(cents: int, share_bp: int) -> str:
    least = spoken_dollars(cents)
    return f"{rate_words(share_bp)} of sales, at least {least}" if share_bp else least


def part_terms(faces: int, second_bingo_cents: int, second_bingo_bp: int = 0) -> list[str]:
    """Word what is unusual about a part, as a program prints it."""
    terms = [f"On {faces} of one player's faces"] if faces > 1 else []
    if second_bingo_cents:
        terms.append(f"Second bingo {second_bingo_prize(second_bingo_cents, second_bingo_bp)}")
    return terms


def by_column(way: int) -> list[int]:
    """Count the numbers that a way needs under each letter."""
    columns = [square % 5 for square in squares(way) if square != CENTRE]
    return [columns.count(column) for column in range(5)]


def playable_ways(ways: Iterable[int], calling: Calling) -> list[int]:
    """Return the ways that need no number from a column that is not called."""
    unused = [column for column in range(5) if not calling.uses(15 * column + 1)]
    return [way for way in ways if not any(by_column(way)[column] for column in unused)]


def ways_in_play(ways: Sequence[int], calling: Calling) -> list[int]:
    """Return the ways that a game shows. Free numbers can cover one even in an unused column."""
    return list(ways) if calling.freed else playable_ways(ways, calling) or list(ways)


def fewest_calls(ways: Iterable[int], calling: Calling) -> int:
    """Return a number of calls below which no face can have the pattern."""
    free = calling.freed.most_in_a_column if calling.freed else 0
    if calling.wilds_free and calling.wild_ball:
        free += WILDS_IN_A_COLUMN
    needs = (by_column(way) for way in playable_ways(ways, calling))
    return min((sum(max(each - free, 0) for each in way) for way in needs), default=0)


def most_calls(calling: Calling) -> int:
    """Return the number of calls that the game is sure to have in it, on any date."""
    if calling.is_plain:
        return len(calling.to_come(()))
    dated = [replace(calling, day=day) for day in range(1, 11)]
    # Only the first ball and the wild one change that, so the draw is started at several places.
    return min(
        len(each.record([*balls[start:], *balls[:start]]).calls)
        for each in dated
        if (balls := each.to_come(()))
        for start in range(min(len(balls), 15))
    )
