"""These are the ways of winning a pot. Each says which valid bingos win, and why others miss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from core.kinds import Kinds
from core.money import spoken_dollars
from progressives.rules.mechanisms.base import Mechanism


@dataclass(frozen=True)
class Ruling:
    outcome: Literal["wins", "early", "needs_ticket", "misses"]
    reason: str


@dataclass(frozen=True)
class Wording:
    """These are a pot's terms as each place gives them. `{count}` stands for its count."""

    posted: str  # The monitors, the players' devices and the list of pots show this.
    console: str = ""
    spoken: str = ""  # The caller says this.
    sheet: str = ""  # The ball sheets print this.
    guide: str = ""
    deciding_call: str = ""  # The caller says that the count's call is "the last" for the pot.

    def on_last_number(self) -> "Wording":
        """Return these terms for a pot that needs the last number called."""
        return replace(
            self,
            posted=f"{self.posted}, on the last number",
            console=self.console and f"{self.console}, last number",
            spoken=f"{self.spoken}, on the last number called",
            sheet=f"{self.sheet}, on the last number called",
            guide=f"{self.guide}, claimed at once",
        )


class Winning(Mechanism):
    # A lucky-number pot is played on games, and a counted pot on a part. Others are on neither.
    lucky: ClassVar[bool] = False
    counted: ClassVar[bool] = False
    # Only a face that completes on the count itself wins, so an earlier bingo can have a prize.
    exact: ClassVar[bool] = False
    wording: ClassVar[Wording]
    must_go_words: ClassVar[str]

    @classmethod
    def worded(cls, *, last_number: bool) -> Wording:
        # A win on the count itself is always on the last number, so that goes without saying.
        return cls.wording.on_last_number() if last_number and not cls.exact else cls.wording

    def slept(self, *, completed_on: int, claimed_on: int) -> Ruling | None:
        """Return the ruling on a bingo that lacks the last number, if the pot needs that."""
        if not self.plan.last_number or completed_on == claimed_on:
            return None
        late = f"Complete on call {completed_on}, but claimed on call {claimed_on}."
        return Ruling("misses", f"{late} It needs the last number called.")

    def rule_on_count(
        self, *, count: int, must_go: bool, completed_on: int, claimed_on: int
    ) -> Ruling:
        """Rule on a bingo in a part that carries the pot."""
        return Ruling("misses", "It is not won by a count.")

    def lucky_call(self, indicator: int | None, calls: Sequence[int]) -> int | None:
        """Return the place in the record of this game's lucky number, once it has been called."""
        return None

    def rule_on_luck(
        self,
        *,
        lucky: int | None,
        must_go: bool,
        completed_on: int,
        claimed_on: int,
        has_ticket: bool,
    ) -> Ruling:
        """Rule on a bingo in a game that carries the pot. `must_go` is for this part alone."""
        return Ruling("misses", "It is not won on a lucky number.")

    def faults(self) -> Iterator[str]:
        plan = self.plan
        if plan.wins_again and not (self.lucky and plan.minimum_cents):
            yield "Only a lucky-number pot with a minimum can be won twice a session."
        if plan.early_cents is not None and not self.exact:
            yield "Only a pot won exactly on its count has a prize for an early bingo."
        if plan.capped_consolation and not self.counted:
            yield "Only a pot that is won by a count has a consolation."

    def sentences(self, product: str) -> list[str]:
        """Give the rule for the pot's summary. `product` is the name of its ticket."""
        raise NotImplementedError

    def on_sheet(self, *, count: int | None, must_go: bool, indicator: str) -> str:
        """Give the terms for a ball sheet. `indicator` is the ball, or a blank to write it in."""
        raise NotImplementedError


class ByCount(Winning):
    """A claim after the count always misses, and a MUST GO is won on any call."""

    settings: ClassVar[tuple[str, ...]] = (
        "base_count", "count_moves", "after_win", "capped_consolation", "play_offs", "places.parts"
    )  # fmt: skip
    counted = True
    must_go_words = "on any call"
    winning_bingo: ClassVar[str]

    def rule_on_count(
        self, *, count: int, must_go: bool, completed_on: int, claimed_on: int
    ) -> Ruling:
        if must_go:
            return Ruling("wins", "It must go tonight.")
        if claimed_on <= count:
            calls = {"completed_on": completed_on, "claimed_on": claimed_on}
            ruling = self.rule_in_time(count=count, **calls)
            return (self.slept(**calls) or ruling) if ruling.outcome == "wins" else ruling
        would_have_won = completed_on == count if self.exact else completed_on <= count
        done = f"Complete on call {completed_on}, but claimed" if would_have_won else "Claimed"
        return Ruling("misses", f"{done} on call {claimed_on}. The count is {count}.")

    def rule_in_time(self, *, count: int, completed_on: int, claimed_on: int) -> Ruling:
        """Rule on a bingo that was claimed on or before the count."""
        raise NotImplementedError

    def sentences(self, product: str) -> list[str]:
        bingo = self.winning_bingo.format(count=self.plan.base_count)
        return [f"It is won by {bingo}{', to begin with' if self.plan.counting.moves else ''}."]

    def on_sheet(self, *, count: int | None, must_go: bool, indicator: str) -> str:
        if must_go:
            return f"MUST GO {self.must_go_words}"
        return self.plan.wording.sheet.format(count=count)


WAYS_OF_WINNING: Kinds[Winning] = Kinds()


