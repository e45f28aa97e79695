"""This is the chart of accounts.

An account is named `kind`, or `kind:which`, as in `pot:loonie`.
"""

from enum import StrEnum


class Nature(StrEnum):
    ASSET = "asset"
    LIABILITY = "liability"
    EQUITY = "equity"
    INCOME = "income"
    EXPENSE = "expense"


KINDS: dict[str, tuple[Nature, str]] = {
    "drawer": (Nature.ASSET, "Cash in drawers"),
    "safe": (Nature.ASSET, "Cash in the safe"),
    "us_cash": (Nature.ASSET, "U.S. cash, at what was given for it"),
    "card": (Nature.ASSET, "Card terminal"),
    "bank": (Nature.ASSET, "Bank"),
    "pot": (Nature.LIABILITY, "Pots"),
    "seed": (Nature.LIABILITY, "Seeds"),
    "prizes_owed": (Nature.LIABILITY, "Prizes owed"),
    "withheld": (Nature.LIABILITY, "Withheld for the FRO"),
    "player": (Nature.LIABILITY, "Player balances"),
    "instant_games": (Nature.LIABILITY, "Spent on suppliers' instant games"),
    "tax_owed": (Nature.LIABILITY, "Tax owed on goods"),
    "link": (Nature.LIABILITY, "Owed between linked halls"),
    "link_prizes": (Nature.LIABILITY, "Link prizes not yet won"),
    "link_pot": (Nature.LIABILITY, "Link pots"),
    "charities_owed": (Nature.LIABILITY, "Owed to charities"),
    "operator_owed": (Nature.LIABILITY, "Owed to the operator"),
    "marketing_owed": (Nature.LIABILITY, "Owed to the marketing fund"),
    "fees_owed": (Nature.LIABILITY, "Fees owed"),
    "shared_out": (Nature.EQUITY, "Proceeds shared out"),
    "opening": (Nature.EQUITY, "Opening balances"),
    "merchandise": (Nature.EQUITY, "Merchandise put up as prizes"),
    "sales": (Nature.INCOME, "Sales"),
    "goods": (Nature.INCOME, "Goods, before tax"),
    "break_open_sales": (Nature.INCOME, "Break-open sales"),
    "raffle_sales": (Nature.INCOME, "Raffle sales"),
    "other_income": (Nature.INCOME, "Other income"),
    "cash_rounding": (Nature.INCOME, "Cash rounding"),
    "exchange": (Nature.INCOME, "Gain on U.S. cash"),
    "prizes": (Nature.EXPENSE, "Prizes"),
    "pot_funding": (Nature.EXPENSE, "Put into pots"),
    "guarantees": (Nature.EXPENSE, "Pot guarantees"),
    "link_shares": (Nature.EXPENSE, "Shares of link prizes"),
    "share_rounding": (Nature.EXPENSE, "Shares rounded up"),
    "break_open_prizes": (Nature.EXPENSE, "Break-open prizes"),
    "break_open_pots": (Nature.EXPENSE, "Put into pots by break-opens"),
    "raffle_prizes": (Nature.EXPENSE, "Raffle prizes"),
    "raffle_pot_funding": (Nature.EXPENSE, "Put into raffle pots"),
    "expenses": (Nature.EXPENSE, "Charities' expenses"),
    "running_costs": (Nature.EXPENSE, "Running costs"),
    "errors": (Nature.EXPENSE, "Errors and disputes"),
    "over_short": (Nature.EXPENSE, "Cash short, less cash over"),
}
# A pot is a cost as it is filled. Winning it only moves money that is already owed.
PRIZE_COSTS = ("prizes", "pot_funding", "guarantees", "link_shares", "share_rounding")
# The break-open win is the first of these, less the others. None of them is bingo money.
BREAK_OPENS = ("break_open_sales", "break_open_prizes", "break_open_pots")
# The raffle win is likewise the first of these, less the others.
RAFFLES = ("raffle_sales", "raffle_prizes", "raffle_pot_funding")
# These kinds of account make up the net. The rest only hold money.
RESULT = tuple(k for k, (nature, _) in KINDS.items() if nature in (Nature.INCOME, Nature.EXPENSE))


class Heading(StrEnum):
    """A heading is where a month's statement counts a kind of income or expense."""

    BINGO_SALES = "bingo_sales"
    BINGO_PRIZES = "bingo_prizes"
    BINGO_OTHER = "bingo_other"
    OVER_SHORT = "over_short"
    BREAK_OPEN_SALES = "break_open_sales"
    BREAK_OPEN_PRIZES = "break_open_prizes"
    RAFFLE_SALES = "raffle_sales"
    RAFFLE_PRIZES = "raffle_prizes"
    NON_GAMING = "non_gaming"
    EXPENSES = "expenses"
    RUNNING_COSTS = "running_costs"


