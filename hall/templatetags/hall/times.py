"""These tags show times of day as the hall's wall clock does."""

import json
from datetime import datetime, time

from django import template
from django.utils import dateformat, timezone

from core.clock import now
from core.utc_offsets import utc_offsets
from core.words import clock_time
from hall.details.models import Hall

register = template.Library()


@register.filter(expects_localtime=True)
def clock(at: datetime | time | None, day_format: str = "") -> str:
    """Show a time as "7:05 PM", or with the format "M j", as "Mar 1, 7:05 PM"."""
    if not isinstance(at, datetime | time):
        return ""
    if day_format and isinstance(at, datetime):
        return f"{dateformat.format(at, day_format)}, {clock_time(at)}"
    return clock_time(at)


@register.simple_tag
def clock_now() -> str:
    return clock_time(timezone.localtime(now()))


@register.filter
def utc_offsets_json(hall: Hall | None) -> str:
    """Return the table from which a page's scripts tell the hall's time."""
    return json.dumps(utc_offsets(hall.zone) if hall else [], separators=(",", ":"))
