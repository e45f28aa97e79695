"""These rules work out what returned paper is worth, and by which tenders it is repaid."""

from dataclasses import dataclass
from datetime import date, timedelta

from core.money import nearest_nickel


def refund_value(price_cents: int, *, pages: int, unplayed: int) -> int:
    """Return the value of one book or special: price × unplayed ÷ pages.

    The value is rounded to the nearest 5¢, and is never more than the price. An $8 book with five
    of its six pages to come is worth $6.65.
    """
    if unplayed == pages:
        return price_cents
    return min(nearest_nickel(price_cents * unplayed, pages), price_cents)


def refund_code(number: int) -> str:
    """Return the text of a refund slip's barcode.

    It starts with R, because that key sells nothing at the till.
    """
    return f"RF{number:06}"


def last_day_to_collect(business_date: date, refund_days: int) -> date:
    return business_date + timedelta(days=refund_days)


@dataclass(frozen=True)
class Money:
    cash_cents: int = 0
    card_cents: int = 0
    balance_cents: int = 0


def repay(value_cents: int, *, left: Money) -> Money:
    """Divide a refund among the tenders that were used: the balance, the card, and then cash.

    No tender gets more than is `left` of it. $10 back on a sale paid with $6 on a card and $9 in
    cash is $6 to the card and $4 in cash.
    """
    balance = min(value_cents, left.balance_cents)
    card = min(value_cents - balance, left.card_cents)
    cash = min(nearest_nickel(value_cents - balance - card), left.cash_cents)
    return Money(cash, card, balance)
