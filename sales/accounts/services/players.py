"""These services open an account, and change its PIN, limit and exclusion.

The audit trail is kept for ever, so it gets the account's number and never a name.
"""

from datetime import date, timedelta
from secrets import SystemRandom

from django.db.models import Q

from core import clock, commands
from core.commands import command, note
from core.database.erasing import forget_answers_about, leave_no_trace
from core.errors import BadInput, NotAllowed, Refusal
from core.money import dollars
from core.questions import ask
from core.versions import require_unchanged
from core.words import listed, long_date
from hall.details.selectors.hall import the_hall
from hall.staff.credentials import hash_pin, pin_matches
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON, MANAGER, PAYMASTER
from hall.staff.services.approvals import require_approval, require_role
from hall.staff.services.lockout import Lock, Place, forget_wrong_tries
from sales.accounts.models import Device, PlayerAccount
from sales.accounts.rules.players import new_account_code
from sales.accounts.selectors.players import account_coded, get_account, limit_version
from sales.accounts.services.balances import deposit, refresh_devices
from sales.accounts.services.devices import issue_pairing_code, shut_out
from sales.accounts.shapes import NewAccount
from sales.door.models import ExcludedPerson
from sales.door.rules.door import without_name
from sales.door.rules.names import Match, match, same_words
from sales.door.selectors import age_check, matches_of
from sales.door.services import decide_near_match, stop_devices_of
from sales.door.shapes import NewDecision

FROM_ACCOUNT = "From their player account."


def open_account(
    *, actor: Staff, details: NewAccount, approver: Staff | None = None
) -> PlayerAccount:
    """Open an account. Hashing its PIN is slow, so that is done before the write lock is taken."""
    return enrol_player(
        actor=actor, approver=approver, details=details, pin_hash=hash_pin(details.pin)
    )


@command("account.opened")
def enrol_player(
    *, actor: Staff, details: NewAccount, pin_hash: str, approver: Staff | None = None
) -> PlayerAccount:
    near = _require_admitted(details)
    _require_first_account(actor, approver, details)
    account = PlayerAccount.objects.create(
        code=new_account_code(SystemRandom()),
        pin_hash=pin_hash,
        name=details.name,
        born_on=details.born_on,
        limit_cents=details.limit_cents,
        opened_at=clock.now(),
        opened_by=actor,
    )
    _confirm_limit(details.limit_cents, waits=False)
    note(account=account.id)
    for person in near:
        decision = NewDecision(exclusion_id=person.id, same_person=False, reason=details.decision)
        decide_near_match(actor=actor, approver=approver, account_id=account.id, decision=decision)
    if details.cash_cents or details.card_cents:
        deposit(actor=actor, account_id=account.id, money=details)
    return issue_pairing_code(actor=actor, account_id=account.id)


def _require_admitted(details: NewAccount) -> list[ExcludedPerson]:
    """Return the near matches on the door list, once a decision on them has been given."""
    check = age_check()
    if details.born_on > check.born_by:
        raise BadInput.at("born_on", f"Players must be {check.minimum_age} or older.")
    same, near = matches_of(details.name, details.born_on)
    if same:
        raise Refusal(
            "excluded", "This person is on the list of excluded people. Call the manager."
        )
    if near and not details.decision:
        by_name = any(not each.born_on and same_words(each.name, details.name) for each in near)
        people = listed([_described(person) for person in near])
        code = "excluded" if by_name else "manager_must_decide"
        raise _for_a_manager(code, f"The list of excluded people has {people}.")
    return near


def _require_first_account(actor: Staff, approver: Staff | None, details: NewAccount) -> None:
    """Refuse a second account for one person.

    It would be a way round their spending limit, and round the rule of one device.
    """
    born = details.born_on
    swapped = Q(born_on__year=born.year, born_on__month=born.day, born_on__day=born.month)
    for account in PlayerAccount.objects.filter(Q(born_on=born) | swapped):
        how = match(account.name, account.born_on, details.name, born)
        if how == Match.SAME:
            message = f"This player already has an account, as {account.name}. Find it by name."
            raise Refusal("account_exists", message)
        if how == Match.NEAR:
            if not details.decision:
                raise _for_a_manager(
                    "manager_must_decide", f"{_described(account)} has an account."
                )
            require_role(actor=actor, approver=approver, roles=[MANAGER], of="A near match")
            reason = without_name(details.decision, f"{account.name} {details.name}")
            note(not_the_holder_of_account=account.id, reason=reason)


def _described(person: ExcludedPerson | PlayerAccount) -> str:
    return f"{person.name} (born {long_date(person.born_on)})" if person.born_on else person.name


def _for_a_manager(code: str, finding: str) -> Refusal:
    message = f"{finding} A manager must check the ID, and decide whether this is somebody else."
    return Refusal(code, message, fields={"decision": message})


