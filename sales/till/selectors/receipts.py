"""These selectors read receipts, and what their buyers still hold."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from pydantic import ValidationError

from core.audit.models import RememberedAnswer
from core.errors import BadInput, NotFound, Refusal
from core.prepared import prepared, prepared_values
from hall.backups import numbering
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import Sale, SaleLine
from sales.till.rules.receipts import number_in
from sales.till.shapes.sales import Receipt
from sessions.models.catalogue import ProductKind


@dataclass(frozen=True)
class Holdings:
    products: Counter[str]
    books: set[str]  # Regular ones, on these receipts or on those that they point to.
    book_seen: bool

    @property
    def has_regular_book(self) -> bool:
        return self.book_seen or bool(self.books)

    @property
    def codes(self) -> set[str]:
        return self.books | set(self.products)


def receipt_number(text: str | int) -> int:
    """Return the receipt number in typed text or a scanned barcode, or refuse the text."""
    number = number_in(str(text))
    if number is None:
        raise BadInput(
            "not_a_receipt", "That is not a receipt. Scan its barcode, or type the number under it."
        )
    return number


@prepared_values
def _last_number() -> QuerySet[Sale, Any]:
    return Sale.objects.values_list("number").order_by("-number")[:1]


def next_receipt_number() -> int:
    last = max((number for [number] in _last_number()), default=0)
    return numbering.number_after(numbering.RECEIPTS, last)


@prepared
def lines_of(sale_id: int) -> QuerySet[SaleLine]:
    return SaleLine.objects.filter(sale_id=sale_id)


def get_sale(receipt: str | int) -> Sale:
    number = receipt_number(receipt)
    if sale := Sale.objects.filter(number=number).select_related("session").first():
        return sale
    raise _unknown(number)


def standing_sales(session_id: int, numbers: Sequence[int]) -> list[Sale]:
    """Return the sales with these numbers.

    Refuse any that is unknown, void or from another session.
    """
    found = Sale.objects.select_related("session").in_bulk(numbers, field_name="number")
    for number in numbers:
        sale = found.get(number)
        if sale is None:
            raise _unknown(number)
        require_standing(sale)
        if sale.session_id != session_id:
            raise Refusal(
                "other_session", f"Receipt {number} is for {sale.session}, not for this session."
            )
    return list(found.values())


def require_standing(sale: Sale) -> None:
    if sale.voided_at:
        raise Refusal("receipt_void", f"Receipt {sale.number} was voided. Ask for the newer one.")


def holdings(session_id: int, numbers: Sequence[int]) -> Holdings:
    sales = standing_sales(session_id, numbers)
    own = {sale.id for sale in sales}
    earlier = {sale.book_sale_id for sale in sales if sale.book_sale_id}
    products: Counter[str] = Counter()
    books = set()
    for line in held_lines().filter(sale_id__in=own | earlier):
        if line.is_regular_book:
            books.add(line.product)
        if line.sale_id in own:
            products[line.product] += line.held
    return Holdings(products, books, any(sale.book_seen for sale in sales))


def held_lines() -> QuerySet[SaleLine]:
    """Return the lines that have units which are neither voided nor refunded."""
    return SaleLine.objects.filter(sale__voided_at=None, returned__lt=F("quantity"))


def book_behind(sale: Sale) -> Sale | None:
    """Return the sale of the regular book that a receipt proves, or None.

    That is either the sale itself or the earlier one that it points to.
    """
    books = held_lines().filter(kind=ProductKind.REGULAR_BOOK).select_related("sale")
    line = books.filter(sale_id__in=[sale.id, sale.book_sale_id or sale.id]).last()
    return line.sale if line else None


def floor_books() -> QuerySet[FloorLine]:
    """Return the regular books that runners sold.

    A runner reports only a count, so each book counts as one player, unless it was sold after
    that player's first.
    """
    books = FloorLine.objects.filter(kind=ProductKind.REGULAR_BOOK, report__voided_at=None)
    return books.filter(sold_as="")


def players_on_floor(session_id: int) -> int:
    books = floor_books().filter(report__session_id=session_id)
    return sum(books.values_list("quantity", flat=True))


def sale_made_under(key: str) -> Sale | None:
    """Return the sale that a request with this Idempotency-Key made, if the request arrived."""
    if remembered := RememberedAnswer.objects.filter(key=key).first():
        with suppress(ValidationError):
            return get_sale(Receipt.model_validate_json(remembered.answer).number)
    return None


def _unknown(number: int) -> NotFound:
    lost = numbering.why_skipped(numbering.RECEIPTS, number)
    return NotFound("no_such_receipt", lost or f"There is no receipt {number}. Check the number.")
