from hall.roles import MANAGER
from hall.services import sealing
from hall.shapes.backups import KeyOnPaper, ShownKey
from hall.web import api
from hall.web.api import ApiRequest


@api.post("backups/recovery-key/", MANAGER, once=False)
def show_recovery_key(request: ApiRequest) -> ShownKey:
    """Show the key that opens the hall's backups. It is refused to a program's token."""
    key = sealing.show_key(actor=request.actor)
    return ShownKey(key=key.printed, number=key.number)


@api.post("backups/recovery-key/printed/", MANAGER)
def confirm_recovery_key(request: ApiRequest, body: KeyOnPaper) -> None:
    """Record that the key is on paper. The hall's unsealed backups are then sealed with it."""
    sealing.confirm_key_printed(actor=request.actor, last_group=body.last_group)
