"""These routes read and edit the ticket types."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from tickets.breakopens.selectors.types import type_states
from tickets.breakopens.services import types
from tickets.breakopens.shapes import TicketTypeDraft, TicketTypeState


@api.get("ticket-types/", *STAFF)
def list_ticket_types(request: ApiRequest) -> list[TicketTypeState]:
    """The types of break-open ticket."""
    return type_states()


@api.post("ticket-types/", MANAGER, status=201)
def add_ticket_type(request: ApiRequest, body: TicketTypeDraft) -> TicketTypeState:
    """Add a type of break-open ticket."""
    return type_states(code=types.edit_ticket_type(actor=request.actor, draft=body).code)[0]


@api.put("ticket-types/<slug:code>/", MANAGER)
def change_ticket_type(request: ApiRequest, body: TicketTypeDraft, code: str) -> TicketTypeState:
    """Change a ticket type. Deals that have been taken or counted keep their own terms."""
    types.edit_ticket_type(actor=request.actor, draft=body, code=code)
    return type_states(code=code)[0]


@api.delete("ticket-types/<slug:code>/", MANAGER)
def remove_ticket_type(request: ApiRequest, code: str) -> None:
    """Remove a ticket type that has no deals."""
    types.remove_ticket_type(actor=request.actor, code=code)
