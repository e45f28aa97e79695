"""Which device is asking, and which are in use."""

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
    """Who a device's secret stands for. It holds no member of staff's role."""

    device_id: int
    account_id: int
    roles = (PLAYER,)
    is_authenticated = True

    @property
    def pk(self) -> str:
        return f"player:{self.account_id}"


def _player_at(devices: QuerySet[Device], in_clear: bool = False) -> Player:
    rows = devices.values_list("id", "account_id", "end", "good_until")
    for device_id, account_id, end, good_until in rows:
        if end:
            raise ShutOut("device_ended", _ENDED[end])
        # A token that never ends is not for plain HTTP.
        if good_until <= clock.now() if good_until else in_clear:
            raise ShutOut("device_ended", "Ask at the till for today's code. Your balance is safe.")
        return Player(device_id, account_id)
    raise ShutOut("device_ended", "This device is not paired. Ask at the till for a code.")


def player_with(secret: str, in_clear: bool = False) -> Player:
    return _player_at(Device.objects.filter(token_hash=hash_token(secret)), in_clear)


def player_on(device_id: int) -> Player:
    """For a command: the device may have been shut out while it waited for the lock."""
    return _player_at(Device.objects.filter(id=device_id))


def devices_in_use() -> QuerySet[Device]:
    return Device.objects.in_use()


@dataclass(frozen=True)
class Standing:
    """A device in use, and the last audit entry that changed what it shows."""

    device_id: int
    changed: int
    for_one_day: bool


def standings_of(secrets: Sequence[str]) -> dict[str, Standing]:
    """Look up many secrets at once. Those of no device in use are left out."""
    by_hash = {hash_token(secret): secret for secret in secrets}
    devices = devices_in_use().filter(token_hash__in=list(by_hash))
    rows = devices.values_list("token_hash", "id", "account__changed_entry", "good_until")
    return {
        by_hash[hashed]: Standing(device_id, changed, good_until is not None)
        for hashed, device_id, changed, good_until in rows
    }


def code_to_print(account: PlayerAccount, staff: Staff) -> str:
    """Only for whoever saw the PIN entered. Blank once it is used or too old."""
    fresh = account.pairing_ends_at and account.pairing_ends_at > clock.now()
    return (account.pairing_code or "") if fresh and account.pairing_by_id == staff.id else ""