def check_account_pin(*, code: str, pin: str, on_a_device: bool = False) -> None:
    """Refuse a wrong PIN for an account.

    Call this outside any command, because a wrong try must be committed by itself. Tries on a
    device are counted separately, so that a passer-by cannot lock the player out at the till.
    """
    account = account_coded(code)
    place = Place("device" if on_a_device else "till")
    lock = Lock(_holder(account.id), "PIN", place, remedy="Ask a manager to set a new one")
    tried_before = lock.refuse_if_locked()
    right = pin_matches(pin, account.pin_hash)
    if tried_before or not right:
        _count_try(actor=None, account_id=account.id, lock=lock, right=right)
    lock.refuse_if_locked()  # Guesses sent together all pass the first check.
    if not right:
        message = "That is not the account's PIN. Try again."
        raise NotAllowed("wrong_account_pin", message, fields={"pin": message})


def _holder(account_id: int) -> str:
    """Return the name under which an account's wrong PINs are counted.

    It has a capital letter, so it cannot clash with a username, which is counted in lower case.
    """
    return f"Account {account_id}"


@command("account.pin_tried")
def _count_try(*, actor: None, account_id: int, lock: Lock, right: bool) -> None:
    lock.refuse_if_locked()
    if right:
        lock.clear()
    else:
        lock.count_wrong_try()
    note(account=account_id, right=right)


@command("account.pin_reset")
def reset_pin(*, actor: Staff, approver: Staff | None, account_id: int, pin_hash: str) -> None:
    """Set a new PIN. A second person must approve, because the PIN is all that a cash-out needs."""
    roles = (MANAGER, CHAIRPERSON, PAYMASTER) if actor.holds(MANAGER) else (MANAGER,)
    require_approval(actor=actor, approver=approver, roles=roles, of="A player's new PIN")
    PlayerAccount.objects.filter(id=account_id).update(pin_hash=pin_hash)
    forget_wrong_tries(_holder(account_id), "PIN")
    note(account=account_id)


def _confirm_limit(cents: int | None, *, waits: bool) -> None:
    """Ask for any limit to be confirmed, because a mistyped one cannot be raised again at once."""
    if cents is None:
        return
    hours = the_hall().rules.limit_wait_hours
    when = f"after {hours} hours" if waits else f"now, and raising it takes {hours} hours"
    ask(
        f"Set a spending limit of {dollars(cents)} a day? It starts {when}.",
        yes=f"Yes, {dollars(cents)} a day",
    )


@command("account.limit_set")
def set_limit(
    *, actor: Staff | None, account_id: int, cents: int | None, version: str | None = None
) -> PlayerAccount:
    account = get_account(account_id)
    require_unchanged(version, limit_version(account), "this player's limit")
    wait = timedelta(hours=the_hall().rules.limit_wait_hours)
    limit = account.limit.changed(cents, clock.now(), wait)
    _confirm_limit(cents, waits=limit.next_from is not None)
    account.limit_cents, account.next_limit_cents = limit.cents, limit.next_cents
    account.next_limit_from, account.changed_entry = limit.next_from, commands.current().number
    account.save()
    note(account=account_id, waits=limit.next_from is not None)
    return account


@command("account.excluded")
def exclude_self(*, actor: Staff | None, account_id: int, days: int) -> PlayerAccount:
    """Begin or lengthen a self-exclusion, which nobody can shorten.

    The balance can still be cashed out, and unplayed faces can still be refunded.
    """
    account = get_account(account_id)
    if account.closed_at:
        raise Refusal("account_closed", "This account is closed. Add the player to the door list.")
    until = the_hall().today() + timedelta(days=days)
    account.excluded_until = max(until, account.excluded_until or until)
    account.pairing_code = None
    account.save()
    entry = _list_at_the_door(account, account.excluded_until)
    shut_out(account_id, Device.End.EXCLUDED)
    stop_devices_of(entry)
    refresh_devices(account_id)
    note(account=account_id)
    return account


def _list_at_the_door(account: PlayerAccount, until: date) -> ExcludedPerson:
    """Put the holder on the door list, or lengthen the entry that is there."""
    facts = {
        "name": account.name,
        "born_on": account.born_on,
        "ground": ExcludedPerson.Ground.SELF,
        "description": FROM_ACCOUNT,
    }
    entry = ExcludedPerson.objects.filter(**facts).first() or ExcludedPerson(**facts, until=until)
    if entry.until:
        entry.until = max(entry.until, until)
    entry.added_at = clock.now()
    entry.save()
    return entry


def close_account(account: PlayerAccount) -> None:
    """Close an account and erase its holder's details.

    Its number and the history of its money stay.
    """
    ExcludedPerson.objects.filter(
        name=account.name,
        born_on=account.born_on,
        description=FROM_ACCOUNT,
        until__lt=the_hall().today(),
    ).delete()
    account.decisions.all().delete()
    if the_hall().rules.winner_details_days <= commands.ANSWERS_KEPT_FOR.days:
        forget_answers_about(account.name, account.born_on)
    leave_no_trace()
    shut_out(account.id, Device.End.DISABLED)
    PlayerAccount.objects.filter(id=account.id).update(
        name="Closed account", born_on=None, pin_hash="", pairing_code=None, closed_at=clock.now()
    )
