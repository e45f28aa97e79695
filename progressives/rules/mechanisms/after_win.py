"""These are the things that can happen to a part's own prize when its pot is won."""

from typing import ClassVar

from core.kinds import Kinds
from progressives.rules.mechanisms.base import Mechanism


class AfterWin(Mechanism):
    # Unless both are paid, the part's own prize is a consolation.
    pays_both: ClassVar[bool] = False
    plays_on: ClassVar[bool] = False
    seeds_next_pot: ClassVar[bool] = False
    sentence: ClassVar[str]


AFTER_WINS: Kinds[AfterWin] = Kinds()


@AFTER_WINS.add
class PaysBoth(AfterWin):
    key = "pay_both"
    title = "Is paid as well"
    meaning = "The jackpot's winners get both."
    pays_both = True
    sentence = "The part's own prize is paid as well, whether or not the pot is won."


@AFTER_WINS.add
class PaysPotOnly(AfterWin):
    key = "pot_only"
    title = "Is not paid"
    meaning = "It is only a consolation."
    sentence = "A bingo that misses the pot wins the consolation. A jackpot pays no consolation."


@AFTER_WINS.add
class PlaysOn(AfterWin):
    key = "carry_on"
    title = "Is played for next"
    meaning = "Play goes on, without the winning faces."
    plays_on = True
    sentence = (
        "A bingo that misses the pot wins the consolation. After a jackpot, play goes on "
        "for the consolation, without the winning faces."
    )


@AFTER_WINS.add
class SeedsNextPot(AfterWin):
    key = "seed_next"
    title = "Starts the next pot"
    meaning = "The next build does not begin from nothing."
    seeds_next_pot = True
    sentence = (
        "A bingo that misses the pot wins the consolation. After a jackpot, the "
        "consolation is not played: it starts the next pot."
    )
