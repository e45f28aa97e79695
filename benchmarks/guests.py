"""This benchmark times balls and sales while guests send wrong passwords as fast as they can."""

import json
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from ipaddress import ip_address
from itertools import count
from threading import Event

from benchmarks.rig.bench import BLOCK, LOOPBACK, Bench, Figures, median, new_hall, ratio
from benchmarks.rig.pushing import Calling
from benchmarks.rig.screens import Room
from benchmarks.rig.staff import CSRF, Caller, Station, basket, tills

GUESTS = 30
SAMPLES = 100
SOCKETS = 100
FIRST_ADDRESS = ip_address("127.1.0.1")
HEADERS = {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF, "Content-Type": "application/json"}


class Guessing:
    """Each guess has a new name and a new address, so that no lockout stops the guests."""

    def __init__(self, port: int) -> None:
        self._port, self._numbers = port, count()
        self.refusals: Counter[str] = Counter()

    def _guess(self, over: Event) -> list[str]:
        codes = []
        while not over.is_set():
            number = next(self._numbers)
            body = json.dumps({"username": f"guest-{number}", "password": "a wrong guess"})
            source = (str(FIRST_ADDRESS + number), 0)
            with closing(HTTPConnection(LOOPBACK, self._port, 300, source)) as connection:
                connection.request("POST", "/api/v1/sign-in/", body, HEADERS)
                codes.append(json.load(connection.getresponse())["error"]["code"])
        return codes

    @contextmanager
    def going_on(self) -> Iterator[None]:
        over = Event()
        with ThreadPoolExecutor(GUESTS) as pool:
            guests = [pool.submit(self._guess, over) for _ in range(GUESTS)]
            try:
                yield
            finally:
                over.set()
        for guest in guests:
            self.refusals.update(guest.result())


def run(bench: Bench) -> Figures:
    samples = bench.size(SAMPLES, 5)
    hall = new_hall(bench)
    port = hall.serve().port
    caller, till = Caller(Station(hall, "caller", port)), tills(hall, port)[0]
    caller.fill_house(till)
    calling, guessing = Calling(caller, Room(bench), port, SOCKETS), Guessing(port)
    balls: dict[str, list[float]] = {"quiet": [], "crowded": []}
    sales: dict[str, list[float]] = {"quiet": [], "crowded": []}

    def work(house: str, times: int) -> None:
        calling.room.idle(0.5)
        for _ in range(times):
            balls[house].append(calling.ball())
            calling.room.idle(0.05)
            sales[house].append(till.timed("POST", caller.sales, basket()))
        till.rest()
        caller.station.rest()

    for done in range(0, samples, BLOCK):
        times = min(BLOCK, samples - done)
        work("quiet", times)
        with guessing.going_on():
            work("crowded", times)
    return {
        "ball_vs_quiet": ratio(median(balls["crowded"]), median(balls["quiet"])),
        "sale_vs_quiet": ratio(median(sales["crowded"]), median(sales["quiet"])),
        "ball_ms": {house: median(times) for house, times in balls.items()},
        "sale_ms": {house: median(times) for house, times in sales.items()},
        "missed": calling.missed,
        "refusals": dict(guessing.refusals),
    }
