"""These are the API's answers that tell a till what is on sale."""

from datetime import date

from pydantic import Field

from core.shapes import Answer
from sessions.shapes.sessions import ScheduledSession, Session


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


class TillPackage(Answer):
    code: str
    name: str
    price_cents: int
    items: dict[str, int]
    key: str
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
