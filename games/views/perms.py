"""These pages list, import and show perms."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.paper import Perm
from games.perms.paper import COLOURS, FORMATS, MAX_SHEETS
from games.perms.rows import MAX_FACES, MAX_FILE_BYTES
from games.selectors.paper import face_window, get_perm
from games.selectors.printing import next_to_print
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in

FACES_SHOWN = 6


@page("perms/", *OVERSEERS, menu=("Set-up", "Perms", 60))
def perms(request: HttpRequest) -> HttpResponse:
    context = {
        "perms": Perm.objects.all(),
        "max_faces": MAX_FACES,
        "may_edit": MANAGER in signed_in(request).roles,
    }
    return render(request, "games/perms.html", context)


@page("perms/import/", MANAGER)
def perm_import(request: HttpRequest) -> HttpResponse:
    context = {"max_faces": MAX_FACES, "max_megabytes": MAX_FILE_BYTES // 1_000_000}
    return render(request, "games/perm_import.html", context)


@page("perms/<int:perm_id>/", *OVERSEERS)
def perm_page(request: HttpRequest, perm_id: int) -> HttpResponse:
    perm = get_perm(perm_id)
    asked = request.GET.get("face", "").strip()[:12]
    number = int(asked) if asked.isdecimal() else perm.first_number
    window = face_window(perm, number, FACES_SHOWN)
    context = {
        "perm": perm,
        "asked": asked,
        "not_found": asked and not (asked.isdecimal() and number in window.faces),
        "window": window,
        "printings": perm.printings.all(),
        "kept": perm.printings.exists() or perm.game_papers.exists(),
        "next_to_print": next_to_print(perm),
        "new_serial": 100_000 + secrets.randbelow(900_000),
        "formats": {on: f"{on} ON" for on in FORMATS},
        "colours": list(COLOURS),
        "max_sheets": MAX_SHEETS,
        "may_edit": MANAGER in signed_in(request).roles,
    }
    return render(request, "games/perm.html", context)
