"""Every address that the server knows, tried by every role and by the public."""

import re
from copy import deepcopy
from typing import NamedTuple

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from core.web.access import ANYONE, PLAYER
from hall.staff.roles import AUDITOR, MANAGER, STAFF
from tests.support.players import new_player

# Opening a route to the public is a decision: it is made by adding it here.
PUBLIC = {
    "GET /",
    "GET /guide.pdf",
    "GET /guide/",
    "GET /healthz",
    "GET /monitor/",
    "GET /play/",
    "GET /play/turbo/",
    "GET /set-up/",
    "GET /sign-in/",
    "GET /switch/",
    "GET /trust/",
    "GET /trust/bingo-hall.crt",
    "GET /api/v1/docs/",
    "GET /api/v1/games/<int:game_id>/patterns/",
    "GET /api/v1/prices/",
    "GET /api/v1/schema/",
    "GET /api/v1/snapshot/",
    "POST /api/v1/backups/restore/",
    "POST /api/v1/play/pair/",
    "POST /api/v1/practice/device/",
    "POST /api/v1/practice/sign-in/",
    "POST /api/v1/set-up/",
    "POST /api/v1/sign-in/",
    "POST /api/v1/sign-out/",
    "POST /api/v1/switch/",
}
# These touch only the caller's own sign-in.
OWN_SIGN_IN = {"POST /api/v1/lock/", "PUT /api/v1/me/password/", "PUT /api/v1/me/pin/"}
# These only work something out from their body.
CALCULATORS = {"POST /api/v1/patterns/preview/"}

PART = re.compile(r"<(?:\w+:)?(\w+)>")
SAMPLE_PARTS = ("1", "2027-03-01", "00000000-0000-0000-0000-000000000000", "csv", "x")


class Door(NamedTuple):
    name: str
    method: str
    url: str
    access: tuple


def _url(pattern):
    def sample(match):
        regex = pattern.converters[match[1]].regex
        return next(text for text in SAMPLE_PARTS if re.fullmatch(regex, text))

    return PART.sub(sample, str(pattern))


def _served(patterns, prefix=""):
    """Each view comes once, though an address has a pattern for each of its routes' names."""
    for each in patterns:
        if isinstance(each, URLResolver):
            by_view = {inner.callback or inner: inner for inner in each.url_patterns}
            yield from _served(by_view.values(), prefix + str(each.pattern))
        else:
            yield prefix, each


def doors():
    for prefix, each in _served(get_resolver().url_patterns):
        view = each.callback
        if view.__name__ == "no_such_address":
            continue
        page = {"GET": getattr(view, "access", ())}
        for method, access in getattr(getattr(view, "cls", None), "access_by_method", page).items():
            url = f"/{prefix}{_url(each.pattern)}"
            yield Door(f"{method} /{prefix}{each.pattern}", method, url, access)


def knock(client, door):
    """Whatever the request changes is undone."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = client.generic(door.method, door.url, "{}", "application/json")
        transaction.set_rollback(True)
    client.cookies = cookies
    return response


def writes_of(client, door):
    with CaptureQueriesContext(connection) as queries:
        knock(client, door)
    return [query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]


def turned_away(response, door, signed_in):
    if not door.url.startswith("/api/"):
        return response.status_code == 403 if signed_in else sent_to_sign_in(response)
    if response.status_code != (403 if signed_in else 401):
        return False
    return not signed_in or response.json()["error"]["message"].startswith("Your role does not")


def sent_to_sign_in(response):
    return response.status_code == 302 and response.url.startswith("/sign-in/?next=")


def test_only_the_listed_routes_are_public():
    assert {door.name for door in doors() if ANYONE in door.access} == PUBLIC


def test_every_route_names_who_may_use_it_and_is_declared_once():
    assert [
        d.name for d in doors() if not d.access or set(d.access) - {ANYONE, PLAYER, *STAFF}
    ] == []
    names = [PART.sub("<>", door.name) for door in doors()]
    assert [name for name in names if names.count(name) > 1] == []


@pytest.mark.parametrize("role", [None, *STAFF])
def test_each_route_admits_its_own_roles_and_no_others(hall, role):
    hall.open()
    client = getattr(hall, role).client if role else Client()
    client.raise_request_exception = False
    wrong = []
    for door in doors():
        response = knock(client, door)
        public = ANYONE in door.access
        barred = not public and role not in door.access
        broken = response.status_code >= 500 and door.url != "/healthz"
        if broken or (not public and turned_away(response, door, bool(role)) != barred):
            wrong.append((door.name, response.status_code))
    assert wrong == []


def test_a_device_reaches_its_own_routes_and_no_others(hall):
    hall.open()
    client = new_player(hall).client
    client.raise_request_exception = False
    private = [door for door in doors() if ANYONE not in door.access]
    reached = {d.name for d in private if not turned_away(knock(client, d), d, signed_in=False)}
    assert reached == {door.name for door in private if PLAYER in door.access}
    assert all(" /api/v1/play/" in name for name in reached)
    assert all(door.access == (PLAYER,) for door in private if PLAYER in door.access)


def test_the_auditor_can_write_nothing(hall):
    hall.open()
    client, theirs = hall.auditor.client, [door for door in doors() if AUDITOR in door.access]
    assert {door.name for door in theirs if door.method != "GET"} <= OWN_SIGN_IN | CALCULATORS
    for door in theirs:
        if door.name not in OWN_SIGN_IN:
            assert writes_of(client, door) == [], door.name


def test_what_only_a_manager_reads_writes_nothing(hall):
    hall.open()
    client = hall.manager.client
    for door in doors():
        if door.method == "GET" and MANAGER in door.access and AUDITOR not in door.access:
            assert writes_of(client, door) == [], door.name
