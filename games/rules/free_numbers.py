"""These classes are the ways in which a game covers numbers without calling them."""

from collections.abc import Sequence
from typing import ClassVar

from core.kinds import Kinds

BALLS = range(1, 76)


def ending_in(digit: int) -> list[int]:
    return [ball for ball in BALLS if ball % 10 == digit]


def _like(number: int) -> list[int]:
    """Return the odd numbers for an odd one, and the even numbers for an even one."""
    return [ball for ball in BALLS if ball % 2 == number % 2]


def _parity_is_free(number: int) -> str:
    return f"{'Odd' if number % 2 else 'Even'} numbers are free"


class FreeNumbers:
    """A kind says which numbers are free, given the day of the month and the calls so far."""

    key: ClassVar[str]
    title: ClassVar[str]  # As a program prints it, whatever the date.
    decided_on: ClassVar[int] = 0  # The call that covers them. 0 is before the first ball.
    most_in_a_column: ClassVar[int] = 8

    def __init__(self, day: int) -> None:
        self.day = day

    def numbers(self, calls: Sequence[int]) -> list[int]:
        raise NotImplementedError

    def words(self, calls: Sequence[int]) -> str:
        """Say which numbers are free, as exactly as is known by now."""
        return self.title


FREE_NUMBERS = Kinds[FreeNumbers]()


@FREE_NUMBERS.add
class Odd(FreeNumbers):
    key = "odd"
    title = "Odd numbers are free"

    def numbers(self, calls: Sequence[int]) -> list[int]:
        return _like(1)


@FREE_NUMBERS.add
class Even(FreeNumbers):
    key = "even"
    title = "Even numbers are free"

    def numbers(self, calls: Sequence[int]) -> list[int]:
        return _like(2)


@FREE_NUMBERS.add
class LikeTheDate(FreeNumbers):
    key = "date_parity"
    title = "Odd numbers are free on an odd date, and even on an even"

    def numbers(self, calls: Sequence[int]) -> list[int]:
        return _like(self.day)

    def words(self, calls: Sequence[int]) -> str:
        return _parity_is_free(self.day)


@FREE_NUMBERS.add
class LikeTheFirstBall(FreeNumbers):
    key = "first_ball_parity"
    title = "The first ball makes the odd or the even numbers free"
    decided_on = 1

    def numbers(self, calls: Sequence[int]) -> list[int]:
        return [ball for ball in _like(calls[0]) if ball != calls[0]] if calls else []

    def words(self, calls: Sequence[int]) -> str:
        return _parity_is_free(calls[0]) if calls else self.title


@FREE_NUMBERS.add
class DatesLastDigit(FreeNumbers):
    key = "date_digit"
    title = "Numbers that end in the date's last digit are free"
    most_in_a_column = 2

    def numbers(self, calls: Sequence[int]) -> list[int]:
        return ending_in(self.day % 10)

    def words(self, calls: Sequence[int]) -> str:
        return f"Numbers that end in {self.day % 10} are free"