KINDS_UNDER: dict[Heading, tuple[str, ...]] = {
    Heading.BINGO_SALES: ("sales",),
    Heading.BINGO_PRIZES: PRIZE_COSTS,
    Heading.BINGO_OTHER: ("cash_rounding", "exchange", "errors"),
    Heading.OVER_SHORT: ("over_short",),
    Heading.BREAK_OPEN_SALES: BREAK_OPENS[:1],
    Heading.BREAK_OPEN_PRIZES: BREAK_OPENS[1:],
    Heading.RAFFLE_SALES: RAFFLES[:1],
    Heading.RAFFLE_PRIZES: RAFFLES[1:],
    Heading.NON_GAMING: ("goods", "other_income"),
    Heading.EXPENSES: ("expenses",),
    Heading.RUNNING_COSTS: ("running_costs",),
}
HEADING_OF = {kind: heading for heading, kinds in KINDS_UNDER.items() for kind in kinds}
if unclassed := set(RESULT) ^ HEADING_OF.keys():
    raise KeyError(f"Each income and expense needs a heading in KINDS_UNDER: {unclassed}")

SAFE = "safe"
CARD = "card"
BANK = "bank"
PRIZES_OWED = "prizes_owed"
WITHHELD = "withheld"
INSTANT_GAMES = "instant_games"
TAX_OWED = "tax_owed"
OPERATOR_OWED = "operator_owed"
MARKETING_OWED = "marketing_owed"
FEES_OWED = "fees_owed"
SHARED_OUT = "shared_out"
OPENING = "opening"
MERCHANDISE = "merchandise"
CASH_ROUNDING = "cash_rounding"
SHARE_ROUNDING = "share_rounding"
ERRORS = "errors"
EXCHANGE = "exchange"
US_IN_SAFE = "us_cash:safe"
DOOR_PRIZES = "prizes:door_prizes"  # No game's code has an underscore.
LINK_POT_COST = "link_shares:link_pot"  # What a hall puts into the pot, or gets back, with no game.


def drawer(drawer_id: int) -> str:
    return f"drawer:{drawer_id}"


def us_in_drawer(drawer_id: int) -> str:
    return f"us_cash:{drawer_id}"


def pot(pot_code: str) -> str:
    return f"pot:{pot_code}"


def seed(pot_code: str) -> str:
    return f"seed:{pot_code}"


def player(account_id: int) -> str:
    return f"player:{account_id}"


def sales(product_code: str) -> str:
    """Name a product's sales account.

    Voids and refunds are debited to it, so its balance is net sales.
    """
    return f"sales:{product_code}"


def goods(product_code: str) -> str:
    """Name the account of what an item of goods brings in before tax. It is never bingo sales."""
    return f"goods:{product_code}"


def prizes(game_code: str) -> str:
    return f"prizes:{game_code}"


def pot_funding(pot_code: str) -> str:
    """Name the account that bears a pot's cost as the pot is filled, and not when it is won."""
    return f"pot_funding:{pot_code}"


def guarantees(pot_code: str) -> str:
    return f"guarantees:{pot_code}"


def link(link_code: str, hall_number: int) -> str:
    """Name the account between a link and one of its halls.

    Its balance is what these books owe: a member's to the link, and the host's to that hall.
    """
    return f"link:{link_code}_{hall_number}"


def link_prizes(link_code: str) -> str:
    """Name the account that holds a link's prize until it is on a winner's slip."""
    return f"link_prizes:{link_code}"


def link_pot(link_code: str) -> str:
    return f"link_pot:{link_code}"


def link_shares(game_code: str) -> str:
    """Name the account that bears a hall's shares of a link's prizes, whoever wins them."""
    return f"link_shares:{game_code}"


def break_open_sales(type_code: str) -> str:
    return f"break_open_sales:{type_code}"


def break_open_prizes(type_code: str) -> str:
    return f"break_open_prizes:{type_code}"


def break_open_pots(pot_code: str) -> str:
    """Name the account that bears what break-opens put into a pot."""
    return f"break_open_pots:{pot_code}"


def raffle_sales(raffle_code: str) -> str:
    return f"raffle_sales:{raffle_code}"


def raffle_prizes(raffle_code: str) -> str:
    return f"raffle_prizes:{raffle_code}"


def raffle_pot_funding(pot_code: str) -> str:
    """Name the account that bears a raffle pot's cost as it is filled."""
    return f"raffle_pot_funding:{pot_code}"


def charity_owed(charity_id: int) -> str:
    return f"charities_owed:{charity_id}"


def over_short(staff_id: int) -> str:
    return f"over_short:{staff_id}"


def kind_of(account: str) -> str:
    return account.partition(":")[0]


def sign_of(account: str) -> int:
    """Return 1 if debits raise this account's balance, and -1 if credits do."""
    return 1 if KINDS[kind_of(account)][0] in (Nature.ASSET, Nature.EXPENSE) else -1
