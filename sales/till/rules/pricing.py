"""These rules work out what a basket costs, and how its payment divides."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from core.money import nearest_nickel


@dataclass(frozen=True)
class Priced:
    product: str
    quantity: int
    unit_cents: int
    sold_as: str = ""


def price_package(
    items: Mapping[str, int], price_cents: int, list_cents: Mapping[str, int]
) -> list[Priced]:
    """Divide a package's price among the things in it.

    The discount comes off the dearest things, so that pots and shares keep full prices. An $8 book
    and a $2 ticket for $9 are sold as a $7 book and a $2 ticket.
    """
    discount = sum(list_cents[code] * count for code, count in items.items()) - price_cents
    amounts = {}
    for code in sorted(items, key=lambda code: (-list_cents[code], code)):
        full = list_cents[code] * items[code]
        amounts[code] = full - min(discount, full)
        discount -= full - amounts[code]
    return [line for code in items for line in _spread(code, items[code], amounts[code])]


def _spread(product: str, quantity: int, cents: int) -> Iterator[Priced]:
    unit, odd_cents = divmod(cents, quantity)
    if odd_cents:
        yield Priced(product, odd_cents, unit + 1)
    yield Priced(product, quantity - odd_cents, unit)


@dataclass(frozen=True)
class Tenders:
    cash_cents: int
    card_cents: int
    balance_cents: int
    rounding_cents: int


def tenders_for(total_cents: int, *, card_cents: int = 0, balance_cents: int = 0) -> Tenders:
    """Divide a total among the tenders.

    Cash pays the rest, to the nearest 5¢: $10.52 with $5.00 on a card takes $5.50.
    """
    rest = total_cents - card_cents - balance_cents
    cash = nearest_nickel(rest)
    return Tenders(cash, card_cents, balance_cents, cash - rest)


def match_up(
    amounts: Mapping[str, int], sources: Iterable[tuple[str, int]]
) -> Iterator[tuple[str, str, int]]:
    """Meet each amount from the sources in turn, as (amount's name, source's name, cents)."""
    left = dict(sources)
    for name, cents in amounts.items():
        for source in left:
            if taken := min(cents, left[source]):
                left[source] -= taken
                cents -= taken
                yield name, source, taken


def looks_like_a_card_number(text: str) -> bool:
    """Say whether the text is 13 to 19 digits that pass the Luhn check, as a bank card's do."""
    digits = text.replace(" ", "").replace("-", "")
    if not (digits.isascii() and digits.isdigit() and 13 <= len(digits) <= 19):
        return False
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(each // 10 + each % 10 for each in doubled) % 10 == 0