@WAYS_OF_WINNING.add
class WithinCount(ByCount):
    key = "within_count"
    title = "Within a count"
    meaning = "A bingo claimed on or before a set call."
    settings = (*ByCount.settings, "last_number")
    winning_bingo = "a bingo claimed within {count} calls"
    wording = Wording(
        posted="in {count} calls",
        console="Within {count}",
        spoken="in {count} calls or fewer",
        sheet="in {count} calls",
        guide="within {count} calls",
        deciding_call="the last",
    )

    def rule_in_time(self, *, count: int, completed_on: int, claimed_on: int) -> Ruling:
        return Ruling("wins", f"Claimed on call {claimed_on}, within {count}.")


@WAYS_OF_WINNING.add
class OnCount(ByCount):
    key = "on_count"
    title = "Exactly on a count"
    meaning = "A bingo on one designated call, and on no other."
    settings = (*ByCount.settings, "early_cents")
    exact = True
    winning_bingo = "a bingo made and claimed exactly on call {count}"
    wording = Wording(
        posted="on call {count}",
        console="On call {count}",
        spoken="on call {count} exactly",
        sheet="on call {count} exactly",
        guide="on call {count}",
        deciding_call="the only one",
    )

    def rule_in_time(self, *, count: int, completed_on: int, claimed_on: int) -> Ruling:
        if claimed_on < count:
            reason = f"Claimed on call {claimed_on}, before call {count}."
            return Ruling("misses" if self.plan.early_cents is None else "early", reason)
        if completed_on < count:
            return Ruling("misses", f"Complete on call {completed_on}, not on call {count}.")
        return Ruling("wins", f"Complete and claimed on call {count}.")

    def sentences(self, product: str) -> list[str]:
        if self.plan.early_cents is None:
            return super().sentences(product)
        early = spoken_dollars(self.plan.early_cents)
        return [
            *super().sentences(product),
            f"A bingo before that call wins {early}, in place of the part's own prize.",
        ]


@WAYS_OF_WINNING.add
class LuckyNumber(Winning):
    key = "lucky_number"
    title = "On a lucky number"
    meaning = "A bingo on a number drawn for the session."
    settings = (
        "lucky_call", "wins_again", "last_number", "needs_ticket", "play_offs",
        "must_go_without_ticket", "places.games",
    )  # fmt: skip
    lucky = True
    must_go_words = "on the MUST GO part, with no indicator"
    wording = Wording(posted="on a lucky number")

    @property
    def _follows_indicator(self) -> bool:
        return self.plan.lucky_call == "after_indicator"

    def lucky_call(self, indicator: int | None, calls: Sequence[int]) -> int | None:
        if indicator not in calls:
            return None
        place = calls.index(indicator) + 1 + self._follows_indicator
        return place if place <= len(calls) else None

    def rule_on_luck(
        self,
        *,
        lucky: int | None,
        must_go: bool,
        completed_on: int,
        claimed_on: int,
        has_ticket: bool,
    ) -> Ruling:
        number = f"the {self.plan.name} number"
        if not must_go and lucky is None:
            return Ruling("misses", f"There is no {self.plan.name} number yet in this game.")
        if not must_go and completed_on != lucky:
            return Ruling("misses", f"Complete on call {completed_on}; {number} was call {lucky}.")
        if not must_go and (late := self.slept(completed_on=completed_on, claimed_on=claimed_on)):
            return late
        why = "It must go on this part." if must_go else f"Complete on {number}."
        if self.plan.ticket and not has_ticket:
            needs = "It needs a receipt with a ticket and a regular book."
            return Ruling("needs_ticket", f"{why} {needs}")
        return Ruling("wins", why)

    def faults(self) -> Iterator[str]:
        if not self.plan.after.pays_both:
            yield "A lucky-number pot is always paid beside the part's own prize."
        if self.plan.counting.moves:
            yield "A lucky-number pot has no count to raise."
        yield from super().faults()

    def sentences(self, product: str) -> list[str]:
        number = "the call that follows it" if self._follows_indicator else "that ball"
        return [
            f"An indicator ball is drawn once a session. In each of the pot's games, {number} is "
            "the lucky number, and a bingo completed on the lucky number wins the pot.",
            f"A winner needs a {product} and a regular book."
            if self.plan.ticket
            else "No ticket is needed.",
            f"A later win in the same session takes {spoken_dollars(self.plan.minimum_cents)}."
            if self.plan.wins_again
            else "It is won at most once a session.",
        ]

    def on_sheet(self, *, count: int | None, must_go: bool, indicator: str) -> str:
        after = "the call after " if self._follows_indicator else ""
        at_once = ", and claimed at once" if self.plan.last_number else ""
        return f"complete on {after}the indicator, {indicator}{at_once}"


@WAYS_OF_WINNING.add
class OnNoGame(Winning):
    """No session plays for such a pot. Whatever holds the draw feeds it and pays it."""

    key = "draw"
    title = "In a draw"
    meaning = "On a ticket or in a raffle, and on no bingo game."
    must_go_words = "in the draw"
    wording = Wording(posted="in a draw")

    def faults(self) -> Iterator[str]:
        plan = self.plan
        if plan.growing.follows_sales or plan.growing.unwon_cents:
            yield "A pot on no bingo game cannot grow with a session's games. Choose another way."
        if plan.counting.moves or plan.last_number or not plan.after.pays_both:
            yield "A pot on no bingo game has no count, last number or consolation."
        if plan.can_be_must_go and not self.of_side_game:
            yield "Only a pot on a bingo game can be a MUST GO."
        yield from super().faults()

    def sentences(self, product: str) -> list[str]:
        return ["It is won in a draw, and on no bingo game."]
