"""These pages list patterns and draw them."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.paper import Pattern
from games.pattern_library import LIBRARY
from games.rules.patterns import MAX_GRIDS
from games.selectors.paper import get_pattern
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in


@page("patterns/", *OVERSEERS, menu=("Set-up", "Patterns", 50))
def patterns(request: HttpRequest) -> HttpResponse:
    rows = list(Pattern.objects.order_by("id"))
    groups: dict[str, list[Pattern]] = {"": []}
    for pattern in rows:
        groups.setdefault(pattern.group, []).append(pattern)
    context = {
        "groups": [(name or "This hall’s own", held) for name, held in groups.items() if held],
        "count": len(rows),
        "lacking": len({*map(str.casefold, LIBRARY)} - {row.name.casefold() for row in rows}),
        "may_edit": MANAGER in signed_in(request).roles,
    }
    return render(request, "games/patterns.html", context)


@page("patterns/new/", MANAGER)
def new_pattern(request: HttpRequest) -> HttpResponse:
    return _editor(request, None)


@page("patterns/<int:pattern_id>/", *OVERSEERS)
def pattern_page(request: HttpRequest, pattern_id: int) -> HttpResponse:
    return _editor(request, get_pattern(pattern_id))


def _editor(request: HttpRequest, pattern: Pattern | None) -> HttpResponse:
    came_from = request.GET.get("for", "")
    context = {
        # The program editor sends people here, and keeps their draft until they return.
        "back": came_from if re.fullmatch(r"/programs/[a-z0-9/-]+", came_from) else "/patterns/",
        "shown": pattern,
        "own": pattern and not pattern.from_library,
        "drawing": pattern.drawing if pattern else {"grids": ["." * 25], "any_of": 1},
        "max_grids": MAX_GRIDS,
        "may_edit": MANAGER in signed_in(request).roles,
    }
    return render(request, "games/pattern_editor.html", context)
