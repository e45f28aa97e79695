"""These pieces of set-up say what is sold, for how much, and when."""

from collections.abc import Mapping
from datetime import time
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.shapes import Cents, Code, Day, Input, Name, RateBp

MAX_PRODUCTS = 300  # In the hall, goods included. One price list can hold them all.
Quantity = Annotated[int, Field(ge=1, le=100)]


def _is_a_barcode(text: str) -> str:
    digits = text.replace(" ", "")
    if digits and not (digits.isascii() and digits.isdigit() and 8 <= len(digits) <= 14):
        raise ValueError("Scan the item, or type the 8 to 14 digits under its barcode.")
    return digits


Barcode = Annotated[str, Field(max_length=40), AfterValidator(_is_a_barcode)]


class Need(Input):
    product: Code
    quantity: Quantity = 1


class TaxChange(Input):
    starts_on: Day
    rate_bp: RateBp


class ProductPlan(Input):
    code: Code
    name: Name
    kind: Literal["regular_book", "book", "special", "ticket", "goods"] = Field(
        "special",
        description="A regular book lets a player buy the rest. A ticket has no faces. "
        "Goods, such as a dauber, have no game.",
    )
    faces_per_page: Annotated[int, Field(ge=0, le=36)] = 3
    needs_book: bool = True
    heading: Annotated[str, Field(max_length=60)] = ""
    pay_level_bp: Annotated[int, Field(ge=1, le=10_000_00)] = Field(
        100_00, description="How much of a share its winning card gets. Pots are paid in full."
    )
    minimum_payout_cents: Annotated[int, Field(ge=0, le=1_000_00)] = 0
    partial: bool = Field(False, description="For drop-in or partial-event players.")
    on_sale_from: Code | None = Field(None, description="The game whose start puts it on sale.")
    later_price_cents: Cents | None = Field(
        None, description="What each costs after a player's first, wherever that is less."
    )
    trade_in_cents: Cents | None = Field(
        None, description="What a new one costs for an unplayed one, wherever that is less."
    )
    needs: Annotated[tuple[Need, ...], Field(max_length=5)] = Field(
        (), description="What a player must hold to buy it."
    )
    tax_bp: RateBp = Field(0, description="For goods: the rate until the first of `tax_changes`.")
    tax_included: bool = Field(False, description="The price includes the tax.")
    tax_changes: Annotated[tuple[TaxChange, ...], Field(max_length=20)] = ()
    barcode: Barcode = Field("", description="For goods.")


class PackagePlan(Input):
    code: Code
    name: Name
    items: Annotated[dict[Code, Quantity], Field(min_length=1, max_length=30)]
    price_cents: Cents

    def cost_singly(self, prices_cents: Mapping[str, int]) -> int:
        """Return what its items cost at these prices, outside the package."""
        return sum(prices_cents[code] * count for code, count in self.items.items())


class PriceListPlan(Input):
    session_type: Code
    starts_on: Day
    prices_cents: Annotated[dict[Code, Cents], Field(min_length=1, max_length=MAX_PRODUCTS)]
    packages: Annotated[tuple[PackagePlan, ...], Field(max_length=12)] = ()


class SlotPlan(Input):
    session_type: Code
    weekday: Annotated[int, Field(ge=0, le=6, description="Monday is 0.")]
    starts_at: time
