"""Each way of sharing a month's proceeds is a class, which works out and words its own lines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from accounting.statements.rules.dividing import apportion, share_month
from core.money import WHOLE_BP, divide_half_up, dollars, rate_words, share_of
from ledger import accounts
from ledger.accounts import Heading

# What each heading added to the hall's result, so that a cost is negative.
Gains = Counter[Heading]

LINE_NAMES = {
    "bingo_win": "Bingo win",
    "marketing": "Marketing fund",
    "break_open_win": "Break-open win",
    "raffle_win": "Raffle win",
    "gaming_net": "Gaming net",
    "non_gaming": "Non-gaming revenue",
    "operator": "Paid to the operator",
    "hst": "HST",
    "fees": "Fees",
    "expenses": "Expenses",
    "proceeds": "Proceeds",
    "loss": "Loss, not carried forward",
    "unshared": "Kept by the hall",
    "charities": "For the charities",
}
NO_SESSIONS = "No session was worked"
SALES = (Heading.BINGO_SALES, Heading.BREAK_OPEN_SALES, Heading.RAFFLE_SALES)


class Worked(NamedTuple):
    """This is a line's amount, and the words that say how it was reached."""

    cents: int
    working: str


@dataclass(frozen=True)
class Month:
    """These are a month's figures. `sessions` has the number that each charity worked."""

    gains: Gains
    shortages_cents: int
    sessions: Sequence[int]

    @property
    def wins(self) -> dict[str, Worked]:
        """Return each game's win. Shortages are added back, as they come off the shares."""
        gains = self.gains
        other = gains[Heading.BINGO_OTHER] + gains[Heading.OVER_SHORT] + self.shortages_cents
        return {
            "bingo_win": _win(gains[Heading.BINGO_SALES], gains[Heading.BINGO_PRIZES], other),
            "break_open_win": _win(
                gains[Heading.BREAK_OPEN_SALES], gains[Heading.BREAK_OPEN_PRIZES]
            ),
            "raffle_win": _win(gains[Heading.RAFFLE_SALES], gains[Heading.RAFFLE_PRIZES]),
        }


@dataclass(frozen=True)
class Division:
    """This is how a month was shared. `owed` has, by ledger account, all but the charities."""

    lines: dict[str, Worked]
    shares_cents: list[int]
    owed: dict[str, int]


def _win(sales: int, prizes: int, other: int = 0) -> Worked:
    working = f"{dollars(sales)} of sales, less {dollars(-prizes)} of prizes and pots"
    if other:
        way = "plus" if other > 0 else "less"
        working += f", {way} {dollars(abs(other))} of rounding, errors and cash over or short"
    return Worked(sales + prizes + other, working)


@dataclass(frozen=True)
class ByPercentage:
    """The charities get one percentage of the proceeds. It is None until a manager sets it."""

    key: ClassVar[str] = "percentage"
    # The shortage of a session with no charity lowers the proceeds, until it is given one.
    charges_held_shares: ClassVar[bool] = False

    share_bp: int | None

    @property
    def is_set(self) -> bool:
        return self.share_bp is not None

    def words(self) -> str:
        if self.share_bp is None:
            return "No percentage is set for this month"
        return f"{rate_words(self.share_bp)} of the proceeds"

    def fees(self, gains: Gains, sessions: int) -> int:
        return 0

    def divide(self, month: Month) -> Division:
        gains, wins = month.gains, month.wins
        sharing = share_month(
            net_cents=gains.total(),
            shortages_cents=month.shortages_cents,
            share_bp=self.share_bp or 0,
            sessions=month.sessions,
        )
        expenses = -gains[Heading.EXPENSES] - gains[Heading.RUNNING_COSTS]
        lines = wins | {
            "gaming_net": Worked(sum(win.cents for win in wins.values()), "The three wins"),
            "non_gaming": Worked(gains[Heading.NON_GAMING], "Goods before tax, and other income"),
            "expenses": Worked(expenses, "The charities' expenses, and running costs"),
            "proceeds": Worked(
                sharing.proceeds_cents, "Gaming net and non-gaming revenue, less expenses"
            ),
            "charities": Worked(
                sharing.pool_cents, self.words() if any(month.sessions) else NO_SESSIONS
            ),
        }
        return Division(lines, sharing.shares_cents, {})


