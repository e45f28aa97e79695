"""/healthz answers 200 while the hall can sell and show balls, and 503 when it cannot."""

import shutil

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import clock
from core.database.stalls import writes_are_stalled
from core.web.access import ANYONE
from floor.live import process
from hall.details.selectors.hall import audit_head

LOW_DISK_BYTES = 100 * 1024 * 1024


def _database() -> str:
    try:
        audit_head()
        return "down" if writes_are_stalled() else "ok"
    except Error:
        return "down"


def _push() -> str:
    live = process.current()
    if live is None or not live.feed.working:
        return "down"
    return "degraded" if live.relay and not live.relay.working else "ok"


def _disk() -> str:
    return "degraded" if shutil.disk_usage(settings.DATA_DIR).free < LOW_DISK_BYTES else "ok"


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": _database(), "push": _push(), "disk": _disk()}
    parts["clock"] = "degraded" if clock.doubt() else "ok"
    status = min(parts.values(), key=["down", "degraded", "ok"].index)
    return JsonResponse(
        {"status": status, **parts, "sockets": process.screens().connected},
        status=503 if status == "down" else 200,
    )


healthz.access = (ANYONE,)  # type: ignore[attr-defined]
