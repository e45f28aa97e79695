"""These pieces of set-up say what is sold, for how much, and when."""

from datetime import time
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Cents, Code, Day, Input, Name

Quantity = Annotated[int, Field(ge=1, le=100)]


class ProductPlan(Input):
    code: Code
    name: Name
    kind: Literal["regular_book", "book", "special", "ticket"] = Field(
        "special", description="A regular book lets a player buy the rest. A ticket has no faces."
    )
    faces_per_page: Annotated[int, Field(ge=0, le=36)] = 3
    needs_book: bool = True
    heading: Annotated[str, Field(max_length=60)] = ""
    pay_level_bp: Annotated[int, Field(ge=1, le=100_00)] = Field(
        100_00, description="How much of a share its winning card gets. Pots are paid in full."
    )
    minimum_payout_cents: Annotated[int, Field(ge=0, le=1_000_00)] = 0
    partial: bool = Field(False, description="For drop-in or partial-event players.")
    on_sale_from: Code | None = Field(None, description="The game whose start puts it on sale.")


class PackagePlan(Input):
    code: Code
    name: Name
    items: Annotated[dict[Code, Quantity], Field(min_length=1, max_length=30)]
    price_cents: Cents


class PriceListPlan(Input):
    session_type: Code
    starts_on: Day
    prices_cents: Annotated[dict[Code, Cents], Field(min_length=1, max_length=60)]
    packages: Annotated[tuple[PackagePlan, ...], Field(max_length=12)] = ()


class SlotPlan(Input):
    session_type: Code
    weekday: Annotated[int, Field(ge=0, le=6, description="Monday is 0.")]
    starts_at: time
