"""These are raffle tickets as a till sees them: on its shelf, and on a receipt."""

from pydantic import Field

from core.shapes import Answer


class TillRaffle(Answer):
    code: str = Field(description="The raffle's code and the bundle's size, as in `ace:3`.")
    name: str
    kind: str = "raffle"
    price_cents: int
    on_sale: bool


class RaffleLine(Answer):
    name: str
    first_number: int
    number: int = Field(description="That of its last ticket.")
    label: str = Field(description="Its name and its numbers.")
    quantity: int
    amount_cents: int
    refunded: bool
