"""A linked game's own prize is its in-hall prize. The `links` app adds the main prize and pot."""

from pydantic import Field

from core.money import rate_words, share_of, spoken_dollars
from core.shapes import Code, RateBp
from games.prizes.base import PRIZE_KINDS, PrizePlan

EXAMPLE_HERE_CENTS, EXAMPLE_ELSEWHERE_CENTS = 400_00, 600_00


@PRIZE_KINDS.add
class LinkedPrize(PrizePlan):
    """A share of this hall's sales is paid. Its three rates are copies of the link's."""

    key = "linked"
    follows_sales = True

    link: Code | None = Field(None, description="For a linked game, the code of its link.")
    main_bp: RateBp = Field(0, description="For a linked game. It is copied from the link.")
    pot_bp: RateBp = Field(0, description="For a linked game. It is copied from the link.")

    @property
    def link_code(self) -> str:
        return self.link or ""

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        return share_of(sales_cents, self.share_bp)

    def budgeted(self, *, sales_cents: int, attendance: int) -> int:
        """Count what the hall owes the link too, whichever hall's player wins it."""
        rates = (self.share_bp, self.main_bp, self.pot_bp)
        return sum(share_of(sales_cents, rate) for rate in rates)

    @property
    def taken_from_sales_bp(self) -> int:
        return self.share_bp + self.main_bp + self.pot_bp

    def unfinished(self, of: str) -> str:
        return super().unfinished(of) if self.link else f"Choose the link for {of}."

    def words(self, sales: str = "its sales") -> str:
        return f"{rate_words(self.share_bp)} of {sales} in this hall"

    def example(self) -> str:
        here, elsewhere = EXAMPLE_HERE_CENTS, EXAMPLE_ELSEWHERE_CENTS
        in_hall = self.worth(sales_cents=here, attendance=0)
        main, pot = (share_of(here + elsewhere, rate) for rate in (self.main_bp, self.pot_bp))
        grows = f", and the pot grows by {spoken_dollars(pot)}" if pot else ""
        return (
            f"With sales of {spoken_dollars(here)} here and {spoken_dollars(elsewhere)} in the "
            f"other halls, the main prize is {spoken_dollars(main)}{grows}. The first bingo here "
            f"wins {spoken_dollars(in_hall)}, or {spoken_dollars(in_hall + main)} if it alone is "
            "the first in any hall."
        )

    def brief(self) -> str:
        return f"linked, {rate_words(self.share_bp)} in this hall"
