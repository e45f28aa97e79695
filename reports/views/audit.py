"""These pages replay a game and show one entry of the audit trail."""

import json
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.audit.inspections import chain_faults
from core.audit.models import AuditEntry
from core.database.reading import consistent_read
from core.errors import find
from hall.details.selectors.hall import audit_head, the_hall
from hall.staff.roles import OVERSEERS
from hall.web.pages import page, signed_in
from reports.catalogue.transactions import transfers_of_entry
from reports.rules.entry_words import action_words
from reports.selectors.replay import replay_of
from reports.selectors.trail import replay_address, wordings
from reports.selectors.turbo_replay import turbo_replay_of
from reports.shapes.audit import Replay
from sessions.models import BingoSession


def _replay(request: HttpRequest, tell: Callable[[int], Replay], game_id: int) -> HttpResponse:
    with consistent_read():
        replay = tell(game_id)
    context = {"replay": replay, "data": replay.model_dump(mode="json")}
    return render(request, "reports/replay.html", context)


@page("reports/replays/<int:game_id>/", *OVERSEERS)
def game_replay(request: HttpRequest, game_id: int) -> HttpResponse:
    return _replay(request, replay_of, game_id)


@page("reports/replays/turbo/<int:game_id>/", *OVERSEERS)
def turbo_replay(request: HttpRequest, game_id: int) -> HttpResponse:
    return _replay(request, turbo_replay_of, game_id)


@page("reports/audit-trail/<int:number>/", *OVERSEERS)
def audit_entry(request: HttpRequest, number: int) -> HttpResponse:
    with consistent_read():
        entry = find(AuditEntry.objects.select_related("actor"), "such entry", number=number)
        context = {
            "entry": entry,
            "action": action_words(entry.action),
            "session": BingoSession.objects.filter(id=entry.session_id or 0).first(),
            "facts": wordings([entry], the_hall().zone)[0].each(entry.facts),
            "stored": json.dumps(entry.facts, indent=2, ensure_ascii=False),
            "table": transfers_of_entry(number, signed_in(request)),
            "replay": replay_address(entry),
            "faults": list(chain_faults(number, number)),
            "is_last": number >= audit_head().number,
        }
    return render(request, "reports/entry.html", context)
