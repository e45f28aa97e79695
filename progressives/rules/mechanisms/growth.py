"""These are the ways in which a pot grows."""

from collections.abc import Iterator
from typing import ClassVar

from core.kinds import Kinds
from core.money import rate_words, share_of, spoken_dollars
from progressives.rules.mechanisms.base import Mechanism


class Growth(Mechanism):
    grows: ClassVar[bool] = True
    follows_sales: ClassVar[bool] = False
    # Such a pot is the money of one game's players, so no break-open deal may feed it or win it.
    is_one_games_own: ClassVar[bool] = False
    # This is the game whose win bears an adjustment of the pot.
    game: ClassVar[str] = "bingo"

    @property
    def taken_from_sales_bp(self) -> int:
        """Return the share of its product's sales that the pot takes."""
        return 0

    def share_from(self, sales_cents: int) -> int:
        """Return what a session's sales add. It is part of that session's prize."""
        return 0

    @property
    def unwon_cents(self) -> int:
        """Return what is added after a session in which nobody wins the pot."""
        return 0

    @property
    def it_grows(self) -> str:
        start = self.plan.start_cents
        return f"It starts at {spoken_dollars(start)} and grows" if start else "It grows"

    def sentence(self, product: str) -> str:
        """Give the rule for the pot's summary. `product` names the products that feed it."""
        raise NotImplementedError


GROWTHS: Kinds[Growth] = Kinds()


@GROWTHS.add
class ShareOfSales(Growth):
    key = "share"
    title = "With sales"
    meaning = "A percentage of what one or more products take."
    settings = ("share_bp", "more_products")
    follows_sales = True

    @property
    def taken_from_sales_bp(self) -> int:
        return self.plan.share_bp

    def share_from(self, sales_cents: int) -> int:
        return share_of(max(sales_cents, 0), self.plan.share_bp)

    def faults(self) -> Iterator[str]:
        if not (self.plan.product and self.plan.share_bp):
            yield "A pot that grows with sales needs a product and a percentage."

    def sentence(self, product: str) -> str:
        plan = self.plan
        share = f"{rate_words(plan.share_bp)} of {product} sales"
        return f"{self.it_grows} by {share}, including those of the session being played."


@GROWTHS.add
class StepEachSession(Growth):
    key = "step"
    title = "By a step"
    meaning = "The same amount after each session that it is not won."
    settings = ("step_cents",)

    @property
    def unwon_cents(self) -> int:
        return self.plan.step_cents

    def faults(self) -> Iterator[str]:
        if not self.plan.step_cents:
            yield "Say how much the pot grows each session."

    def sentence(self, product: str) -> str:
        start, step = spoken_dollars(self.plan.start_cents), spoken_dollars(self.plan.step_cents)
        return f"It starts at {start}, and grows by {step} after each session that it is not won."


@GROWTHS.add
class StepEachDeal(Growth):
    key = "deals"
    title = "With break-opens"
    meaning = "A step from each deal that sells out. Its ticket type says how much."
    game = "break_opens"

    def sentence(self, product: str) -> str:
        return f"{self.it_grows} each time that one of its break-open deals sells out."


@GROWTHS.add
class WithRaffle(Growth):
    key = "raffle"
    title = "With Catch the Ace"
    meaning = "A share of the raffle's sales. The raffle says how much."
    is_one_games_own = True
    game = "raffles"

    def faults(self) -> Iterator[str]:
        if self.plan.on_bingo:
            yield "The pot of Catch the Ace is won in a draw, and on no bingo game."

    def sentence(self, product: str) -> str:
        return f"{self.it_grows} by a share of its raffle's sales at each draw."


@GROWTHS.add
class NoGrowth(Growth):
    key = "none"
    title = "It is fixed"
    meaning = "The same prize every time."
    grows = False

    def sentence(self, product: str) -> str:
        cents = max(self.plan.start_cents, self.plan.minimum_cents)
        return f"It is a fixed prize of {spoken_dollars(cents)}."
