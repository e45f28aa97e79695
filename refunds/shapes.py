"""These are the API's requests and answers for refunds."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from core.shapes import Answer, Approvable, Cents, Id, Input, Reason, Remark, Window
from refunds.models import Refund
from sales.till.shapes.raffles import RaffleLine
from sales.till.shapes.sales import CardReference, FacesByGame, Quantities, ReceiptCode


class Receipts(Input):
    receipts: Annotated[list[ReceiptCode], Field(min_length=1, max_length=50)] = Field(
        description="The numbers or barcodes of one player's receipts for one session."
    )


class HandedBack(Receipts):
    items: Quantities = Field({}, description="Paper on those receipts, by product code.")
    floor_items: Quantities = Field({}, description="Paper bought from a runner.")
    floor_trade_ins: Quantities = Field(
        {}, description="Trade-ins that a runner charged for, on paper that is handed back now."
    )
    stopped_at: AwareDatetime | None = Field(
        None, description="When the player had to stop. If left out: as recorded, or else now."
    )
    from_safe: bool = Field(False, description="Pay cash from the safe, not from your drawer.")


class NewRefund(HandedBack, Approvable):
    reason: Reason
    total_cents: Cents | None = Field(None, description="The value shown. A mismatch is refused.")
    faces: FacesByGame = Field(
        {}, description="Face numbers on the paper, by game code. They will fail verification."
    )
    card_reference: CardReference = ""
    exception: Remark = Field("", description="The manager's reason for paying after the last day.")


class RefundQuery(Window):
    session_id: Id | None = None
    receipt: ReceiptCode | None = None


class Page(Answer):
    code: str
    name: str
    colour: str
    played: bool


class Returnable(Answer):
    product: str
    name: str
    is_ticket: bool
    from_floor: bool
    trade_in_fee: bool = Field(description="It is no paper, and goes in `floor_trade_ins`.")
    held: int = Field(description="The most that can be handed back.")
    pages: list[Page]
    price_cents: int
    unit_cents: int = Field(description="What the first one handed back is worth.")
    amount_cents: int = Field(description="What those handed back are worth.")


class Moment(Answer):
    at: datetime
    label: str


class Payment(Answer):
    total_cents: int
    rounding_cents: int
    cash_cents: int
    card_cents: int
    balance_cents: int


class RefundQuote(Payment):
    receipts: list[int]
    players: int = Field(description="How many they may be. A shared book or account makes one.")
    session_id: int
    session_name: str
    session_is_open: bool
    abandoned_for: str = Field(description="Why the session was abandoned, if it was.")
    valued_at: datetime
    valued_as: Literal["now", "left", "ended", "stated"]
    moments: list[Moment] = Field(description="Earlier moments at which it was worth more.")
    last_day: date
    overdue: bool
    paper: list[Returnable]
    raffles: list[RaffleLine] = Field([], description="Also on the receipts, and refunded apart.")
    cash_from: Literal["drawer", "safe"]


class RefundSlipLine(Answer):
    receipt: int
    product: str
    name: str
    from_floor: bool
    quantity: int
    price_cents: int
    unit_cents: int
    amount_cents: int
    pages: int
    unplayed: list[str]
    tax_cents: int = Field(0, description="The tax given back with goods.")
    tax_included: bool = Field(False, description="If not, the tax is added to the amount.")


class RefundSlip(Payment):
    number: int
    session_id: int
    at: datetime
    valued_at: datetime
    made_by: str
    approved_by: str
    reason: str
    exception: str
    drawer_id: int | None = Field(description="Null if any cash came from the safe.")
    card_reference: str
    lines: list[RefundSlipLine]

    @classmethod
    def of(cls, refund: Refund) -> "RefundSlip":
        lines = [
            RefundSlipLine(
                product=line.product,
                name=line.name,
                quantity=line.quantity,
                price_cents=line.price_cents,
                unit_cents=line.unit_cents,
                pages=line.pages,
                unplayed=line.unplayed,
                receipt=line.sale.number,
                from_floor=line.from_floor,
                amount_cents=line.amount_cents,
                tax_cents=line.tax_cents,
                tax_included=line.tax_included,
            )
            for line in refund.lines.all()
        ]
        return cls(
            number=refund.number,
            session_id=refund.session_id,
            at=refund.at,
            valued_at=refund.valued_at,
            made_by=refund.made_by.name,
            approved_by=refund.approved_by.name,
            reason=refund.reason,
            exception=refund.exception,
            drawer_id=refund.drawer_id,
            total_cents=refund.total_cents,
            rounding_cents=refund.rounding_cents,
            cash_cents=refund.cash_cents,
            card_cents=refund.card_cents,
            balance_cents=refund.balance_cents,
            card_reference=refund.card_reference,
            lines=lines,
        )


class Departed(Answer):
    at: datetime