@dataclass(frozen=True)
class OntarioPooling:
    """The operator, the marketing fund and the fees are paid, and the charities get the rest."""

    key: ClassVar[str] = "ontario_pooling"
    charges_held_shares: ClassVar[bool] = True
    is_set: ClassVar[bool] = True

    marketing_bp: int
    operator_bp: int
    non_gaming_bp: int
    hst_bp: int
    session_fee_cents: int
    sales_fee_bp: int

    def words(self) -> str:
        return (
            f"Ontario pooling, with {rate_words(self.marketing_bp)} for marketing and "
            f"{rate_words(self.operator_bp)} for the operator"
        )

    def fees(self, gains: Gains, sessions: int) -> int:
        return sessions * self.session_fee_cents + share_of(_sales(gains), self.sales_fee_bp)

    def divide(self, month: Month) -> Division:
        gains, wins, sessions = month.gains, month.wins, sum(month.sessions)
        marketing = share_of(max(wins["bingo_win"].cents, 0), self.marketing_bp)
        net = sum(win.cents for win in wins.values()) - marketing
        non_gaming, expenses = gains[Heading.NON_GAMING], -gains[Heading.EXPENSES]
        # The line is rounded once, and not each of its two parts.
        operator = divide_half_up(
            net * self.operator_bp - non_gaming * self.non_gaming_bp, WHOLE_BP
        )
        hst, fees = share_of(max(operator, 0), self.hst_bp), self.fees(gains, sessions)
        left = net - operator - hst - fees - expenses
        lines = {
            "bingo_win": wins["bingo_win"],
            "marketing": Worked(marketing, f"{rate_words(self.marketing_bp)} of any bingo win"),
            **wins,
            "gaming_net": Worked(net, "The three wins, less marketing"),
            "non_gaming": Worked(non_gaming, "Goods before tax, and other income"),
            "operator": Worked(operator, self._operator_words(operator)),
            "hst": Worked(hst, f"{rate_words(self.hst_bp)} of any payment to the operator"),
            "fees": Worked(fees, self._fee_words(gains, sessions)),
            "expenses": Worked(expenses, "The charities' out-of-pocket and administration costs"),
        }
        rest = "Gaming net, less the operator, HST, fees and expenses"
        if left < 0:
            lines["loss"] = Worked(left, rest)
            lines["charities"] = Worked(0, "A losing month")
        elif left and not sessions:
            lines["unshared"] = Worked(left, rest)
            lines["charities"] = Worked(0, NO_SESSIONS)
        else:
            lines["charities"] = Worked(left, rest)
        owed = {
            # The hall's till took the operator's non-gaming revenue, and paid its running costs.
            accounts.OPERATOR_OWED: operator + hst + non_gaming + gains[Heading.RUNNING_COSTS],
            accounts.MARKETING_OWED: marketing,
            accounts.FEES_OWED: fees,
        }
        return Division(lines, apportion(lines["charities"].cents, month.sessions), owed)

    def _operator_words(self, cents: int) -> str:
        words = (
            f"{rate_words(self.operator_bp)} of the gaming net, "
            f"less {rate_words(self.non_gaming_bp)} of non-gaming revenue"
        )
        return f"{words}. The operator owes this" if cents < 0 else words

    def _fee_words(self, gains: Gains, sessions: int) -> str:
        return (
            f"{sessions} × {dollars(self.session_fee_cents)}, "
            f"and {rate_words(self.sales_fee_bp)} of {dollars(_sales(gains))} of sales"
        )


def _sales(gains: Gains) -> int:
    """Return the sales that bear a fee. Refunds can bring it to nothing, but no lower."""
    return max(sum(gains[heading] for heading in SALES), 0)


Way = ByPercentage | OntarioPooling
