"""These are the API's requests and answers for sales, receipts and voids."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.shapes import Answer, Approvable, Cents, Code, Day, Id, Input, Reason, Window
from sales.till.models.sales import Sale, SaleLine
from sales.till.rules.pricing import looks_like_a_card_number
from sales.till.shapes.raffles import RaffleLine
from sales.till.ticket_counter import raffle_lines
from sessions.plans import MAX_PRODUCTS

MOST_OF_A_PRODUCT = 2_000
VoidPayer = Literal["own_drawer", "sellers_drawer"]


def _not_the_card(reference: str) -> str:
    if looks_like_a_card_number(reference):
        raise ValueError("That looks like the card's own number. Use the terminal's reference.")
    return reference


Quantity = Annotated[int, Field(ge=1, le=MOST_OF_A_PRODUCT)]
Quantities = Annotated[dict[Code, Quantity], Field(max_length=MAX_PRODUCTS)]
BundleCode = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]{0,59}:[0-9]{1,3}$")]
FaceNumbers = Annotated[list[Annotated[int, Field(ge=0, lt=2**31)]], Field(max_length=200)]
FacesByGame = Annotated[dict[Code, FaceNumbers], Field(max_length=60)]
ReceiptCode = Annotated[str, Field(max_length=40, coerce_numbers_to_str=True)]
CardReference = Annotated[
    str, Field(max_length=40, pattern=r"^[^\r\n\t]*$"), AfterValidator(_not_the_card)
]


def _in_notes(cents: int) -> int:
    if cents % 100:
        raise ValueError("Only U.S. notes are taken, so enter whole dollars.")
    return cents


UsNotes = Annotated[Cents, AfterValidator(_in_notes)]


class NewSale(Input):
    items: Quantities = Field({}, description="Quantities by product code.")
    packages: Quantities = Field({}, description="Quantities by package code.")
    trade_ins: Quantities = Field(
        {}, description="New cards for unplayed ones on the player's receipts, by product code."
    )
    traded_faces: FacesByGame = Field(
        {}, description="Face numbers on the paper traded in, by game code. They cannot win."
    )
    total_cents: Cents = Field(
        description="The total that the seller saw, with any tax, and before any rounding."
    )
    cash_cents: Cents | None = Field(None, description="Handed over. Exact if left out.")
    us_cents: UsNotes = Field(0, description="U.S. notes handed over, beside any `cash_cents`.")
    card_cents: Cents = 0
    card_reference: CardReference = Field("", description="From the card terminal's slip.")
    book_receipt: ReceiptCode | None = Field(
        None,
        description="The number or barcode of the player's earlier receipt. It proves any "
        "regular book, and counts for later prices, needs and trade-ins.",
    )
    book_seen: bool = Field(False, description="The seller has seen the player's regular book.")


class NewTillSale(NewSale):
    raffles: Annotated[dict[BundleCode, Quantity], Field(max_length=30)] = Field(
        {}, description="Bundles of raffle tickets, by the codes that the till's `raffles` have."
    )


class ReceiptLine(Answer):
    product: str
    name: str
    kind: str
    package: str
    quantity: int
    unit_cents: int
    amount_cents: int
    missed: list[str] = Field(description="Its games that had started when it was sold.")
    returned: int
    traded: int = Field(0, description="How many were handed back for new ones.")
    sold_as: str = Field("", description="`later` or `trade_in`, for a lower price.")
    label: str = Field("", description="Its name, with the reason for any lower price.")
    tax_bp: int = 0
    tax_included: bool = Field(False, description="If not, the tax is added to the amount.")
    tax_cents: int = Field(0, description="Its share of the receipt's tax.")


class ReceiptSummary(Answer):
    number: int
    code: str = Field(description="What its barcode says.")
    session_id: int
    at: datetime
    seller_name: str
    electronic: bool
    late: bool
    total_cents: int
    rounding_cents: int
    cash_cents: int = Field(description="Kept, after rounding and change.")
    tendered_cents: int
    change_cents: int
    us_cents: int
    us_worth_cents: int = Field(description="The part of what was tendered that was U.S. notes.")
    free_reason: str
    card_cents: int
    card_reference: str
    balance_cents: int
    book_seen: bool
    voided_at: datetime | None
    void_reason: str


class Receipt(ReceiptSummary):
    session_name: str
    business_date: date
    lines: list[ReceiptLine]
    raffles: list[RaffleLine] = []

    @classmethod
    def of(cls, sale: Sale, lines: Sequence[SaleLine] | None = None) -> "Receipt":
        lines = lines or list(sale.lines.all())
        return cls(
            **dict(ReceiptSummary.model_validate(sale)),
            session_name=sale.session.name,
            business_date=sale.session.business_date,
            lines=[ReceiptLine.model_validate(line) for line in lines],
            raffles=raffle_lines(sale, lines),
        )


class RecalledReceipt(Answer):
    receipt: Receipt
    has_regular_book: bool = Field(description="It lets its holder buy what needs a book.")
    cannot_void: str = Field(description="Why it cannot be voided; blank if it can.")
    void_payers: dict[VoidPayer, str] = Field(
        {},
        description="The drawers that could give the cash back if you voided it, the default "
        "first, each with its words. Empty for your own sale, or one that took no cash.",
    )


class PlayerQuery(Input):
    receipt: ReceiptCode | None = None
    account: Annotated[str, Field(max_length=40)] | None = Field(
        None, description="The code on an account's slip, for a sale to its device."
    )


class PlayerHoldings(Answer):
    held: dict[str, int] = Field(description="By product code, over all the player's receipts.")
    tradable: dict[str, int] = Field(description="Those on the device, or else on paper.")


class Attempt(Answer):
    receipt: Receipt | None = Field(description="Null if no sale has been made under that key.")


class ReceiptQuery(Window):
    session_id: Id | None = None
    business_date: Day | None = None
    seller_id: Id | None = None
    product: Code | None = None
    void: bool | None = None


class NewVoid(Approvable):
    reason: Reason
    paid_from: VoidPayer | None = Field(
        None, description="For someone else's sale. The first of its `void_payers` if left out."
    )
