"""Whatever guests on the Wi-Fi ask of a real server, staff and players are served.

Each machine is a loopback address of its own.
"""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from django.core.signals import request_started

from bingohall import lanes
from bingohall.server.uvicorn_parts import LONGEST_HEAD
from core.network import connections
from hall.staff.services import lockout
from tests.support.players import call_until_it_wins, new_player
from tests.support.processes import wait_until
from tests.support.staff import PASSWORD, hire

GUEST, OTHER_GUEST, OFFICE = "127.0.0.66", "127.0.0.67", "127.0.0.20"
CSRF = "a" * 32
MADE_UP = [
    {},
    {"Cookie": f"csrftoken={CSRF}; sessionid={'x' * 32}; sessionid_station=1.abc:def:ghi"},
    {"Authorization": "Bearer made-up"},
]


@pytest.fixture
def machine(server):
    """Makes a browser. At any address but the server's own, it asks for the hall by name."""
    with ExitStack() as browsers:

        def at(address, person=None):
            headers = {"X-CSRFToken": CSRF} | ({} if address == "127.0.0.1" else {"Host": "hall"})
            cookies = {"csrftoken": CSRF}
            if person:
                cookies |= {name: each.value for name, each in person.client.cookies.items()}
            transport = httpx.HTTPTransport(local_address=address, verify=False)
            client = httpx.Client(
                base_url=server.url,
                transport=transport,
                headers=headers,
                cookies=cookies,
                timeout=30,
            )

            def keep_token_in_step(request):
                fresh = [each.value for each in client.cookies.jar if each.name == "csrftoken"]
                if len(fresh) > 1:
                    client.cookies.delete("csrftoken", domain="")
                    request.headers.pop("Cookie")
                    client.cookies.set_cookie_header(request)
                request.headers["X-CSRFToken"] = client.cookies["csrftoken"]

            client.event_hooks["request"] = [keep_token_in_step]
            return browsers.enter_context(client)

        yield at


def sign_in(browser, username, password=PASSWORD, **options):
    body = {"username": username, "password": password}
    answer = browser.post("/api/v1/sign-in/", json=body, **options)
    return "welcome" if answer.is_success else answer.json()["error"]["code"]


def sent(server, text, address=GUEST):
    """A client that sends this, and then neither writes nor reads."""
    port = urlsplit(server.url).port
    client = socket.create_connection(("127.0.0.1", port), 30, (address, 0))
    client.sendall(text.replace("\n", "\r\n").encode())
    return client


def head(request, headers):
    lines = [f"{request} HTTP/1.1", "Host: hall", *(f"{k}: {v}" for k, v in headers.items())]
    return "\n".join(lines) + "\n\n"


@contextmanager
def stuck(*addresses):
    """Every request from these addresses keeps whatever thread it is given. Yields their paths."""
    began, go_on = [], threading.Event()

    def hold(environ, **_):
        if environ["REMOTE_ADDR"] in addresses:
            began.append(environ["PATH_INFO"])
            go_on.wait(60)

    request_started.connect(hold)
    try:
        yield began
    finally:
        request_started.disconnect(hold)
        go_on.set()


def test_play_goes_on_while_guests_hold_every_thread_they_can_get(server, hall, machine):
    hall.open()
    player = new_player(hall)
    player.buy()
    hall.start("Page 2")
    face = player.faces("Page 2")[0]
    hire("boss", "manager")
    office = machine(OFFICE)
    assert sign_in(office, "boss") == "welcome"
    office.post("/api/v1/sign-out/").raise_for_status()
    asked = [
        "POST /api/v1/sign-in/",
        "POST /api/v1/play/bingo/",
        f"POST /api/v1/{hall.in_game('balls/')}",
        "GET /guide.pdf",
        "GET /api/v1/prices/",
        "GET /static/hall/logo.svg",
    ]
    with stuck(GUEST, OTHER_GUEST) as began, ExitStack() as guests:
        for address in (GUEST, OTHER_GUEST) * 2:
            for request in asked:
                for headers in MADE_UP:
                    guests.enter_context(sent(server, head(request, headers), address))
        wait_until(lambda: len(began) >= 4)

        caller, till = machine(OFFICE, hall.caller), machine(OFFICE, hall.cashier)
        ball = next(ball for ball in range(1, 76) if ball not in hall.game["calls"])
        call = {"ball": ball, "call_number": len(hall.game["calls"]) + 1}
        assert caller.post(f"/api/v1/{hall.in_game('balls/')}", json=call).is_success
        assert ball in hall.game["calls"]
        sale = {"items": {"6-on-regular-book": 1}, "total_cents": 800}
        assert till.post(f"/api/v1/{hall.at('sales/')}", json=sale).json()["total_cents"] == 800
        assert till.get("/static/hall/logo.svg").is_success
        assert machine(OFFICE, hall.manager).get("/api/v1/backups/").is_success

        call_until_it_wins(hall, face)
        player.daub()
        [claim, *_] = (
            machine("127.0.0.30")
            .post(
                "/api/v1/play/bingo/",
                json={"game_id": hall.game_id, "calls": player.daubed},
                headers={"Authorization": f"Bearer {player.token}"},
            )
            .json()
        )
        assert claim["status"] == "valid"

        for browser in (office, machine("127.0.0.1")):
            assert browser.get("/sign-in/").status_code == 200
            assert sign_in(browser, "boss") == "welcome"
        assert len(began) == 4


