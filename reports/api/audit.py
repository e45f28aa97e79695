"""These routes replay a game and fetch one entry of the audit trail."""

from core.audit.models import AuditEntry
from core.database.reading import consistent_read
from core.errors import find
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import OVERSEERS
from reports.selectors.replay import replay_of
from reports.selectors.turbo_replay import turbo_replay_of
from reports.shapes.audit import Replay, SealedEntry


@api.get("games/<int:game_id>/replay/", *OVERSEERS)
def replay_game(request: ApiRequest, game_id: int) -> Replay:
    """A game step by step: its balls, corrections, claims, closes and disputes."""
    with consistent_read():
        return replay_of(game_id)


@api.get("turbo/games/<int:game_id>/replay/", *OVERSEERS)
def replay_turbo_game(request: ApiRequest, game_id: int) -> Replay:
    """A Turbo game step by step: its balls, claims and close."""
    with consistent_read():
        return turbo_replay_of(game_id)


@api.get("audit/entries/<int:number>/", *OVERSEERS)
def get_audit_entry(request: ApiRequest, number: int) -> SealedEntry:
    """One entry of the audit trail, whole. The report `audit-trail` searches them."""
    return SealedEntry.model_validate(find(AuditEntry.objects.all(), "such entry", number=number))
