"""These are the API's requests and answers for paper stock."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from core.shapes import Answer, Code, Id, Input, Reason, Window
from games.plans import Colour

Number = Annotated[int, Field(ge=0, le=99_999_999)]


class NumberRun(Input):
    first_number: Number = Field(description="Printed on the first book or sheet.")
    last_number: Number

    @field_validator("last_number")
    @classmethod
    def _in_order(cls, last: int, info: ValidationInfo) -> int:
        if last < info.data.get("first_number", 0):
            raise ValueError("The last number cannot be lower than the first.")
        return last

    @property
    def run(self) -> tuple[int, int]:
        return self.first_number, self.last_number


class Delivery(NumberRun):
    product: Code
    serial: Annotated[str, Field(min_length=1, max_length=20, pattern=r"^[^\r\n\t]*$")]
    colour: Colour | None = None
    perm_id: Id | None = None
    first_face: Number | None = None
    last_face: Number | None = None
    supplier: Annotated[str, Field(max_length=60)] = ""

    @model_validator(mode="after")
    def _faces_make_sense(self) -> Self:
        first, last = self.first_face, self.last_face
        if (first is None) != (last is None) or (first or 0) > (last or 0):
            raise ValueError("Give the lowest face and then the highest, or neither.")
        if first is not None and not self.perm_id:
            raise ValueError("Choose the perm that those faces belong to.")
        return self


class Pile(NumberRun):
    lot_id: Id


class Handover(Input):
    staff_id: Id = Field(description="The cashier or runner.")
    piles: Annotated[list[Pile], Field(min_length=1, max_length=100)] = Field(
        description="All of them are recorded, or none."
    )


class Spoiling(NumberRun):
    reason: Reason
    session_id: Id | None = Field(None, description="With `staff_id`. Neither, if in the store.")
    staff_id: Id | None = None


class StoreCount(Input):
    counted: Number


class Cancelling(Input):
    reason: Reason


class LotQuery(Window):
    product: Code | None = None
    in_stock: bool = False


class LotState(Answer):
    id: int
    product: str
    product_name: str
    colour: str
    perm_id: int | None
    serial: str
    first_number: int
    last_number: int
    first_face: int | None
    last_face: int | None
    supplier: str
    cancelled: bool
    in_store: list[tuple[int, int]] = Field(description="Runs of numbers: first and last.")
    on_hand: int


class StoreCounted(Answer):
    at: datetime
    counted: int
    expected: int
    difference: int


class PaperHeld(Answer):
    """Issued, and neither returned nor spoiled: it is in their hands, or sold."""

    staff_id: int
    staff_name: str
    lot_id: int
    product: str
    product_name: str
    colour: str
    serial: str
    runs: list[tuple[int, int]]
    numbers: str
    quantity: int


class PaperFlag(Answer):
    kind: Literal["gap", "overlap", "duplicate_faces", "wrong_perm", "wrong_colour"]
    text: str


class PaperTally(Answer):
    """One seller's paper of one product, beside what they sold."""

    staff_id: int
    staff_name: str
    product: str
    product_name: str
    issued: int = 0
    returned: int = 0
    spoiled: int = 0
    gone: int = Field(0, description="Issued, less returned and spoiled.")
    sold: int = Field(0, description="At the till or on the floor, less voids.")
    voided: int = Field(0, description="Its paper went back on the pile.")
    refunded: int = Field(0, description="Sold at their till, handed back, and kept as spoiled.")
    missing: int = Field(0, description="Gone, less sold. Below zero, more was sold than issued.")
    missing_cents: int = 0


class FloorRefund(Answer):
    """Runners give no receipts, so nobody knows whose it was. It stays in their `sold`."""

    product: str
    product_name: str
    refunded: int


class SessionPaper(Answer):
    held: list[PaperHeld]
    tallies: list[PaperTally]
    floor_refunds: list[FloorRefund]
    flags: list[PaperFlag]
