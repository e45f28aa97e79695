"""This command closes the account with a hall that has gone, and will never settle it."""

from core.commands import command, note
from core.errors import NotFound, Refusal
from core.money import dollars
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.services import Move, post
from links.books.selectors.accounts import accounts_of
from links.books.selectors.links import get_link
from sessions.selectors.sessions import booking_for


@command("link_account.written_off")
def write_off(
    *, actor: Staff, approver: Staff | None, link_id: int, hall: int, reason: str
) -> None:
    link = get_link(link_id)
    account = next((each for each in accounts_of(link) if each.hall == hall), None)
    if account is None:
        raise NotFound("not_found", "There is no such account.")
    if not account.ended:
        raise Refusal("hall_in_link", f"{account.name} is still in the link, so settle with it.")
    if not account.due_cents:
        raise Refusal("nothing_owed", f"Nothing on a statement is left with {account.name}.")
    what = f"Writing off {dollars(abs(account.due_cents))}"
    require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)
    post(
        kind="link_written_off",
        ref=f"link:{link.id}",
        booking=booking_for(None),
        moves=[Move(debit=account.account, credit=accounts.ERRORS, cents=account.due_cents)],
    )
    note(link=link.code, hall=hall, amount_cents=account.due_cents, reason=reason)