def test_a_queue_of_devices_holds_up_neither_staff_nor_a_bingo(server, hall, machine):
    hall.open()
    token = {"Authorization": f"Bearer {new_player(hall).token}"}
    with stuck(GUEST) as began, ExitStack() as room:
        for _ in range(12):
            room.enter_context(sent(server, head("GET /api/v1/play/", token)))
        wait_until(lambda: len(began) >= 3)
        assert machine(OFFICE, hall.caller).get("/api/v1/console/").is_success
        shout = machine("127.0.0.30").post("/api/v1/play/bingo/", headers=token)
        assert shout.json()["error"]["code"] == "bad_input"


def test_a_new_station_signs_in_ahead_of_a_guest_s_thirty_tries(server, hall, machine, monkeypatch):
    hire("boss", "manager")
    checked, queued, check = [], [], lockout.check_password
    answer = lanes.SharedPool.answer

    def queue(pool, asker, *request):
        queued.append(asker)
        return answer(pool, asker, *request)

    def check_once_all_are_waiting(given, kept):
        wait_until(lambda: OFFICE in queued)
        checked.append(given)
        return check(given, kept)

    monkeypatch.setattr(lanes.SharedPool, "answer", queue)
    monkeypatch.setattr(lockout, "check_password", check_once_all_are_waiting)
    guest = machine(GUEST)
    with ThreadPoolExecutor(30) as tabs:
        tries = [tabs.submit(sign_in, guest, f"name{number}", "wrong") for number in range(30)]
        wait_until(lambda: len(queued) == 30)
        assert sign_in(machine(OFFICE), "boss") == "welcome"
    assert {each.result() for each in tries} == {"sign_in_refused"}
    assert checked.index(PASSWORD) <= 2


def test_a_guest_s_wrong_passwords_lock_only_unknown_browsers(server, hall, machine):
    hire("boss", "manager")
    office = machine(GUEST)  # As behind a router that gives everyone one address.
    assert sign_in(office, "boss") == "welcome"
    office.post("/api/v1/sign-out/").raise_for_status()
    guest = machine(GUEST)
    codes = [sign_in(guest, "boss", "wrong") for _ in range(31)]
    assert codes == ["sign_in_refused"] * 4 + ["locked_out"] * 26 + ["too_fast"]
    assert sign_in(office, "boss") == sign_in(machine("127.0.0.1"), "boss") == "welcome"
    assert sign_in(machine(OTHER_GUEST), "boss") == "locked_out"
    assert sign_in(machine(OTHER_GUEST), "boss", headers=MADE_UP[1]) == "locked_out"


def test_unfinished_uploads_stop_neither_reports_nor_backups(server, hall, machine):
    upload = {
        "Content-Type": "multipart/form-data; boundary=b",
        "Content-Length": 100_000,
        "Cookie": f"csrftoken={CSRF}",
    }
    with ExitStack() as guests:
        for address in ("/sign-in/", "/api/v1/sign-in/", "/api/v1/backups/restore/?code=1"):
            for _ in range(5):
                guest = guests.enter_context(sent(server, head(f"POST {address}", upload) + "--b"))
                guest.settimeout(15)
                assert guest.recv(10) == b"HTTP/1.1 4"
        office = machine(OFFICE, hall.manager)
        assert office.get("/api/v1/reports/").is_success
        assert office.get("/api/v1/backups/").is_success


def is_dropped(client):
    try:
        return client.recv(1) == b""
    except ConnectionResetError:
        return True


def test_idle_connections_make_way_for_everyone_else_s(server, hall, machine, monkeypatch):
    monkeypatch.setattr(connections, "most_connections", lambda: 10)
    with ExitStack() as clients:
        slow_monitor = clients.enter_context(sent(server, "GET /healthz HTTP/1.1\n", OFFICE))
        idle = [clients.enter_context(sent(server, "")) for _ in range(30)]
        assert all(is_dropped(each) for each in idle[:21])
        assert machine(GUEST, hall.caller).get("/api/v1/console/").is_success
        slow_monitor.sendall(b"Host: hall\r\n\r\n")
        assert slow_monitor.recv(12) == b"HTTP/1.1 200"


def test_a_guest_cannot_fill_the_server_s_memory(server, machine, monkeypatch):
    monkeypatch.setattr(lanes, "GUESTS_MEMORY", lanes.MEGABYTE)
    with sent(server, head("POST /api/v1/sign-in/", {"Content-Length": 2 * lanes.MEGABYTE})):
        wait_until(lambda: machine(GUEST).get("/healthz").status_code == 429)
        assert machine(OTHER_GUEST).get("/healthz").status_code == 200
    with sent(server, "GET / HTTP/1.1\nEndless: " + "x" * LONGEST_HEAD) as endless:
        assert is_dropped(endless)
