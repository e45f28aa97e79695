"""This module serves several halls, joins them in a link, and works in each while it is killed."""

import json
import shutil
import socket
import uuid
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from random import Random
from threading import Lock
from time import monotonic, sleep
from typing import Any, TypeVar

from benchmarks.linked.proxy import Line, Proxy
from benchmarks.linked.scripts import HOST, Terms
from benchmarks.rig.bench import LOOPBACK, Bench, Fault, Hall, new_hall, say
from benchmarks.rig.staff import SAME_PRICES, Refused, Station

T = TypeVar("T")

# This only ends a hang, so it is long enough for the slowest machine.
PATIENCE_SECONDS = 120


def until(what: str, look: Callable[[], T | None]) -> T:
    """Return the first true value that `look` gives."""
    began = monotonic()
    while not (seen := look()):
        waited = monotonic() - began
        if waited > PATIENCE_SECONDS:
            raise Fault(f"Gave up waiting for {what}.")
        sleep(min(0.02 + waited / 5, 0.3))
    return seen


class LinkedHall(Hall):
    """One person does every job here, and sends each request again until it is answered."""

    line: Line

    def __init__(self, prepared: Hall, number: int) -> None:
        super().__init__(prepared.bench, prepared.folder.with_name(f"hall-{number}"))
        shutil.copytree(prepared.folder, self.folder)
        self.number, self.facts = number, prepared.facts
        self.link = ""
        self.before_a_write: Callable[[LinkedHall], None] = lambda _hall: None
        self.servers = [self.serve()]
        self._power = Lock()
        self._station: Station | None = None

    @property
    def port(self) -> int:
        with self._power:
            return self.servers[-1].port

    def kill(self) -> bool:
        """Kill its server, and start another. Return false if it was already starting."""
        with self._power:
            if LOOPBACK not in self.servers[-1].output:
                return False
            self.servers[-1].kill()
            self.servers.append(self.serve())
            return True

    def ask(self, method: str, address: str, body: Any = None) -> Any:
        key = uuid.uuid4().hex

        def answered() -> list[Any]:
            self._station = self._station or Station(self, "everyone", self.port)
            try:
                self._station.send(method, address, body, key)
                return [json.loads(self._station.answer() or "null")]
            except (OSError, HTTPException):
                self._station.rest()
                self._station = None
                return []

        return until(f"hall {self.number} to answer {address}", answered)[0]

    def get(self, address: str) -> Any:
        return self.ask("GET", address)

    def post(self, address: str, /, **body: Any) -> Any:
        self.before_a_write(self)
        return self.ask("POST", address, body)

    def attempt(self, address: str, not_yet: Collection[str], /, **body: Any) -> Any:
        """Post it, or return None if it is refused for one of the reasons in `not_yet`."""
        try:
            return self.post(address, **body)
        except Refused as refusal:
            if refusal.code not in not_yet:
                raise Fault(f"In hall {self.number}, at {address}, {refusal}") from None
            return None


class Link:
    """These are the halls of one link. Each starts with one linked game in its program."""

    def __init__(self, bench: Bench, terms: Terms, *, halls: int) -> None:
        self.bench, self.terms, self.games = bench, terms, 0
        self._staff = ThreadPoolExecutor(halls)
        bench.callback(self._staff.shutdown, wait=False, cancel_futures=True)
        prepared = new_hall(bench)
        say(f"Starting {halls} halls, and linking them")
        self.halls = {number: LinkedHall(prepared, number) for number in range(HOST, halls + 1)}
        self.host, *self.members = self.halls.values()
        self.each(lambda hall: hall.port)
        with socket.create_server((LOOPBACK, 0)) as probe:
            self._port = probe.getsockname()[1]
        self._join()
        self._sessions = iter(SAME_PRICES)
        self._waiting: list[dict[int, dict[str, Any]]] = []

    def each(
        self, work: Callable[[LinkedHall], T], numbers: Iterable[int] | None = None
    ) -> dict[int, T]:
        """Do this in every hall at once, or in those with these numbers."""
        chosen = list(self.halls if numbers is None else numbers)
        done = self._staff.map(work, [self.halls[number] for number in chosen])
        return dict(zip(chosen, done, strict=True))

    def _join(self) -> None:
        host, address = self.host, f"{LOOPBACK}:{self._port}"
        terms = vars(self.terms) | {"pattern": "One Line", "faces": 3}
        link = host.post("links/", name="Big Link", terms=terms, address=address, port=self._port)
        self.ways: list[int] = link["ways"]
        host.link, self._code = f"links/{link['id']}/", link["code"]
        for hall in self.members:
            code = host.post(f"{host.link}invitations/", name=f"Hall {hall.number}")["code"]
            join = partial(hall.attempt, "links/join/", ["host_unreachable"], code=code)
            hall.link = f"links/{until('the host to open its port', join)['id']}/"
        self.add_games(1)
        self.wait_until_connected()

    def add_games(self, more: int) -> None:
        """Give the sessions that have yet to open so many more linked games."""
        self.each(partial(self._add_games, more))
        self.games += more

    def _add_games(self, more: int, hall: LinkedHall) -> None:
        program = hall.get("programs/regular/")
        del program["code"]
        names = {f"new-{n}": f"Link {self.games + n}" for n in range(1, more + 1)}
        perm = program["games"][0]["papers"][0]["perm"]
        part = {"pattern": "One Line", "prize": {"kind": "linked", "link": self._code}}
        program["games"][self.games : self.games] = [
            {"name": name, "papers": [{"product": product, "perm": perm}], "parts": [part]}
            for product, name in names.items()
        ]
        paper = {"needs_book": False, "price_cents": self.terms.price_cents, "faces_per_page": 3}
        program["new_products"] = [{"code": code, "name": n} | paper for code, n in names.items()]
        hall.ask("PUT", "programs/regular/", program)

    def wait_until_connected(self) -> None:
        def connected() -> bool:
            return all(hall["connected"] for hall in self.host.get(self.host.link)["halls"][1:])

        until("every hall to connect", connected)

    def go_through_a_proxy(self, dice: Random) -> None:
        proxy = Proxy(self.bench)
        for hall in self.members:
            hall.line = Line(proxy, self._port, Random(dice.random()))
            hall.ask("PUT", f"{hall.link}address/", {"address": hall.line.address})
        until("every hall to use the proxy", lambda: all(m.line.in_use for m in self.members))

    def next_game(self) -> dict[int, dict[str, Any]]:
        """Return the next linked game as each hall lists it. They open a session if need be."""
        if not self._waiting:
            kind = next(self._sessions)
            listed = self.each(lambda hall: _open_session(hall, kind))
            self._waiting = [
                {number: games[place] for number, games in listed.items()}
                for place in range(self.games)
            ]
        return self._waiting.pop(0)

    def tracebacks(self) -> int:
        """Count the errors that any server has logged, and show them."""
        logs = [server.output for hall in self.halls.values() for server in hall.servers]
        for log in (each for each in logs if "Traceback" in each):
            say(log)
        return sum(log.count("Traceback") for log in logs)


def _open_session(hall: LinkedHall, kind: str) -> list[dict[str, Any]]:
    opened = hall.post("sessions/", session_type=kind, business_date=hall.facts["today"])
    session = f"sessions/{opened['id']}/"
    return [game | {"session": session} for game in hall.get(f"{session}games/")]
