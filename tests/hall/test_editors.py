"""Every editor refuses a save that was begun before somebody else's."""

from typing import NamedTuple

import pytest
from django.urls import get_resolver

from core.web.api import ROUTES
from tests.links.support import host_a_link
from tests.support.deals import LUCKY_LOON
from tests.support.hall import refused
from tests.support.players import PLAYER_PIN, new_player
from tests.support.raffles import FIFTY

# Each of these replaces something without a version, for the reason that is given.
NOT_EDITORS = {
    "me/password/": "A secret is never read, so no form holds an old one.",
    "me/pin/": "A secret.",
    "staff/<int:staff_id>/password/": "A secret.",
    "staff/<int:staff_id>/pin/": "A secret.",
    "accounts/<str:code>/pin/": "A secret.",
    "message/": "The latest announcement is meant to replace the last.",
    "games/<int:game_id>/auto-call/": "A switch on the live console.",
    "games/<int:game_id>/paper/": "It reports what went out, with a reason, as an incident.",
    "claims/<int:claim_id>/": "One answer about the card in hand, on the live console.",
    "camera/": "Each picture is meant to replace the last.",
    "play/daub/": "One device's own marks.",
    "play/turbo/shutters/": "One device's own marks.",
    "links/<int:link_id>/address/": "It is wherever the host was last said to be.",
    "practice/robots/": "A switch in a practice hall.",
    "practice/links/<int:link_id>/halls/<int:number>/": "A switch in a practice hall.",
}
EVENT = {"date": "2027-04-01", "session_type": "evening", "name": "Gala", "starts_at": "19:00"}
PRINTER = {"name": "Front", "address": "/dev/usb/lp0"}
CHARITY = {"name": "Band", "licence_number": "L1"}


class Edit(NamedTuple):
    """A change to save, with the version that was read before it."""

    address: str
    version: str
    body: dict
    page: str = ""


def changed(address, read, page, without=(), **changes):
    body = {key: read[key] for key in read.keys() - {"id", "version", *without}}
    return Edit(address, read["version"], body | changes, page)


def renamed_first(manager, address, key, page, without=(), field="name"):
    first = manager.get(address)[0]
    return changed(f"{address}{first[key]}/", first, page, without, **{field: "Another"})


def added(manager, address, facts, page, key="id"):
    saved = manager.post(address, **facts)
    return Edit(f"{address}{saved[key]}/", saved["version"], facts | {"name": "Another"}, page)


def reversed_order(manager, address, page):
    read = manager.get(address)
    return changed(address, read, page, order=read["order"][::-1])


def change_staff(hall):
    cashier = hall.cashier.get("me/")
    return Edit(f"staff/{cashier['id']}/", cashier["version"], {"roles": ["runner"]}, "/staff/")


def change_hall_details(hall):
    read = hall.manager.get("hall-details/")
    return changed("hall-details/", read, "/hall-details/", name="Another")


def set_house_rules(hall):
    version = hall.manager.get("house-rules/")["version"]
    return Edit("house-rules/", version, {"refund_days": 45}, "/house-rules/")


def change_link(hall):
    link = host_a_link()
    body = {"name": "Another", "terms": link.stored_terms}
    return Edit(f"links/{link.pk}/", link.version, body, "/links/")


def change_week(hall):
    return changed("week/", hall.manager.get("week/"), "/schedule/", starts={})


def change_price_list(hall):
    read = hall.manager.get("price-lists/")[0]
    prices = {code: cents + 5 for code, cents in read["prices_cents"].items()}
    address = f"price-lists/{read['id']}/"
    return changed(address, read, f"/{address}", prices_cents=prices)


def change_program(hall):
    code = hall.manager.get("programs/")[0]["code"]
    address = f"programs/{code}/"
    return changed(address, hall.manager.get(address), "", ["code"], name="Another")


def redefine_pot(hall):
    pot = hall.manager.get("pots/")[0]
    body = pot["settings"] | {"name": "Another"}
    return Edit(f"pots/{pot['code']}/", pot["version"], body)


