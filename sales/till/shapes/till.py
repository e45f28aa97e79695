"""These are the API's answers that tell a till what is on sale."""

from datetime import date

from pydantic import Field

from core.shapes import Answer
from sales.till.shapes.raffles import TillRaffle
from sessions.shapes.sessions import ScheduledSession, Session


class TillNeed(Answer):
    product: str
    name: str
    quantity: int


class TillProduct(Answer):
    code: str
    name: str
    kind: str
    heading: str
    price_cents: int
    needs_book: bool
    partial: bool
    sold_from: str = Field(description="The game that it is waiting for, if any.")
    key: str
    on_sale: bool
    missed: list[str] = Field(description="Its games that have started.")
    colour: str = Field(description="Of its paper, or of a book's top page. Blank if it has none.")
    colour_words: str
    later_price_cents: int | None = Field(description="For each after a player's first.")
    needs: list[TillNeed]
    tax_bp: int = Field(description="The rate in this session.")
    tax_included: bool
    barcode: str
    terms: str = Field(description="Its lower prices, needs and tax, in words.")


class TillPackage(Answer):
    code: str
    name: str
    price_cents: int
    items: dict[str, int]
    goods_cents: dict[str, int] = Field(description="The part of its price that is for goods.")
    key: str
    on_sale: bool


class TillTradeIn(Answer):
    code: str
    name: str
    price_cents: int
    key: str
    games: dict[str, str] = Field(description="The names of its games, by code.")
    on_sale: bool


class GoingOffSale(Answer):
    game: str
    products: list[str]


class TillSession(Session):
    minimum_purchase_cents: int
    minimum_counts: str
    tickets_need_whole_book: bool = Field(description="A partial book does not allow a ticket.")
    us_rate_cents: int = Field(description="For US$100. 0 if U.S. cash is not taken.")
    products: list[TillProduct]
    packages: list[TillPackage]
    trade_ins: list[TillTradeIn]
    raffles: list[TillRaffle]
    going_off_sale: GoingOffSale | None


class AgeCheck(Answer):
    minimum_age: int
    born_by: date = Field(description="The latest birth date that is old enough today.")
    ask_id_under_age: int


class Till(Answer):
    sessions: list[TillSession]
    can_open: list[ScheduledSession]
    age_check: AgeCheck
    has_braille: bool = Field(description="The hall has Braille cards to hand out.")
