"""This selector says when the computer calls its next ball."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.audit.models import AuditEntry
from games.models import Game


@dataclass(frozen=True)
class AutoTurn:
    """This is the computer's next turn. It changes with each ball, and when auto-call is set."""

    game_id: int
    call_number: int
    set_by_entry: int
    set_at: datetime
    due_at: datetime


def next_auto_turn() -> AutoTurn | None:
    game = Game.objects.filter(status__in=Game.IN_PLAY, auto_call_seconds__gt=0).first()
    if game is None:
        return None
    switched_on = AuditEntry.objects.filter(action="auto_call.set").latest("number")
    since = max(switched_on.at, game.last_ball_at or switched_on.at)
    due_at = since + timedelta(seconds=game.auto_call_seconds or 0)
    return AutoTurn(game.id, len(game.record.calls) + 1, switched_on.number, switched_on.at, due_at)
