"""These selectors identify the device that is asking, and list the devices in use."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from core import clock
from core.errors import Refusal
from core.web.access import PLAYER
from hall.staff.credentials import hash_token
from hall.staff.models import Staff
from sales.accounts.models import Device, PlayerAccount

DEVICE_PREFIX = "bd_"

_ENDED: dict[str, str] = {
    Device.End.MOVED: "Your faces and balance have moved to another device.",
    Device.End.DISABLED: "Staff have switched this device off. Your faces and balance are safe.",
    Device.End.LEFT: "This device has been signed out.",
    Device.End.EXCLUDED: "Your break from play has begun. Collect your balance at the till.",
    Device.End.LOCKED: "That was too many wrong PINs. Ask at the till. Your balance is safe.",
}


class ShutOut(Refusal):
    status = 401


@dataclass(frozen=True)
class Player:
    """A player is whoever holds a device's secret. A player has none of the staff's roles."""

    device_id: int
    account_id: int
    roles = (PLAYER,)
    is_authenticated = True

    @property
    def pk(self) -> str:
        return f"player:{self.account_id}"


def _player_at(devices: QuerySet[Device], in_clear: bool = False) -> Player:
    row = devices.values_list("id", "account_id", "end", "good_until").first()
    if row is None:
        raise ShutOut("device_ended", "This device is not paired. Ask at the till for a code.")
    device_id, account_id, end, good_until = row
    if end:
        raise ShutOut("device_ended", _ENDED[end])
    # A token that never ends is refused on plain HTTP, where others may read it.
    if good_until <= clock.now() if good_until else in_clear:
        raise ShutOut("device_ended", "Ask at the till for today's code. Your balance is safe.")
    return Player(device_id, account_id)


def player_with(secret: str, in_clear: bool = False) -> Player:
    return _player_at(Device.objects.filter(token_hash=hash_token(secret)), in_clear)


def player_on(device_id: int) -> Player:
    """Check a device again inside a command.

    It may have been shut out while the command waited for the write lock.
    """
    return _player_at(Device.objects.filter(id=device_id))


@dataclass(frozen=True)
class DeviceInUse:
    """This names a device in use, and the last audit entry that changed what it shows."""

    device_id: int
    changed: int
    for_one_day: bool


def devices_by_secret(secrets: Sequence[str]) -> dict[str, DeviceInUse]:
    """Look up many secrets at once, leaving out any that belongs to no device in use."""
    by_hash = {hash_token(secret): secret for secret in secrets}
    devices = Device.objects.in_use().filter(token_hash__in=list(by_hash))
    rows = devices.values_list("token_hash", "id", "account__changed_entry", "good_until")
    return {
        by_hash[hashed]: DeviceInUse(device_id, changed, good_until is not None)
        for hashed, device_id, changed, good_until in rows
    }


def code_to_print(account: PlayerAccount, staff: Staff) -> str:
    """Return the account's pairing code, but only to the person who saw its PIN entered.

    Return "" to anyone else, and once the code is used or too old.
    """
    fresh = account.pairing_ends_at and account.pairing_ends_at > clock.now()
    return (account.pairing_code or "") if fresh and account.pairing_by_id == staff.id else ""
