"""These shapes are the requests and answers about floor reports and face checks."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Code, Id, Input, Reason
from games.rules.faces import MAX_FACE_NUMBER
from sales.stock.shapes.stock import PaperHeld
from sales.till.models.floor_sales import FloorReport
from sales.till.shapes.sales import MOST_OF_A_PRODUCT, CardReference
from sessions.plans import MAX_PRODUCTS

Quantity = Annotated[int, Field(ge=0, le=MOST_OF_A_PRODUCT)]
Counts = Annotated[dict[Code, Quantity], Field(max_length=MAX_PRODUCTS)]
CountsByPrice = Annotated[
    dict[Code, Annotated[dict[int, Quantity], Field(max_length=60)]], Field(max_length=MAX_PRODUCTS)
]


class FloorFigures(Approvable):
    items: Counts = Field({}, description="Quantities at the usual price, by product code.")
    later_items: Counts = Field({}, description="Those sold for less after a player's first.")
    trade_ins: Counts = Field({}, description="New cards sold for unplayed ones handed back.")
    earlier_items: CountsByPrice | None = Field(
        None,
        description="Those sold before a price was amended, by product code and then by that "
        "price in cents. In a replacement without it, `items` keep the report's own prices.",
    )


class ReportReplacement(FloorFigures):
    reason: Reason


class NewFloorReport(FloorFigures):
    staff_id: Id | None = Field(None, description="Who sold them. You, if left out.")


class SheetSale(NewFloorReport):
    card_cents: Cents = 0
    card_reference: CardReference = ""


class ReportVoid(Input):
    reason: Reason


class FaceQuery(Input):
    number: Annotated[int, Field(ge=0, le=MAX_FACE_NUMBER)]
    product: Code | None = Field(None, description="Needed if the game's papers differ in perm.")


class ReportedLine(Answer):
    product: str
    name: str
    quantity: int
    unit_cents: int
    sold_as: str = Field("", description="`later` or `trade_in`, for a lower price.")
    late: bool = Field(description="It was reported after it went off sale.")


class Reported(Answer):
    id: int
    at: datetime
    seller_name: str
    total_cents: int
    lines: list[ReportedLine]
    voided_at: datetime | None
    void_reason: str

    @classmethod
    def of(cls, report: FloorReport) -> "Reported":
        return cls(
            id=report.id,
            at=report.at,
            seller_name=report.seller.name,
            total_cents=report.total_cents,
            lines=[ReportedLine.model_validate(line) for line in report.lines.all()],
            voided_at=report.voided_at,
            void_reason=report.void_reason,
        )


class OwnPaper(Answer):
    held: list[PaperHeld]
    left: dict[str, int] = Field(description="Not yet reported as sold, by product code.")


class CheckedPart(Answer):
    pattern: str
    complete: bool
    way: int = Field(description="Mask of the winning way, or of the nearest.")
    missing: int = Field(description="Mask of that way's squares still to come.")
    needs: list[str]


class CheckedFace(Answer):
    game: str
    colour: str
    number: int
    squares: list[list[int]] = Field(description="25, by row. The centre is empty.")
    called: list[int] = Field(description="Those of its numbers that have been called.")
    parts: list[CheckedPart] = Field(description="Those still open.")
