"""These kinds of prize are known as their game starts."""

from typing import Self

from pydantic import Field

from core.money import rate_words, share_of, spoken_dollars
from core.shapes import Cents
from games.prizes.base import PRIZE_KINDS, PrizePlan

EXAMPLE_SALES_CENTS = 1_000_00


class LimitedPrize(PrizePlan):
    """The amount is worked out, and then kept between `amount_cents` and `most_cents`."""

    most_cents: Cents | None = Field(None, description="For a share or a Super Ball, the most.")

    def within_limits(self, cents: int) -> int:
        return max(self.amount_cents, min(cents, self.most_cents or cents))

    def at_least(self, cents: int) -> Self:
        most = max(self.most_cents, cents) if self.most_cents else None
        return super().at_least(cents).model_copy(update={"most_cents": most})

    def unfinished(self, of: str) -> str:
        if self.most_cents and self.most_cents < self.amount_cents:
            return f"The most of {of} is below its least."
        return super().unfinished(of)

    def amounts(self) -> dict[str, int]:
        return super().amounts() | {" at most": self.most_cents or 0}

    def limits(self) -> str:
        """Give the words that follow the rule, such as ", at least $50"."""
        named = {"least": self.amount_cents, "most": self.most_cents}
        return "".join(
            f", at {end} {spoken_dollars(cents)}" for end, cents in named.items() if cents
        )


@PRIZE_KINDS.add
class FixedPrize(PrizePlan):
    """The same amount is paid every time."""

    key = "fixed"

    @property
    def is_nothing(self) -> bool:
        return not self.amount_cents

    def as_consolation(self) -> tuple[int | None, int | None]:
        return self.amount_cents, None

    def words(self, sales: str = "its sales") -> str:
        return "No prize" if self.is_nothing else self.brief()

    def brief(self) -> str:
        return spoken_dollars(self.amount_cents)


@PRIZE_KINDS.add
class SharePrize(LimitedPrize):
    """A share of the game's sales is paid."""

    key = "share"
    follows_sales = True

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        return self.within_limits(share_of(sales_cents, self.share_bp))

    @property
    def taken_from_sales_bp(self) -> int:
        return self.share_bp

    def as_consolation(self) -> tuple[int | None, int | None]:
        return self.amount_cents or None, self.share_bp

    def unfinished(self, of: str) -> str:
        if not self.share_bp:
            return f"Give the share of sales that is {of}."
        return super().unfinished(of)

    def words(self, sales: str = "its sales") -> str:
        return f"{rate_words(self.share_bp)} of {sales}{self.limits()}"

    def example(self) -> str:
        cents = self.worth(sales_cents=EXAMPLE_SALES_CENTS, attendance=0)
        return f"Sales of {spoken_dollars(EXAMPLE_SALES_CENTS)} make it {spoken_dollars(cents)}."

    def brief(self) -> str:
        return f"{rate_words(self.share_bp)} of sales"


@PRIZE_KINDS.add
class AttendancePrize(PrizePlan):
    """The highest step that the attendance reaches is paid, or else `amount_cents`."""

    key = "attendance"
    follows_attendance = True

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        reached = [step for step in self.steps if step.from_players <= attendance]
        if not reached:
            return self.amount_cents
        return max(reached, key=lambda step: step.from_players).amount_cents

    def at_least(self, cents: int) -> Self:
        steps = tuple(
            step.model_copy(update={"amount_cents": max(step.amount_cents, cents)})
            for step in self.steps
        )
        return super().at_least(cents).model_copy(update={"steps": steps})

    @property
    def rises_at_players(self) -> list[int]:
        return [step.from_players for step in self.steps]

    def unfinished(self, of: str) -> str:
        if not self.steps:
            return f"Add the attendance at which {of} goes up."
        if len(set(self.rises_at_players)) < len(self.steps):
            return f"Two steps of {of} start at the same attendance."
        return super().unfinished(of)

    def amounts(self) -> dict[str, int]:
        steps = {f" from {step.from_players} players": step.amount_cents for step in self.steps}
        return super().amounts() | steps

    def words(self, sales: str = "its sales") -> str:
        steps = sorted(self.steps, key=lambda step: step.from_players)
        more = [f"{spoken_dollars(s.amount_cents)} with {s.from_players} players" for s in steps]
        return "; ".join([spoken_dollars(self.amount_cents), *more])

    def example(self) -> str:
        players = min(self.rises_at_players, default=1)
        fewer, enough = (self.worth(sales_cents=0, attendance=n) for n in (players - 1, players))
        return (
            f"With {players} players it is {spoken_dollars(enough)}, and with one fewer it is "
            f"{spoken_dollars(fewer)}."
        )

    def brief(self) -> str:
        return "by attendance"


@PRIZE_KINDS.add
class MerchandisePrize(PrizePlan):
    """Goods are won, or `amount_cents` in their place. Several winners share the cash."""

    key = "merchandise"
    is_goods = True

    def unfinished(self, of: str) -> str:
        return "" if self.merchandise else f"Say what {of} is."

    def words(self, sales: str = "its sales") -> str:
        return self.announced(self.amount_cents) + (" in cash" if self.amount_cents else "")

    def example(self) -> str:
        cash = spoken_dollars(self.amount_cents)
        return f"A sole winner may take the goods. Several winners share {cash}."

    def brief(self) -> str:
        return self.merchandise

    def announced(self, cents: int) -> str:
        return f"{self.merchandise}, or {spoken_dollars(cents)}" if cents else self.merchandise

    def terms(self, cents: int) -> str:
        return f"or {self.merchandise}" if cents else ""
