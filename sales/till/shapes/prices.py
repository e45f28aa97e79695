"""These are the API's answers for the price board."""

from datetime import datetime

from pydantic import Field

from core.shapes import Answer


class ProductPrice(Answer):
    code: str
    name: str
    heading: str
    price_cents: int
    on_sale: bool
    terms: str = Field("", description="Its lower prices, needs and tax, in words.")


class PackagePrice(Answer):
    code: str
    name: str
    price_cents: int
    items: list[str]


class SessionPrices(Answer):
    id: int | None = Field(description="Null for a session that has yet to be opened.")
    name: str
    starts_at: datetime
    us_rate_cents: int = Field(description="For US$100. 0 if U.S. cash is not taken.")
    products: list[ProductPrice]
    packages: list[PackagePrice]


class Prices(Answer):
    sessions: list[SessionPrices]
