"""These are the API's requests and answers for the stock of goods."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Input, Remark

MOST_IN_STOCK = 100_000


class GoodsDelivery(Input):
    quantity: Annotated[int, Field(ge=1, le=MOST_IN_STOCK)]
    remark: Remark = ""


class GoodsCount(Input):
    quantity: Annotated[int, Field(ge=0, le=MOST_IN_STOCK)]
    remark: Remark = ""


class GoodsStock(Answer):
    code: str
    name: str
    barcode: str
    last_entry_at: datetime | None
    sold_since: int = Field(description="Since the last delivery or count, less what came back.")
    on_hand: int | None = Field(description="Null until it has been delivered or counted.")


class GoodsEntry(Answer):
    product: str
    name: str
    kind: str
    at: datetime
    quantity: int
    expected: int | None = Field(description="What the books had before. Null for the first.")
    difference: int | None = Field(description="For a count: above zero, there were more.")
    on_hand: int
