"""These routes show the recovery key, and record that it is on paper."""

from core.web import api
from core.web.api import ApiRequest
from hall.backups.services import sealing
from hall.backups.shapes import KeyOnPaper, ShownKey
from hall.staff.roles import MANAGER


@api.post("backups/recovery-key/", MANAGER, once=False)
def show_recovery_key(request: ApiRequest) -> ShownKey:
    """Show the key that opens the hall's backups. It is refused to a program's token."""
    key = sealing.show_key(actor=request.actor)
    return ShownKey(key=key.printed, number=key.number)


@api.post("backups/recovery-key/printed/", MANAGER)
def confirm_recovery_key(request: ApiRequest, body: KeyOnPaper) -> None:
    """Record that the key is on paper. The hall's unsealed backups are then sealed with it."""
    sealing.confirm_key_printed(actor=request.actor, last_group=body.last_group)
