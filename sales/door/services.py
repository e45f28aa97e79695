"""These commands keep the list of excluded people.

The audit trail is kept for ever, so it gets an entry's number and never a name.
"""

from collections.abc import Collection, Sequence
from datetime import date

from django.db.models import Max

from core import clock
from core.commands import command, note
from core.database.erasing import leave_no_trace
from core.errors import BadInput, Refusal, find
from core.prepared import insert
from core.questions import ask
from core.words import long_date
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from sales.accounts.models import Device, PlayerAccount
from sales.accounts.selectors.players import get_account
from sales.accounts.services.balances import refresh_devices
from sales.accounts.services.devices import shut_out
from sales.door.models import ExcludedPerson
from sales.door.rules.door import without_name
from sales.door.selectors import accounts_like, matches_of_account, paired_accounts
from sales.door.shapes import NewDecision, NewExclusion


def unsaved_exclusion(details: NewExclusion, today: date) -> ExcludedPerson:
    if details.until and details.until < today:
        raise BadInput.at("until", "That day has passed. Enter the last day of the exclusion.")
    if details.born_on and details.born_on > today:
        raise BadInput.at("born_on", "That date of birth is in the future.")
    person = ExcludedPerson(added_at=clock.now(), **dict(details))
    if person.binds_the_hall(today):
        _confirm_self_exclusion(person)
    return person


@command("exclusion.added")
def exclude_person(*, actor: Staff | None, details: NewExclusion) -> ExcludedPerson:
    person = unsaved_exclusion(details, the_hall().today())
    person.save()
    stop_devices_of(person)
    note(exclusion=person.id, ground=person.ground, until=person.until)
    return person


@command("exclusion.several_added")
def exclude_people(
    *, actor: Staff | None, people: Sequence[ExcludedPerson], cleared: Collection[int]
) -> None:
    """Save a long list at once. `cleared` has the accounts known to be like none of them."""
    last = ExcludedPerson.objects.aggregate(id=Max("id", default=0))["id"]
    insert(people)
    for account in paired_accounts():
        if account.id not in cleared:
            _stop_if_excluded(account)
    added = ExcludedPerson.objects.filter(id__gt=last).order_by("id")
    note(exclusions=list(added.values_list("id", "ground", "until")))


def _confirm_self_exclusion(person: ExcludedPerson) -> None:
    binding = "Nobody can shorten it or take it off the list."
    if person.until:
        ask(f"This self-exclusion {_lasts(person)}. {binding}", yes="Begin it")
    else:
        ask(
            f"No last day was entered. Is {person.name} to be excluded for life?",
            lines=[binding, "If it is for a set time, go back and enter its last day."],
            yes="Exclude for life",
        )


def stop_devices_of(person: ExcludedPerson) -> None:
    """Shut out this person's device, and have those of near matches show that they must wait."""
    for account in accounts_like(person, paired_accounts()):
        _stop_if_excluded(account)


def _stop_if_excluded(account: PlayerAccount) -> None:
    if matches_of_account(account).same:
        shut_out(account.id, Device.End.DISABLED)
    refresh_devices(account.id)


@command("exclusion.ended")
def end_exclusion(*, actor: Staff, exclusion_id: int, reason: str) -> None:
    person = find(ExcludedPerson.objects.all(), "such person on the list", id=exclusion_id)
    if person.binds_the_hall(the_hall().today()):
        message = f"A self-exclusion cannot be shortened. This one {_lasts(person)}."
        raise Refusal("self_exclusion_stands", message, logged=True)
    note(exclusion=exclusion_id, reason=without_name(reason, person.name))
    person.delete()
    leave_no_trace()


def _lasts(person: ExcludedPerson) -> str:
    return f"runs to the end of {long_date(person.until)}" if person.until else "has no end"


@command("exclusion.decided")
def decide_near_match(
    *, actor: Staff, approver: Staff | None, account_id: int, decision: NewDecision
) -> PlayerAccount:
    """Record whether an account's holder is an excluded person. It is decided only once."""
    account = get_account(account_id)
    waiting = {person.id: person for person in matches_of_account(account).near}
    person = waiting.get(decision.exclusion_id)
    if person is None:
        raise Refusal("nothing_to_decide", "That match is already settled. Reload the page.")
    manager = require_role(actor=actor, approver=approver, roles=[MANAGER], of="A near match")
    reason = without_name(decision.reason, f"{person.name} {account.name}")
    account.decisions.create(
        exclusion=person,
        same_person=decision.same_person,
        reason=reason,
        decided_by=manager,
        decided_at=clock.now(),
    )
    _stop_if_excluded(account)
    outcome = "the same person" if decision.same_person else "somebody else"
    note(account=account_id, exclusion=person.id, decision=outcome, reason=reason)
    return account
