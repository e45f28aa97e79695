"""docker-compose.yml's own commands, as processes: two web, a worker and beat."""

import itertools
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest
import yaml
from websockets.sync.client import connect

from links.joining.rules import read_code
from tests.bingohall.remote import A_BOOK, MANAGER, Remote, browsing, set_up
from tests.floor.camera.pictures import picture, sent
from tests.links.support import TERMS
from tests.links.wire.peers import ask, playing
from tests.support.postgres import Postgres
from tests.support.processes import CHECKOUT, Installation, free_port, wait_until
from tests.support.redis import Redis
from tests.support.server import following

pytestmark = pytest.mark.standalone

COMPOSE = yaml.safe_load((CHECKOUT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
ON_LOOPBACK = {"0.0.0.0": "127.0.0.1", "8000": "0"}


class Stack:
    def __init__(self, folder, postgres):
        self.postgres, self.redis = postgres, Redis(folder)
        self.installation = Installation(folder)
        self.installation.env.update(DATABASE_URL=postgres.new_database(), REDIS_URL=self.redis.url)

    def up(self):
        self.redis.start()
        # Together, on an empty database: both want to migrate it, and to make the secret key.
        servers = [self.start("web"), self.start("web")]
        for server in servers:
            server.wait_for("is running")
        assert self.installation.run("init", "--sample", "ontario").returncode == 0
        token = set_up(servers[0])
        self.one, self.other = (Remote(server, token) for server in servers)
        self.session = self.one.open_session()
        self._game, self._balls = self.one.start_game(self.session), itertools.count(1)

    def start(self, service):
        module, *arguments = SERVICES[service]["command"]
        return self.installation.start(*(ON_LOOPBACK.get(a, a) for a in arguments), module=module)

    def is_healthy(self, service):
        _cmd, *check = SERVICES[service]["healthcheck"]["test"]
        check = [w.replace("$$", "$").replace("http://127.0.0.1:8000", self.one.url) for w in check]
        env = self.installation.env
        env = {**env, "PATH": f"{Path(sys.executable).parent}:{env['PATH']}"}
        return subprocess.run(check, env=env, capture_output=True, check=False).returncode == 0

    def wait_for_health(self, status):
        for web in (self.one, self.other):
            wait_until(lambda web=web: web.health().json()["status"] == status, status)

    def call(self):
        ball = next(self._balls)
        self.one.post(self._game + "balls/", ball=ball, call_number=ball)
        return lambda snapshot: snapshot["game"]["last_ball"] == ball

    def sell(self):
        return self.one.post(self.session + "sales/", **A_BOOK)["number"]

    def win_and_pay(self):
        """The first face's top row wins the open part, which is for one line."""
        web, game = self.one, self._game
        perm = min(each["id"] for each in web.get("perms/"))
        for ball, *_ in web.get(f"perms/{perm}/faces/1/")["squares"][:5]:
            if ball not in (calls := web.get(game)["calls"]):
                web.post(game + "balls/", ball=ball, call_number=len(calls) + 1)
        web.post(game + "claims/", card={"face_number": 1})
        while web.get(game)["step"] == "ask":
            web.post(game + "asks/")
        web.post(game + "close-part/")
        (prize,) = web.get("prizes/?status=owed")
        return web.post(f"prizes/{prize['number']}/pay/")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Postgres() as postgres:
        served = Stack(tmp_path_factory.mktemp("served"), postgres)
        try:
            served.up()
            yield served
        finally:
            served.installation.stop()
            served.redis.crash()


def test_the_file_has_health_checks_volumes_and_no_default_secret():
    assert list(SERVICES) == ["postgres", "redis", "web", "worker", "beat"]
    for name, service in SERVICES.items():
        assert service["healthcheck"]["test"], name
        assert service.get("depends_on", {}).keys() <= SERVICES.keys()
        volumes = {re.search(r"(\w[\w-]*)\}?:/", each)[1] for each in service.get("volumes", [])}
        assert volumes <= {*COMPOSE["volumes"]}
        assert ("ports" in service) == (name == "web")
        for setting, value in service.get("environment", {}).items():
            if re.search("PASSWORD|SECRET", setting):
                assert re.match(r"\$\{\w+:(\?|-\})", value)
    assert re.findall(r"(?m)^USER (.+)", (CHECKOUT / "Dockerfile").read_text()) == ["bingohall"]


def test_a_ball_posted_to_one_web_process_reaches_a_socket_on_the_other(stack):
    stack.wait_for_health("ok")
    with following(stack.one.url) as near, following(stack.other.url) as far:
        near.snapshot(), far.snapshot()
        pairs = []
        for _ in range(6):
            shows_it = stack.call()
            pairs.append((near.snapshot(shows_it), far.snapshot(shows_it)))
    # Equal to the microsecond only if it was built once, and came through Redis.
    assert any(here == there for here, there in pairs)


def test_the_camera_of_one_web_process_reaches_a_monitor_on_the_other(stack):
    pictures = [picture(shade) for shade in (10, 20)]
    turns = itertools.cycle(pictures)

    def next_to_arrive():
        stack.one.send("PUT", "camera/", sent(next(turns)))
        with suppress(TimeoutError):
            return monitor.recv(0.1)

    with connect(f"{stack.other.url.replace('http', 'ws')}/ws/camera/", proxy=None) as monitor:
        monitor.send("next")
        assert wait_until(next_to_arrive, "a picture") in pictures
    assert stack.other.get("camera/")["status"] != "off"


def test_each_web_process_counts_the_sockets_of_both(stack):
    with following(stack.one.url), following(stack.other.url), following(stack.other.url):
        wait_until(lambda: stack.one.health().json()["sockets"] == 3)
    assert stack.is_healthy("web")


def test_beat_and_a_worker_run_the_nightly_jobs_through_redis(stack):
    assert stack.one.job("tidy_up")["last_finished_at"] is None
    assert not stack.is_healthy("beat")
    worker, beat = stack.start("worker"), stack.start("beat")
    wait_until(lambda: stack.one.job("tidy_up")["last_finished_at"], "the worker", seconds=120)
    wait_until(lambda: all(job["state"] == "idle" for job in stack.one.get("jobs/")))
    assert stack.is_healthy("worker")
    wait_until(lambda: stack.is_healthy("beat"))
    beat.stop(), worker.stop()


def test_with_redis_and_celery_down_the_hall_goes_on_and_monitors_catch_up(stack):
    with following(stack.other.url) as screen:
        before = screen.snapshot()["version"]
        # First it hangs, which is worse than refusing, and then it dies.
        stack.redis.process.popen.send_signal(signal.SIGSTOP)
        number = stack.sell()
        assert screen.snapshot()["version"] > before
        stack.redis.crash()
        assert stack.sell() == number + 1
        screen.snapshot(stack.call())
        assert stack.win_and_pay()["status"] == "paid"
        stack.wait_for_health("degraded")
        assert stack.one.health().status_code == 200
        stack.redis.start()
        stack.wait_for_health("ok")


def test_with_the_database_down_errors_are_clear_and_the_hall_returns_by_itself(stack):
    sales, number = stack.session + "sales/", stack.sell()
    with following(stack.other.url) as screen:
        before = screen.snapshot()["version"]
        stack.postgres.crash()
        try:
            refused = stack.one.send("POST", sales, A_BOOK, key="while-down")
            page = httpx.get(f"{stack.one.url}/sign-in/")
            health = stack.one.health()
            start = stack.installation.run("serve", "--port", "0")
            assert not stack.is_healthy("web")
        finally:
            stack.postgres.start()
        assert (refused.status_code, refused.json()["error"]["code"]) == (
            503,
            "database_unavailable",
        )
        assert (page.status_code, "records cannot be reached" in page.text) == (503, True)
        assert (health.status_code, health.json()["database"]) == (503, "down")
        assert "Check that PostgreSQL is running" in start.stderr

        assert (
            stack.one.send("POST", sales, A_BOOK, key="while-down").json()["number"] == number + 1
        )
        screen.snapshot(lambda snapshot: snapshot["version"] > before)
    stack.wait_for_health("ok")
    assert stack.installation.run("audit").returncode == 0


def test_when_the_web_process_that_carries_a_link_dies_the_other_takes_over(stack):
    """This comes last, because it leaves only one."""
    port, key, webs = free_port(), "a" * 64, [stack.one, stack.other]

    def has_the_port(web):
        sockets = psutil.Process(web.server.popen.pid).net_connections()
        return any(
            each.status == psutil.CONN_LISTEN and each.laddr.port == port for each in sockets
        )

    link = {"name": "Big", "terms": TERMS.model_dump(), "address": "127.0.0.1", "port": port}
    at = f"links/{stack.one.send('POST', 'links/', link).json()['id']}/"
    [carrier] = wait_until(lambda: list(filter(has_the_port, webs)), "the link's port")
    [spare] = [web for web in webs if web is not carrier]

    def is_connected():
        return spare.get(at)["halls"][1]["connected"]

    with browsing(spare.server, "/sign-in/") as post:
        post("sign-in/", username=MANAGER["username"], password=MANAGER["password"])
        secret = read_code(post(f"{at}invitations/", name="North").json()["code"]).secret
    ask(port, purpose="join", key=key, secret=secret)
    with playing(port, key) as north:
        north.connection.send("caught_up")
        wait_until(is_connected)
        assert not spare.get(at)["trouble"]  # It has not tried for the port.
        carrier.server.kill()
    wait_until(lambda: has_the_port(spare) and not is_connected(), "the other to take over")
    with playing(port, key) as north:
        north.connection.send("caught_up")
        assert north.backlog()["link"]["name"] == "Big"
        wait_until(is_connected)
