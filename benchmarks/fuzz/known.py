"""This module puts a hall in mid-game, and lists what is in it."""

from collections.abc import Iterator
from typing import Any

from benchmarks.rig.bench import LOOPBACK
from benchmarks.rig.staff import Caller, Station, basket
from hall.staff.credentials import PRACTICE_PIN

PLAYERS_PIN = "2468"
APPROVALS = [{"username": name, "pin": PRACTICE_PIN} for name in ("manager", "chairperson")]
SIGNED = {"reason": "To fuzz the next step.", "approval": APPROVALS[-1]}
UNFINISHED = ("waiting", "playing")
LINKED_GAMES = "/link/"
LISTS = ("pots", "products", "programs", "session-types", "policies", "reports", "jobs")


def _names_in(station: Station, address: str) -> list[str]:
    rows = station.get(f"{address}/")
    return [next(row[key] for key in ("code", "key", "name") if key in row) for row in rows]


def _open_account(station: Station, name: str) -> str:
    player = {"name": name, "born_on": "1950-06-01", "pin": PLAYERS_PIN}
    return str(station.post("accounts/", **player, cash_cents=100_00)["code"])


def _pair(station: Station, account: str) -> Any:
    pairing = station.post(f"accounts/{account}/pairing-code/", pin=PLAYERS_PIN)
    return station.post("play/pair/", code=pairing["code"])


def what_is_known(station: Station) -> dict[str, Any]:
    """Start a game, and return real values for the fuzzer to use.

    `values` is keyed by a field's name, or by the word before a parameter in an address.
    """
    caller = Caller(station)
    sale = station.post(caller.sales, **basket())
    for _ in range(5):
        call = caller.next_call()
        caller.game = station.post(caller.at("balls/"), **call)
    device = _pair(station, _open_account(station, "A player on a device"))
    at_the_till = _open_account(station, "A player at the till")
    names = {address: _names_in(station, address) for address in LISTS}
    session, game = sale["session_id"], caller.game["id"]
    values = {
        **names,
        "accounts": [at_the_till],
        "device_id": [_pair(station, at_the_till)["device_id"]],
        "session_id": [1, session, session],
        "game_id": [1, game, game, game + 1],
        "part_id": [1, caller.game["part_id"]],
        "receipt": ["1", sale["code"]],
        "receipts": [["1"], [sale["code"]]],
        "items": [{code: 1} for code in basket()["items"]],
        "packages": [{}],
        "product": names["products"],
        "session_type": names["session-types"],
        "pot": ["loonie"],
        "pattern": ["One Line"],
        "pin": [PLAYERS_PIN],
        "extension": ["csv", "xlsx", "pdf", "json"],
        "from": [station.hall.facts["today"][:8] + "01"],
        "to": [station.hall.facts["today"]],
        "approval": APPROVALS,
    }
    return _known(station, values, session) | {"device_token": device["token"]}


def what_is_known_of_links(station: Station, link_port: int) -> dict[str, Any]:
    """Open the hall's port with one more link, and return real values for the links' routes."""
    terms, address = station.get("links/")[0]["terms"], f"{LOOPBACK}:{link_port}"
    wanted = {"name": "Own Link", "terms": terms, "address": address, "port": link_port}
    own = station.ask("POST", "links/", wanted)
    invitation = station.post(f"links/{own['id']}/invitations/", name="Northside")
    links, facts = station.get("links/"), station.hall.facts
    spare = station.ask("POST", "links/", wanted | {"name": "Spare Link"})
    unwanted = station.post(f"links/{own['id']}/invitations/", name="Southside")
    books = [station.get(f"links/{link['id']}/books/") for link in links]
    values = {
        "link_id": [link["id"] for link in links],
        "game_id": facts["linked_games"],
        "hall": [1, 2, 3],
        "halls": [1, 2, 3],
        "statements": [each["number"] for book in books for each in book["statements"]],
        "code": [invitation["code"]],
        "terms": [terms, terms | {"pot_count": 40}],
        "month": [facts["today"]],
        "version": [None],
        "reason": ["It was agreed."],
        "approval": APPROVALS,
    }
    aims = {
        "/{link_id}/close/": {"link_id": spare["id"]},
        "/{invitation_id}/": {"link_id": own["id"], "invitation_id": unwanted["id"]},
    }
    return _known(station, values, facts["session_id"]) | {"aims": aims}


def linked_passes(station: Station, known: dict[str, Any]) -> Iterator[str]:
    """Yield the addresses of each pass, having moved the hall and `known` on to suit it."""
    session = f"sessions/{known['session_id']}/"

    def abandon_linked_games() -> None:
        for game in station.get(f"{session}games/"):
            if game["id"] in known["values"]["game_id"] and game["status"] in UNFINISHED:
                station.post(f"games/{game['id']}/abandon/", **SIGNED)

    yield LINKED_GAMES
    abandon_linked_games()
    joined, hosted = _add_linked_games(station, session)
    station.post(f"games/{hosted}/start/")
    known["values"]["game_id"] = [joined, hosted, hosted]
    known["aims"] |= {"/give-up/": {"game_id": joined}, "/go-on/": {"hall": 2}}
    yield LINKED_GAMES
    abandon_linked_games()
    yield "/v1/links/"


def _add_linked_games(station: Station, session: str) -> list[int]:
    """Add a game of each of the robots' two links to the session, and return their ids."""
    games, links = station.get(f"{session}program/")["games"], station.get("links/")[:2]
    perm, products = games[0]["papers"][0]["perm"], []
    for link in links:
        name, terms = f"Last {link['name']}", link["terms"]
        code = f"new-{link['id']}"
        part = {"pattern": terms["pattern"], "prize": {"kind": "linked", "link": link["code"]}}
        games.append({"name": name, "papers": [{"product": code, "perm": perm}], "parts": [part]})
        paper = {"price_cents": terms["price_cents"], "faces_per_page": terms["faces"]}
        products.append({"code": code, "name": name, **paper})
    station.post(f"{session}amendments/", games=games, new_products=products, **SIGNED)
    return [game["id"] for game in station.get(f"{session}games/")[-2:]]


def _known(station: Station, values: dict[str, Any], session_id: int) -> dict[str, Any]:
    return {
        "values": values,
        "session_id": session_id,
        "today": station.hall.facts["today"],
        "cookie": station.hall.facts["cookies"][station.username],
    }