def change_pattern(hall):
    first = hall.manager.get("patterns/")[0]
    return added(hall.manager, "patterns/", {"name": "Ours", "drawing": first["drawing"]}, "")


def plan_backups(hall):
    read = hall.manager.get("backups/")["settings"]
    return changed("backups/settings/", read, "/backups/", keep_days=99)


def set_charity_share(hall):
    read = hall.manager.post("charities/shares/", month="2027-03-01", share_bp=45_00)
    return changed("charities/shares/", read, "/charities/", share_bp=50_00)


def save_bookkeeping(hall):
    read = hall.manager.get("bookkeeper/accounts/")
    return changed("bookkeeper/accounts/", read, "", program="xero")


def assign_charity(hall):
    charity, line = (
        hall.manager.post("charities/", **CHARITY),
        hall.manager.get("charities/roster/")[-1],
    )
    body = {key: line[key] for key in ("session_type", "business_date")}
    body["charity_id"] = charity["id"]
    return Edit("charities/roster/", line["version"], body, "/charities/roster/")


def set_account_limit(hall):
    player = new_player(hall)
    version = hall.manager.get(player.at())["limit_version"]
    body = {"limit_cents": 40_00, "pin": PLAYER_PIN}
    return Edit(player.at("limit/"), version, body, f"/{player.at()}")


def set_own_limit(hall):
    hall.player = new_player(hall)
    version = hall.manager.get(hall.player.at())["limit_version"]
    return Edit("play/limit/", version, {"limit_cents": 40_00})


EDITS = {
    **{
        each.__name__: each
        for each in (
            *(change_staff, change_hall_details, set_house_rules, change_week, change_price_list),
            *(change_program, redefine_pot, change_pattern, plan_backups, set_charity_share),
            *(assign_charity, set_account_limit, set_own_limit, save_bookkeeping, change_link),
        )
    },
    "change_product": lambda hall: renamed_first(hall.manager, "products/", "code", "/products/"),
    "change_policy": lambda hall: renamed_first(
        hall.manager, "policies/", "key", "/policies/", ["key"], "title"
    ),
    "rename_session_type": lambda hall: renamed_first(
        hall.manager, "session-types/", "code", "/schedule/", ["code"]
    ),
    "change_special_event": lambda hall: added(
        hall.manager, "special-events/", EVENT, "/schedule/"
    ),
    "change_printer": lambda hall: added(hall.manager, "printers/", PRINTER, "/printers/"),
    "change_charity": lambda hall: added(hall.manager, "charities/", CHARITY, "/charities/"),
    "change_raffle": lambda hall: added(hall.manager, "raffles/", FIFTY, "", "code"),
    "change_ticket_type": lambda hall: added(
        hall.manager, "ticket-types/", {"name": "Loon", **LUCKY_LOON}, "", "code"
    ),
    "order_products": lambda hall: reversed_order(hall.manager, "product-order/", "/products/"),
    "order_policies": lambda hall: reversed_order(hall.manager, "policy-order/", "/policies/"),
}


def routes():
    assert get_resolver().url_patterns  # Reading them registers every route.
    return {route.function.__name__: route for route in ROUTES}


def test_every_route_that_replaces_something_is_tried_here():
    replacing = {name: each for name, each in routes().items() if each.method in ("PUT", "PATCH")}
    untried = {route.address for name, route in replacing.items() if name not in EDITS}
    assert untried == set(NOT_EDITORS), "Give a new editor a version, and a case in EDITS."


@pytest.mark.parametrize("name", EDITS)
def test_a_stale_save_is_refused_and_a_program_may_leave_the_version_out(hall, name):
    edit, method = EDITS[name](hall), routes()[name].method.lower()
    if edit.page:
        assert edit.version in hall.manager.client.get(edit.page).text

    def save(**version):
        getattr(hall, "player", hall.manager).send(method, edit.address, edit.body | version)

    save(version=edit.version)
    with refused("changed_meanwhile") as refusal:
        save(version=edit.version)
    save(version=refusal.details["version"])
    save()
