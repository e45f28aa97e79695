"""A real hall beyond loopback. The address 127.0.0.2 stands for the hall's network."""

import asyncio
import json
import os
import re
import socket
import ssl
import stat
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, time, timedelta
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from django.conf import settings as django_settings
from django.test import Client
from playwright.sync_api import expect
from websockets.asyncio.client import connect as async_connect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from bingohall.https import port
from bingohall.https.authority import Authority, authorities, authority_for
from bingohall.routing import make_application
from bingohall.server import serving
from core.web.api import ROUTES
from floor.live.loops import registered_steps
from hall.web import names
from hall.web.pages import PAGES
from tests.bingohall.remote import MANAGER
from tests.support.browser import CHROMIUMS, PATIENCE_MS, QUIET
from tests.support.hall import MONDAY, SampleHall
from tests.support.players import PLAYER_PIN, new_player
from tests.support.processes import program
from tests.support.server import following
from tests.support.staff import PASSWORD, code_of, found, hire

pytestmark = pytest.mark.standalone

NETWORK = "127.0.0.2"
PC_NAME = "hall-pc"


@pytest.fixture
def serve(transactional_db, settings, tmp_path, monkeypatch):
    """`serve()` runs what `bingohall serve --host 127.0.0.2` does, in a thread."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(socket, "gethostname", lambda: PC_NAME)
    monkeypatch.setattr(names, "FRESH_SECONDS", -1)

    def start(host=NETWORK):
        stack = started.enter_context(ExitStack())
        listener = serving.Listener(stack.enter_context(socket.create_server((host, 0))))
        guard = stack.enter_context(serving.guarding(listener, any_port=True))
        ready = threading.Event()
        server = serving.Server(make_application(registered_steps()), ready.set, guard)
        thread = threading.Thread(target=server.run, args=[[listener.socket]], daemon=True)
        thread.start()
        stack.callback(thread.join, 30)
        stack.callback(setattr, server, "should_exit", True)
        assert ready.wait(30), "The server did not start"
        site = guard.site
        return SimpleNamespace(
            site=site, http=site.http_url(host), https=site.https_url(host), stop=stack.close
        )

    with ExitStack() as started:
        yield start


def trusting(http_url, **headers):
    """Trust only what the plain-HTTP page offers."""
    pem = httpx.get(f"{http_url}/trust/bingo-hall.crt", headers=headers).raise_for_status().text
    context = ssl.create_default_context(cadata=pem)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def send(browser, address, **body):
    headers = {"X-CSRFToken": browser.cookies["csrftoken"], "Origin": str(browser.base_url)}
    return browser.post(f"/api/v1/{address}", json=body, headers=headers)


@contextmanager
def signed_in(hall_at, username="manager"):
    with httpx.Client(base_url=hall_at.https, verify=trusting(hall_at.http)) as browser:
        browser.get("/sign-in/").raise_for_status()
        send(browser, "sign-in/", username=username, password=PASSWORD).raise_for_status()
        yield browser


def served_certificate(hall_at, trust, name=NETWORK):
    with (
        socket.create_connection((NETWORK, hall_at.site.https_port), timeout=30) as plain,
        trust.wrap_socket(plain, server_hostname=name) as secure,
    ):
        return x509.load_der_x509_certificate(secure.getpeercert(binary_form=True))


def run_apart(coroutine):
    with ThreadPoolExecutor(1) as apart:  # Playwright may hold this thread's event loop.
        return apart.submit(asyncio.run, coroutine).result()


async def first_frame(url, trust):
    # The threaded client reads and writes one TLS socket from two threads, and can hang for good.
    async with asyncio.timeout(30), async_connect(url, ssl=trust, proxy=None) as feed:
        return await feed.recv()


def test_a_new_hall_is_set_up_over_its_own_https_and_keeps_its_key_to_itself(installation):
    server = installation.start("serve", "--host", NETWORK, "--port", "0")
    code = server.wait_for(r"Set-up code: (\S+)")[1]
    https = server.wait_for(r"(https://\S+:\d+)/")[1]
    trust = trusting(server.url)
    offered = x509.load_der_x509_certificate(trust.get_ca_certs(binary_form=True)[0])
    fingerprint = offered.fingerprint(hashes.SHA256()).hex(" ", 4).upper()
    assert fingerprint in server.output
    assert fingerprint in httpx.get(server.url, follow_redirects=True).text
    assert fingerprint in installation.run("certificate").stdout

    assert installation.run("init", "--sample", "ontario").returncode == 0
    with httpx.Client(base_url=https, verify=trust, timeout=60) as browser:
        page = browser.get("/set-up/").raise_for_status()
        done = send(browser, "set-up/", code=code, manager=MANAGER).raise_for_status()
        assert len(browser.cookies.jar) >= 2
        assert all(cookie.secure for cookie in browser.cookies.jar)
        assert "strict-transport-security" not in {*page.headers, *done.headers}
    assert "version" in run_apart(first_frame(f"{https.replace('http', 'ws')}/ws/hall/", trust))

    (key,) = (installation.data_dir / "certificates").glob("*.key")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert installation.run("backup", "copy.zip").returncode == 0
    with zipfile.ZipFile(installation.folder / "copy.zip") as backup:
        assert not any(b"PRIVATE KEY" in backup.read(name) for name in backup.namelist())


def test_nothing_of_staff_is_asked_for_or_accepted_in_clear(serve):
    found()
    hire("manager")
    hall_at = serve()
    with signed_in(hall_at) as browser, httpx.Client(base_url=hall_at.http) as guest:
        token = send(browser, "tokens/", name="Books", roles=["manager"]).json()["secret"]
        bearer = {"Authorization": f"Bearer {token}"}
        guest.headers["Cookie"] = "; ".join(f"{c.name}={c.value}" for c in browser.cookies.jar)

        open_routes = set()
        for route in ROUTES:
            answer = guest.request(route.method, "/api/v1/" + re.sub("<.*?>", "1", route.address))
            if not (answer.status_code == 403 and "https_needed" in answer.text):
                open_routes.add(route.address)
        assert "play/exclusion/" not in open_routes
        assert {each for each in open_routes if not each.startswith("play/")} == {
            "snapshot/",
            "prices/",
            "schema/",
            "games/<int:game_id>/patterns/",
        }
        for page in PAGES:
            answer = guest.get("/" + re.sub("<.*?>", "1", page.address))
            if not answer.headers.get("location", "").startswith("/trust/?next="):
                assert page.address.startswith(("trust/", "monitor/", "guide", "play/"))
                assert 'type="password"' not in answer.text
                assert "set-cookie" not in answer.headers
        assert guest.get("/monitor/").status_code == 200
        assert code_of(guest.get("/api/v1/snapshot/", headers=bearer)) == (403, "https_needed")
        assert browser.get("/api/v1/me/", headers=bearer).json()["name"] == "Books"
        assert browser.get("/api/v1/me/").json()["username"] == "manager"


def test_another_machine_cannot_claim_to_be_a_proxy_or_this_pc(serve):
    found()
    hire("manager")
    hall_at = serve()
    claims = {"Host": "localhost", "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.3")) as guest:
        answer = guest.post(f"{hall_at.http}/api/v1/sign-in/", headers=claims)
    assert code_of(answer) == (403, "https_needed")


def test_a_sign_in_from_before_https_is_ended(serve, client):
    found()
    client.force_login(hire("manager"))
    hall_at = serve()
    name = django_settings.SESSION_COOKIE_NAME
    overheard = {"Cookie": f"{name}={client.cookies[name].value}"}
    me = httpx.get(f"{hall_at.https}/api/v1/me/", headers=overheard, verify=trusting(hall_at.http))
    assert code_of(me) == (401, "sign_in_needed")


def test_loopback_and_a_proxy_need_no_certificate(serve):
    found()
    hire("manager")
    hall_at = serve("127.0.0.1")
    proxied = {"Host": "hall.example.org", "X-Forwarded-For": "192.0.2.7"}
    url = f"{hall_at.http}/sign-in/"
    assert 'type="password"' in httpx.get(url).text
    assert (
        'type="password"' in httpx.get(url, headers=proxied | {"X-Forwarded-Proto": "https"}).text
    )
    in_clear = httpx.get(url, headers={"X-Forwarded-For": "192.0.2.7"}, follow_redirects=True)
    assert "Staff need HTTPS" in in_clear.text
    assert (hall_at.site.https_port, authorities()) == (None, [])


def test_a_container_goes_by_its_hosts_address(serve, settings):
    found()
    hire("manager")
    settings.IN_CONTAINER = True
    settings.ALLOWED_HOSTS = ["192.0.2.20", "localhost", "127.0.0.1"]
    hall_at = serve()
    assert served_certificate(hall_at, trusting(hall_at.http, Host="192.0.2.20"), "192.0.2.20")
    url = f"{hall_at.http}/sign-in/"
    assert httpx.get(url, headers={"Host": "192.0.2.20"}).headers["location"].startswith("/trust/")
    assert httpx.get(url, headers={"Host": "localhost:8000"}).status_code == 200


def test_only_the_halls_own_names_are_answered(serve):
    found()
    hire("manager")
    hall_at = serve()

    def opens_socket(name, feed="hall"):
        with socket.create_connection((NETWORK, hall_at.site.http_port)) as line:
            try:
                with connect(f"ws://{name}/ws/{feed}/", sock=line, origin=f"http://{name}"):
                    return True
            except InvalidStatus:
                return False

    for name in (NETWORK, PC_NAME, f"{PC_NAME}.local", "localhost"):
        assert httpx.get(f"{hall_at.http}/monitor/", headers={"Host": name}).status_code == 200
        assert opens_socket(name) and opens_socket(name, "camera")
    for name in ("other.example", f"{PC_NAME}.example", "192.0.2.1"):
        answer = httpx.get(f"{hall_at.http}/api/v1/snapshot/", headers={"Host": name})
        assert code_of(answer) == (400, "unknown_host")
        assert not opens_socket(name) and not opens_socket(name, "camera")


def shake_hands(server_context, trust, name):
    to_server, to_station = ssl.MemoryBIO(), ssl.MemoryBIO()
    station = trust.wrap_bio(to_station, to_server, server_hostname=name)
    server = server_context.wrap_bio(to_server, to_station, server_side=True)
    for side in (station, server):
        with pytest.raises(ssl.SSLWantReadError):
            side.do_handshake()
    station.do_handshake()


@pytest.mark.parametrize("other", ["bank.example", "play.bingo", "192.168.1.1", "2001:db8::1"])
def test_the_authority_cannot_vouch_for_another_name(other, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    authority = authority_for("bingo", ["192.168.1.20", "bingo"])
    trust = ssl.create_default_context(cadata=authority.pem.decode())
    shake_hands(authority.server_context(datetime.now(UTC)), trust, "bingo")
    monkeypatch.setattr(Authority, "names", [other])
    with pytest.raises(ssl.SSLCertVerificationError, match="subtree violation"):
        shake_hands(authority.server_context(datetime.now(UTC)), trust, other)


def test_a_new_address_is_served_and_the_old_names_stay_trusted(serve, settings):
    settings.NETWORK_NAME = "legion"
    found()
    hire("manager")
    hall_at = serve("127.0.0.3")
    by_name = trusting(hall_at.http)
    hall_at.stop()

    hall_at = serve()
    assert served_certificate(hall_at, by_name, f"{PC_NAME}.local")
    assert served_certificate(hall_at, by_name, "legion.local")
    assert httpx.get(f"{hall_at.http}/monitor/", headers={"Host": "legion.local"}).is_success
    assert served_certificate(hall_at, trusting(hall_at.http))
    assert len(authorities()) == 2


def test_an_address_that_arrives_after_the_start_is_the_halls_own(transactional_db, monkeypatch):
    adapters = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(names, "FRESH_SECONDS", -1)
    own = names.OwnNames("0.0.0.0")
    assert "192.0.2.20" not in own.names
    adapters.append(ifaddr.Adapter("eth0", "eth0", [ifaddr.IP("192.0.2.20", 24, "eth0")]))
    assert run_apart(own.admit("192.0.2.20"))


def test_the_certificate_follows_the_date_without_a_restart(serve, monkeypatch):
    found()
    hire("manager")
    today = datetime.now(UTC)
    hall_at = serve()
    with monkeypatch.context() as wrong:
        wrong.setattr(port, "clock", SimpleNamespace(now=lambda: today - timedelta(days=3650)))
        trust = trusting(hall_at.http)
        with pytest.raises(ssl.SSLCertVerificationError, match="expired"):
            served_certificate(hall_at, trust)
    renewed = served_certificate(hall_at, trust)
    assert renewed.not_valid_before_utc < today - timedelta(days=366)
    assert renewed.not_valid_after_utc > today + timedelta(days=366)
    assert renewed.not_valid_after_utc - renewed.not_valid_before_utc <= timedelta(days=825)


def test_callers_who_never_finish_a_handshake_do_not_keep_a_station_out(serve, monkeypatch):
    monkeypatch.setattr(port, "HANDSHAKES_AT_ONCE", 5)
    monkeypatch.setattr(port, "HANDSHAKE_SECONDS", 600)
    found()
    hire("manager")
    hall_at = serve()
    trust = trusting(hall_at.http)
    assert served_certificate(hall_at, trust)
    with ExitStack() as held:
        silent = []
        for _ in range(8):
            to, guest = (NETWORK, hall_at.site.https_port), ("127.0.0.3", 0)
            silent.append(held.enter_context(socket.create_connection(to, 30, guest)))
            assert served_certificate(hall_at, trust)
        assert silent[0].recv(1) == b""


def resumes(hall_at, token):
    with following(hall_at.http) as screen:
        screen.connection.send(json.dumps({"type": "resume", "token": token}))
        return screen.snapshot(lambda message: message["type"] == "resumed")["changed"] is not None


def test_a_phone_plays_in_clear_until_the_business_day_ends(serve, clock):
    hall = SampleHall(clock)
    hall.open()
    player = new_player(hall, name="Zelda Sample")
    seller = player.buy_at_till()["seller_name"]
    hall_at = serve()
    with httpx.Client(base_url=f"{hall_at.http}/api/v1/play/") as phone:
        lasting = {"Authorization": f"Bearer {player.token}"}
        assert code_of(phone.get("", headers=lasting)) == (401, "device_ended")
        assert not resumes(hall_at, player.token)

        token = phone.post("pair/", json={"code": player.pairing_code()}).json()["token"]
        phone.headers["Authorization"] = f"Bearer {token}"
        assert phone.post("purchases/", json=player.basket()).status_code == 201
        told = "".join(phone.get(at).raise_for_status().text for at in ("", "statement/", "shop/"))
        assert not [word for word in ("Zelda", "1950-06-01", seller) if word in told]
        refused = phone.post("exclusion/", json={"days": 180, "pin": PLAYER_PIN})
        assert code_of(refused) == (403, "https_needed")

        hall.set_clock(MONDAY + timedelta(days=1), time(4, 59))
        assert phone.get("").status_code == 200
        assert resumes(hall_at, token)
        hall.wait(60)
        assert not resumes(hall_at, token)
        assert code_of(phone.get("")) == (401, "device_ended")
        # Whoever overheard the token gains nothing by taking it to an encrypted address.
        encrypted = Client(headers={"Authorization": f"Bearer {token}"})
        assert code_of(encrypted.get("/api/v1/play/", secure=True)) == (401, "device_ended")
    assert hall.cashier.get(player.at())["device_id"] is None


@pytest.mark.usefixtures("clicks_wait_for_scripts")
def test_a_station_is_led_to_trust_the_hall_and_a_phone_is_not(serve, browser, tmp_path):
    certutil = program("certutil", package="libnss3-tools")
    store = tmp_path / "home" / ".pki" / "nssdb"
    store.mkdir(parents=True)
    subprocess.run([certutil, "-d", f"sql:{store}", "-N", "--empty-password"], check=True)
    hall = SampleHall(clock=None)
    hire("pat", "cashier")
    hall_at = serve()
    # By name, since Chromium takes any 127 address for as good as encrypted.
    http, https = hall_at.site.http_url(PC_NAME), hall_at.site.https_url(PC_NAME)

    @contextmanager
    def chromium():
        with browser.browser_type.launch(
            executable_path=program(*CHROMIUMS, package="chromium-headless-shell"),
            args=[*QUIET, "--no-proxy-server", f"--host-resolver-rules=MAP {PC_NAME} {NETWORK}"],
            env={**os.environ, "HOME": str(tmp_path / "home")},
        ) as launched:
            page = launched.new_page()
            page.set_default_timeout(PATIENCE_MS)
            yield page

    with chromium() as page:
        page.goto(f"{http}/play/#{new_player(hall, cents=0, paired=False).pairing_code()}")
        page.locator("#account-tab").click()
        expect(page.locator("#break")).to_contain_text("Ask at the till")
        expect(page.locator("input[type=password]")).to_have_count(0)

        page.goto(f"{http}/accounts/")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the certificate").click()
        expect(page.locator(".fingerprint")).to_contain_text(authorities()[0].sha256)
        trust = ["-A", "-n", "hall", "-t", "C,,", "-i", download.value.path()]
        subprocess.run([certutil, "-d", f"sql:{store}", *trust], check=True)

    with chromium() as page:
        page.goto(f"{http}/accounts/", wait_until="commit")
        page.get_by_label("Username").fill("pat")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page).to_have_url(f"{https}/accounts/")

        player = new_player(hall, cents=0, paired=False)
        page.evaluate(
            "([at, pin]) => import('/static/hall/js/api.js').then(api => api.post(at, {pin}))",
            [f"/api/v1/{player.at('pairing-code/')}", PLAYER_PIN],
        )
        page.goto(f"{https}/accounts/{player.code}/print/")
        expect(page.locator("body")).to_contain_text(f"{http}/play/")

        with page.expect_request(f"{http}/monitor/") as monitor:
            page.goto(f"{http}/monitor/")
        assert "cookie" not in monitor.value.all_headers()
        assert page.url == f"{http}/monitor/"
