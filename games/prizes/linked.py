"""A linked game's own prize is its in-hall prize. The `links` app adds the main prize and pot."""

from pydantic import Field

from core.money import rate_words, share_of, spoken_dollars
from core.shapes import Code
from games.prizes.at_start import EXAMPLE_SALES_CENTS
from games.prizes.base import PRIZE_KINDS, PrizePlan


@PRIZE_KINDS.add
class LinkedPrize(PrizePlan):
    """A share of this hall's sales is paid. `share_bp` is the link's, as the session opens."""

    key = "linked"
    follows_sales = True

    link: Code | None = Field(None, description="For a linked game, the code of its link.")

    @property
    def link_code(self) -> str:
        return self.link or ""

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        return share_of(sales_cents, self.share_bp)

    @property
    def taken_from_sales_bp(self) -> int:
        return self.share_bp

    def unfinished(self, of: str) -> str:
        return super().unfinished(of) if self.link else f"Choose the link for {of}."

    def words(self, sales: str = "its sales") -> str:
        return f"{rate_words(self.share_bp)} of {sales} in this hall, and the link's prizes"

    def example(self) -> str:
        cents = self.worth(sales_cents=EXAMPLE_SALES_CENTS, attendance=0)
        return (
            f"Sales here of {spoken_dollars(EXAMPLE_SALES_CENTS)} make the in-hall prize "
            f"{spoken_dollars(cents)}."
        )

    def brief(self) -> str:
        return f"linked, {rate_words(self.share_bp)} in this hall"
