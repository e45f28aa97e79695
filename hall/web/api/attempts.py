"""These routes settle a write whose answer was lost."""

from core.attempts import services as attempts
from core.attempts.shapes import AttemptToSettle, SettledAttempt
from core.web import api
from core.web.access import PLAYER
from core.web.api import ApiRequest
from hall.staff.roles import AUDITOR, STAFF

WRITERS = [role for role in STAFF if role != AUDITOR]


def _settle(request: ApiRequest, body: AttemptToSettle) -> SettledAttempt:
    api.check_key(body.key)
    sender = str(request.http.user.pk)
    return attempts.settle_attempt(key=body.key, sender=sender, withdraw=body.withdraw)


@api.post("attempts/settle/", *WRITERS, once=False)
def settle_attempt(request: ApiRequest, body: AttemptToSettle) -> SettledAttempt:
    """Settle for good a write whose answer was lost.

    If it was not done it never will be: a late request under its key gets `attempt_withdrawn`.
    """
    return _settle(request, body)


@api.post("play/attempts/settle/", PLAYER, once=False)
def settle_attempt_on_device(request: ApiRequest, body: AttemptToSettle) -> SettledAttempt:
    """Settle for good a device's write whose answer was lost."""
    return _settle(request, body)
