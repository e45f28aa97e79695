"""This page previews a list from a spreadsheet, and imports it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from core.sheets.reader import MAX_LIST_BYTES
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER
from hall.web.pages import menu_for, page
from planning.lists.registry import LIST_KINDS, list_kind


@page("import/<slug:kind>/", MANAGER)
def list_import(request: HttpRequest, kind: str) -> HttpResponse:
    chosen = list_kind(kind)
    layout = chosen.layout()
    context = {
        "menu": menu_for(request, the_hall(), under=reverse(chosen.page)),
        "kind": chosen,
        "kinds": LIST_KINDS.values(),
        "most_rows": f"{layout.most_rows:,}",
        "columns": [column for column in layout.columns if column.about],
        "max_megabytes": MAX_LIST_BYTES // 1_000_000,
    }
    return render(request, "planning/list_import.html", context)
