"""These commands close what would otherwise stay open between two halls for good."""

from core.commands import command, note
from core.errors import NotFound, Refusal, find
from core.money import dollars
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.services import Move, post
from links.books.selectors.accounts import accounts_of
from links.books.selectors.statements import accepted_ref, own_checks, settled_by_ref
from links.books.services.statements import check_statements
from links.joining.models import Link
from links.joining.selectors import get_link
from sessions.selectors.sessions import booking_for


@command("link_statement.accepted")
def accept_statement(
    *, actor: Staff, approver: Staff | None, link_id: int, number: int, reason: str
) -> None:
    """Bring a member's ledger to the host's figures, with the differences as errors."""
    link = get_link(link_id)
    kept = find(link.statements.all(), "such statement", number=number)
    check = own_checks(link, [each.statement for each in link.statements.all()])[number]
    if link.is_host or not check.differences:
        raise Refusal("no_difference", "This hall has no difference with the host to accept.")
    what = "Accepting the host's figures"
    require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)
    account = accounts.link(link.code, link.own_number)
    for each in check.differences:
        cents = each.stated_cents - each.booked_cents
        post(
            kind="link_accepted",
            ref=accepted_ref(link, each.game),
            booking=booking_for(None),
            moves=[Move(debit=accounts.ERRORS, credit=account, cents=cents)],
        )
    check_statements(link, kept.month)
    note(link=link.code, statement=number, reason=reason)


@command("link_account.written_off")
def write_off(
    *, actor: Staff, approver: Staff | None, link_id: int, hall: int, due_cents: int, reason: str
) -> None:
    """Bring what this hall owes one that it no longer hears from to what their managers agree."""
    link = get_link(link_id)
    account = next((each for each in accounts_of(link) if each.hall == hall), None)
    if account is None:
        raise NotFound("not_found", "There is no such account.")
    if not account.ended:
        raise Refusal("hall_in_link", f"{account.name} is still in the link, so settle with it.")
    if not (cents := account.due_cents - due_cents):
        raise Refusal("no_difference", f"That is already what is left with {account.name}.")
    what = f"Writing off a {'gain' if cents > 0 else 'loss'} of {dollars(abs(cents))}"
    require_approval(actor=actor, approver=approver, roles=SECOND_PERSONS, of=what)
    _post_write_off(link, account.account, cents)
    note(link=link.code, hall=hall, amount_cents=cents, reason=reason)


def undo_write_offs(link: Link, hall: int) -> None:
    """Put an account back on the statements, which are the same in both halls."""
    account = accounts.link(link.code, hall)
    if cents := settled_by_ref(account)[f"link:{link.id}"]:
        _post_write_off(link, account, cents)


def _post_write_off(link: Link, account: str, cents: int) -> None:
    post(
        kind="link_written_off",
        ref=f"link:{link.id}",
        booking=booking_for(None),
        moves=[Move(debit=account, credit=accounts.ERRORS, cents=cents)],
    )
