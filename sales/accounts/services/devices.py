"""These services pair a device with an account, and shut a device out."""

import secrets

from core import clock
from core.commands import command, note
from core.errors import NotFound, Refusal, find
from hall.staff.credentials import hash_token
from hall.staff.models import Staff
from hall.staff.roles import CASHIER, MANAGER
from sales.accounts.models import Device, PlayerAccount
from sales.accounts.rules.players import PAIRING_LASTS, as_stored, new_pairing_code
from sales.accounts.selectors.devices import DEVICE_PREFIX, code_to_print
from sales.accounts.selectors.players import get_account
from sales.accounts.services.balances import refresh_devices, require_may_play
from sessions.selectors.schedule import business_day_ends_at


@command("device.code_issued")
def issue_pairing_code(*, actor: Staff, account_id: int, renew: bool = False) -> PlayerAccount:
    """Issue a pairing code in place of any earlier one.

    The old device plays on until the code is used. `renew` keeps a code that this person has just
    printed, so that both slips work.
    """
    account = get_account(account_id)
    require_may_play(account)
    code = code_to_print(account, actor) if renew else ""
    others = PlayerAccount.objects.exclude(id=account_id)
    while not code or others.filter(pairing_code=code).exists():
        code = new_pairing_code(secrets.SystemRandom())
    account.pairing_code, account.pairing_by = code, actor
    account.pairing_ends_at = clock.now() + PAIRING_LASTS
    account.save()
    note(account=account_id)
    return account


def shut_out(account_id: int, end: Device.End) -> None:
    Device.objects.filter(account=account_id, ended_at=None).update(ended_at=clock.now(), end=end)
    refresh_devices(account_id)


def _issuer_still_sells(account: PlayerAccount) -> bool:
    """Say whether the person who issued the pairing code still works at the till.

    They have read the code, so it must stop working when they leave that job.
    """
    issuer = account.pairing_by
    return bool(issuer and issuer.is_active and issuer.holds(CASHIER, MANAGER))


@command("device.paired")
def pair_device(*, actor: None = None, code: str, in_clear: bool = False) -> tuple[Device, str]:
    """Pair a device by its code, and return the device and its secret.

    Only the secret's hash is stored. A secret sent over plain HTTP ends with the business day.
    """
    waiting = PlayerAccount.objects.filter(pairing_ends_at__gt=clock.now())
    account = waiting.filter(pairing_code=as_stored(code)).first()
    if account is None or not _issuer_still_sells(account):
        raise NotFound(
            "bad_pairing_code",
            "That code is wrong, used or too old. Check it, or ask at the till for a new one.",
        )
    require_may_play(account)
    account.pairing_code = None
    account.save(update_fields=["pairing_code"])
    shut_out(account.id, Device.End.MOVED)
    secret = DEVICE_PREFIX + secrets.token_urlsafe(32)
    device = Device.objects.create(
        account=account,
        token_hash=hash_token(secret),
        paired_at=clock.now(),
        good_until=business_day_ends_at() if in_clear else None,
    )
    note(account=account.id, device=device.id)
    return device, secret


@command("device.ended")
def end_device(*, actor: Staff | None, device_id: int, end: Device.End) -> None:
    """Shut a device out.

    The faces and the balance stay with the account, and a pairing code for a spare still works.
    """
    device = find(Device.objects.all(), "such device", id=device_id)
    if device.ended_at:
        raise Refusal("device_ended", f"Device {device_id} is already out of use.")
    shut_out(device.account_id, end)
    note(account=device.account_id, device=device_id)
