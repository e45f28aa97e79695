"""These routes count and deposit the U.S. notes in the safe."""

from pydantic import Field

from core.shapes import Answer, Cents, Input
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from sales.cash.selectors.us_cash import notes_in_safe
from sales.cash.services import us_cash
from sales.cash.shapes import Reference
from sales.till.shapes.sales import UsNotes


class UsCount(Input):
    us_cents: UsNotes


class UsDeposit(UsCount):
    banked_cents: Cents = Field(description="What the bank gave for them, in Canadian.")
    reference: Reference = ""


class UsInSafe(Answer):
    us_cents: int
    worth_cents: int = Field(description="What the hall gave for them, in Canadian.")


@api.get("safe/us-cash/", *OVERSEERS)
def get_us_cash(request: ApiRequest) -> UsInSafe:
    """The U.S. notes that the safe should hold."""
    return UsInSafe.model_validate(notes_in_safe())


@api.post("safe/us-cash/counts/", MANAGER, status=201)
def count_us_cash(request: ApiRequest, body: UsCount) -> UsInSafe:
    """Count the safe's U.S. notes. A difference is booked under your name."""
    us_cash.count_safe_notes(actor=request.actor, us_cents=body.us_cents)
    return UsInSafe.model_validate(notes_in_safe())


@api.post("safe/us-cash/deposits/", MANAGER, status=201)
def deposit_us_cash(request: ApiRequest, body: UsDeposit) -> UsInSafe:
    """Record U.S. notes sold to the bank."""
    us_cash.deposit_notes(actor=request.actor, **dict(body))
    return UsInSafe.model_validate(notes_in_safe())
