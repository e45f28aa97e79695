"""These services settle a write whose answer was lost: either it was done, or it never will be."""

import json
from contextlib import ExitStack
from datetime import timedelta
from typing import Literal

from core import clock, commands
from core.attempts.shapes import SettledAttempt
from core.audit.models import RememberedAnswer
from core.errors import TooFast
from core.unaudited import light_write

# A bad night loses a few dozen requests. The limit keeps one sender from filling the disk.
MOST_WITHDRAWN = 500
LONGEST_DELAY = timedelta(hours=1)
_UNDER_WAY = '"under way"'


def settle_attempt(*, key: str, sender: str, withdraw: bool) -> SettledAttempt:
    """Say whether the write under this key was done, and withdraw the key if it was not.

    The write lock puts this wholly before or after a request that is still on its way. It is
    no command, because a write that never happened is no part of the hall's history.
    """
    with ExitStack() as stack:
        commands.take_lock(stack)
        earlier = RememberedAnswer.objects.filter(key=key).first()
        if earlier is None and withdraw:
            _withdraw(key, sender)
    if earlier is None or earlier.withdrawn:
        return SettledAttempt(done=False, own=False, answer=None)
    own = earlier.sender == sender
    return SettledAttempt(done=True, own=own, answer=json.loads(earlier.answer) if own else None)


def _withdraw(key: str, sender: str) -> None:
    theirs = RememberedAnswer.objects.filter(sender=sender, withdrawn=True)
    if theirs.count() >= MOST_WITHDRAWN:
        # The oldest makes room. Its request is long gone, unless all these came in a rush.
        oldest = theirs.earliest("at")
        if clock.now() - oldest.at < LONGEST_DELAY:
            raise TooFast("too_fast", "Too many requests have gone astray. Tell a manager.")
        oldest.delete()
    RememberedAnswer.objects.create(key=key, sender=sender, withdrawn=True, at=clock.now())


def reserve_key(*, key: str, sender: str) -> Literal["reserved", "under_way", "done"]:
    """Mark work such as printing as begun, or say how far an earlier try at it has come."""
    with ExitStack() as stack:
        commands.take_lock(stack)
        begun = {"sender": sender, "answer": _UNDER_WAY, "at": clock.now()}
        earlier, is_first = RememberedAnswer.objects.get_or_create(key=key, defaults=begun)
    if is_first:
        return "reserved"
    return "under_way" if earlier.answer == _UNDER_WAY else "done"


def finish_key(*, key: str) -> None:
    with light_write():
        RememberedAnswer.objects.filter(key=key).update(answer="null")


def release_key(*, key: str) -> None:
    with ExitStack() as stack:
        commands.take_lock(stack)
        RememberedAnswer.objects.filter(key=key).delete()
