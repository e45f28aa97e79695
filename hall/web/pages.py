"""This module registers pages. A page only reads, and makes any change through the API.

@page("till/", CASHIER, MANAGER, menu=("Stations", "Till", 10))
def till(request: HttpRequest) -> HttpResponse: ...

The function's name is the URL's name.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from django.core import paginator
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from core.web.access import admits
from hall.dating.selectors import clock_state
from hall.details.models import Hall
from hall.details.selectors.hall import hall_if_set_up
from hall.provinces.jurisdictions import ListedIn, every_province
from hall.staff.models import Staff

V = TypeVar("V", bound=Callable[..., HttpResponse])

MENU_GROUPS = ("Stations", "Tonight", "Money", "Reports", "Set-up", "Hall")
ROWS_A_PAGE = 50


@dataclass(frozen=True)
class Page:
    address: str
    access: tuple[str, ...]
    view: Callable[..., HttpResponse]
    menu: tuple[str, str, int] | None
    listed_in: ListedIn


@dataclass(frozen=True)
class MenuItem:
    label: str
    url: str
    current: bool


@dataclass(frozen=True)
class MenuGroup:
    name: str
    items: list[MenuItem]


PAGES: list[Page] = []


def page(
    address: str,
    *access: str,
    menu: tuple[str, str, int] | None = None,
    listed_in: ListedIn = every_province,
) -> Callable[[V], V]:
    """Register a page for these roles.

    `menu` is the group, the label, and the place in the group. `listed_in` keeps the page off the
    menu in a province that has no use for it.
    """

    def register(view: V) -> V:
        PAGES.append(Page(address, access, view, menu, listed_in))
        return view

    return register


def signed_in(request: HttpRequest) -> Staff:
    assert isinstance(request.user, Staff)
    return request.user


def _served(each: Page) -> Callable[..., HttpResponse]:
    @require_safe
    @never_cache
    @ensure_csrf_cookie
    @wraps(each.view)
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        hall = hall_if_set_up()
        with timezone.override(hall.zone if hall else None):
            return each.view(request, **arguments)

    view.access = each.access  # type: ignore[attr-defined]
    return view


def urlpatterns() -> list[URLPattern]:
    """List the pages' addresses, each fixed one before any pattern that would also match it."""
    ordered = sorted(PAGES, key=lambda each: "<" in each.address)
    return [path(each.address, _served(each), name=each.view.__name__) for each in ordered]


def menu_for(request: HttpRequest, hall: Hall | None, under: str = "") -> list[MenuGroup]:
    """Return the user's menu. `under` is an address to mark, in place of the page's own."""
    at_path = under or request.path
    user = getattr(request, "user", None)
    links = sorted(
        (each.menu[2], each.menu[0], each.menu[1], f"/{each.address}")
        for each in PAGES
        if each.menu and admits(each.access, user)
        if not hall or each.listed_in(hall.jurisdiction)
    )
    here = max((url for *_, url in links if at_path.startswith(url)), key=len, default="")
    groups = [
        MenuGroup(
            name, [MenuItem(label, url, url == here) for _, at, label, url in links if at == name]
        )
        for name in MENU_GROUPS
    ]
    return [group for group in groups if group.items]


def page_of(request: HttpRequest, rows: Any, size: int = ROWS_A_PAGE) -> "paginator.Page[Any]":
    """Return the part of a long list that `?page=` asks for, or the nearest that there is."""
    return paginator.Paginator(rows, size).get_page(request.GET.get("page"))


def hall_context(request: HttpRequest) -> dict[str, Any]:
    hall: Any = SimpleLazyObject(hall_if_set_up)
    menu = SimpleLazyObject(lambda: menu_for(request, hall))
    return {"hall": hall, "menu": menu, "clock_state": SimpleLazyObject(clock_state)}
