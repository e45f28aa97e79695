"""These routes read a link's books, draw up its statements, and change its pot."""

from core.database.reading import consistent_read
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from links.books.selectors.accounts import books_of
from links.books.services import accounts, pots, statements
from links.books.shapes import Acceptance, LinkBooks, NewStatement, PotEntry, WriteOff
from links.joining.selectors import get_link


def _books(link_id: int) -> LinkBooks:
    with consistent_read():
        return books_of(get_link(link_id))


@api.get("links/<int:link_id>/books/", *OVERSEERS)
def get_link_books(request: ApiRequest, link_id: int) -> LinkBooks:
    """A link's pot, its statements with each hall's check, and what is left to pay or collect."""
    return _books(link_id)


@api.post("links/<int:link_id>/statements/", MANAGER, status=201)
def draw_up_link_statement(request: ApiRequest, body: NewStatement, link_id: int) -> LinkBooks:
    """As the host, draw up a month's settlement statement, and send it to each hall."""
    statements.draw_up_statement(
        actor=request.actor,
        approver=request.approver,
        link_id=link_id,
        month=body.month,
        share_out_pot=body.share_out_pot,
    )
    return _books(link_id)


@api.post("links/<int:link_id>/statements/<int:number>/accept/", MANAGER, status=201)
def accept_link_statement(
    request: ApiRequest, body: Acceptance, link_id: int, number: int
) -> LinkBooks:
    """As a member, book each difference from a statement as an error, with a second person."""
    accounts.accept_statement(
        actor=request.actor,
        approver=request.approver,
        link_id=link_id,
        number=number,
        reason=body.reason,
    )
    return _books(link_id)


@api.post("links/<int:link_id>/pot/", MANAGER, status=201)
def adjust_link_pot(request: ApiRequest, body: PotEntry, link_id: int) -> LinkBooks:
    """As the host, put money into the pot or take it back, with a second person's PIN."""
    pots.adjust_pot(actor=request.actor, approver=request.approver, link_id=link_id, entry=body)
    return _books(link_id)


@api.post("links/<int:link_id>/halls/<int:number>/write-off/", MANAGER, status=201)
def write_off_link_account(
    request: ApiRequest, body: WriteOff, link_id: int, number: int
) -> LinkBooks:
    """With a second person, write off all but an agreed amount with a hall that is out."""
    accounts.write_off(
        actor=request.actor,
        approver=request.approver,
        link_id=link_id,
        hall=number,
        due_cents=body.left_cents if body.way == "pay" else -body.left_cents,
        reason=body.reason,
    )
    return _books(link_id)
