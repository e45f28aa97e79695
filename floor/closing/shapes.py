"""These shapes are the request to close a session, and its closing summary."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from core.shapes import Answer, Approvable, Remark
from ledger.besides_bingo import PARTS
from sales.cash.shapes import DrawerState
from sessions.shapes.sessions import Session


class SessionClosing(Approvable):
    reason: Remark = Field("", description="Needed if a game is unfinished or a drawer uncounted.")


class Check(Answer):
    """One line of the closing checklist. A deal or a raffle that is unfinished stops the close."""

    code: Literal[
        "games",
        "drawers",
        "variance",
        "paper",
        "prizes",
        "accounts",
        "ball_sheets",
        "door_prizes",
        "side_prizes",
        "links",
        "rulings",
        "deals",
        "event_prizes",
        "raffles",
    ]
    title: str
    done: bool
    detail: str
    needs_reason: bool = False
    stops_close: bool = False


class Figure(Answer):
    code: str
    name: str
    amount_cents: int


class Signatures(Answer):
    at: datetime
    manager: str
    chairperson: str
    reason: str


class ChainHead(Answer):
    number: int
    hash: str


class ClosingSummary(Answer):
    """A closed session's figures never change. Later entries are under `since_close`."""

    session: Session
    sales: list[Figure] = Field(description="By product, less voids and refunds.")
    sales_cents: int
    goods: list[Figure] = Field(
        [], description="By item before tax, then `tax_owed`. Not in sales."
    )
    prizes: list[Figure] = Field(description="By game, then pots, guarantees and rounded shares.")
    prizes_cents: int
    adjustments: list[Figure] = Field(description="Above zero, the hall gained.")
    net_cents: int
    pots_won: list[Figure] = Field(description="Paid from pots, which were a cost as they grew.")
    not_cash: list[Figure] = Field(description="Cards, cheques and the like.")
    cash: list[Figure] = Field(description="What went into the drawers, and out of them.")
    cash_expected_cents: int | None = Field(description="Null until you have counted your own.")
    cash_counted_cents: int
    drawers: list[DrawerState]
    checklist: list[Check]
    signatures: Signatures | None
    audit_head: ChainHead = Field(description="The entry that closed it, or else the latest.")
    since_close: list[Figure] = Field(description="Above zero, the hall gained.")

    @property
    def besides_bingo(self) -> list[Figure]:
        """Return the break-open win, the raffle win and goods, if the session had them."""
        gains = {each.code: each.amount_cents for each in self.adjustments}
        return [
            Figure(code=part.key, name=part.label, amount_cents=part.of(gains))
            for part in PARTS
            if gains.keys() & part.kinds
        ]
