"""These tags tell a page's scripts how to send a write. See static/hall/js/attempts.js."""

import re
from typing import Any

from django import template
from django.utils.html import format_html

from core.web import api
from hall.staff.roles import AUDITOR

register = template.Library()


@register.simple_tag
def unremembered_writes() -> str:
    """Give scripts a pattern for the routes that store no answer, and so cannot be settled."""
    patterns = [
        f"{route.method} {re.sub(r'<[^>]+>', '[^/]+', route.address)}"
        for route in api.ROUTES
        if route.method != "GET" and (route.sends_a_file or not route.once)
    ]
    return format_html('<meta name="unremembered-writes" content="{}">', "|".join(patterns))


@register.simple_tag
def sender(user: Any) -> str:
    """Name whoever is at the screen. An auditor writes nothing, and so settles nothing."""
    if not getattr(user, "pk", None) or getattr(user, "roles", None) == [AUDITOR]:
        return ""
    return format_html('<meta name="sender" content="staff:{}">', user.pk)
