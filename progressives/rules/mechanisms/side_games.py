"""A side game's pot takes its share and its count from that game's house rules."""

from collections.abc import Iterator

from progressives.rules.mechanisms.growth import GROWTHS, Growth
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING, OnNoGame, Wording


@GROWTHS.add
class WithSideGame(Growth):
    key = "side_game"
    title = "With its side game"
    meaning = "The house rules give its share."
    is_one_games_own = True
    of_side_game = True

    def faults(self) -> Iterator[str]:
        if not self.plan.winning.of_side_game:
            yield "Only a side game's own pot grows with that game."

    def sentence(self, product: str) -> str:
        return "It grows by the share of each of its games' sales that the house rules give."


@WAYS_OF_WINNING.add
class InSideGame(OnNoGame):
    key = "side_game"
    title = "In its side game"
    meaning = "The house rules give its count."
    settings = ("play_offs",)
    of_side_game = True
    must_go_words = "on any call"
    wording = Wording(posted="in its own games")

    def faults(self) -> Iterator[str]:
        if not self.plan.growing.of_side_game:
            yield "A side game's pot grows with that game."
        yield from super().faults()

    def sentences(self, product: str) -> list[str]:
        return ["It is won by a bingo that was complete within the house rules' count."]
