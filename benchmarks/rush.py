"""This benchmark times balls to 1,000 sockets while tills sell, a report runs and 50 stall."""

import json
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random
from threading import Event
from time import monotonic

from benchmarks.rig.bench import BLOCK, Bench, Fault, Figures, Hall, median, percentile, ratio, say
from benchmarks.rig.past import YEAR, hall_with_history, whole_history
from benchmarks.rig.pushing import BALLS, SOCKETS, Calling, bare_server
from benchmarks.rig.screens import Room, Stalled
from benchmarks.rig.second_disk import keep_a_copy
from benchmarks.rig.staff import TILLS, Caller, Station, basket, tills

STALLED = 50
REPORT = "takings"
# Once the kernel takes no more, the server's own buffer holds this much before it says "full".
SERVERS_BUFFER_BYTES = 64 * 1024
MOST_TO_FILL = 300
CONTROL_SOCKETS = 100


def _fill(calling: Calling, stalled: Stalled) -> None:
    """Put messages on the monitors until nothing more fits on the way to a stalled socket."""
    station, screens = calling.caller.station, calling.screens
    queued, past_the_kernel = [0], 0
    for _ in range(MOST_TO_FILL // 5):
        for _ in range(5):
            text = uuid.uuid4().hex
            station.send("PUT", "message/", {"text": text})
            calling.missed += calling.room.wait(screens, text.encode())
            station.answer()
        before, queued = queued, sorted(stalled.queued())
        past_the_kernel = past_the_kernel + 5 * len(screens[0].snapshot) if queued == before else 0
        if past_the_kernel > SERVERS_BUFFER_BYTES and all(queued):
            return
    raise Fault("The stalled sockets never filled.")


class Crowding:
    """This keeps the tills selling and the back office running reports."""

    def __init__(self, hall: Hall, port: int, calling: Calling) -> None:
        self._calling, self._report = calling, whole_history(hall, REPORT)
        self._tills, self._office = tills(hall, port), Station(hall, "office", port)
        self._dice = Random(1)
        self.sales = self.reports = 0

    def _sell(self, till: Station, over: Event) -> int:
        count, due = 0, monotonic() + self._dice.random()
        while not over.wait(due - monotonic()):
            till.post(self._calling.caller.sales, **basket())
            count, due = count + 1, due + 1
        till.rest()
        return count

    def report(self) -> None:
        self._office.timed("GET", self._report)
        self._office.rest()
        self.reports += 1

    def _keep_reporting(self, over: Event) -> None:
        while not over.is_set():
            self.report()

    @contextmanager
    def going_on(self) -> Iterator[None]:
        over = Event()
        with ThreadPoolExecutor(TILLS + 1) as pool:
            reporting = pool.submit(self._keep_reporting, over)
            selling = [pool.submit(self._sell, till, over) for till in self._tills]
            try:
                self._calling.room.idle(0.3)
                yield
            finally:
                over.set()
            while not reporting.done():
                self._calling.room.idle(0.1)
            reporting.result()
            self.sales += sum(each.result() for each in selling)


def _control_missed(bench: Bench, snapshot: bytes, stalls: int) -> int:
    """Return how many screens miss a push from a hub that awaits each send.

    The stalled sockets must hold up such a hub, or they prove nothing about the hall's.
    """
    control, port = bare_server(bench, Room(bench), CONTROL_SOCKETS, "await-each")
    shown = json.loads(snapshot)

    def push(version: int) -> int:
        text = json.dumps(shown | {"version": version}, separators=(",", ":"))
        return control.push(text.encode(), patience=3)[1]

    if push(0):
        raise Fault("The control hub fails even before a socket stalls.")
    with closing(Stalled(port, stalls)):
        for version in range(1, MOST_TO_FILL):
            if missed := push(version):
                return missed
    raise Fault("The stalled sockets did not hold up the control hub.")


def run(bench: Bench) -> Figures:
    sockets, balls, stalls = bench.size(SOCKETS, 20), bench.size(BALLS, 10), bench.size(STALLED, 3)
    hall = hall_with_history(bench, bench.size(YEAR, 12))
    port = hall.serve().port
    keep_a_copy(hall, port)
    caller = Caller(Station(hall, "caller", port))
    caller.fill_house(tills(hall, port)[0])
    calling = Calling(caller, Room(bench), port, sockets)
    crowding = Crowding(hall, port, calling)
    with crowding.going_on():  # To warm up.
        calling.ball()
    quiet: list[float] = []
    rush: list[float] = []
    for done in range(0, balls, BLOCK):
        count = min(BLOCK, balls - done)
        calling.room.idle(0.5)
        quiet += [calling.ball() for _ in range(count)]
        # New ones each time: a quiet block has none, and the server soon drops a silent socket.
        with closing(Stalled(port, stalls)) as stalled:
            _fill(calling, stalled)
            with crowding.going_on():
                rush += [calling.ball() for _ in range(count)]
                if len(stalled.queued()) < stalls:
                    raise Fault("A stalled socket was gone before its block ended.")
        say(
            f"{len(rush)} balls: the slowest {percentile(rush, 1)} ms, {percentile(quiet, 1)} quiet"
        )
    calling.require_the_truth()
    say("Stalling the control hub")
    return {
        "p99_vs_quiet": ratio(percentile(rush, 0.99), percentile(quiet, 0.99)),
        "missed": calling.missed,
        "control_missed": _control_missed(bench, calling.pushed[-1], stalls),
        "rush_p99_ms": percentile(rush, 0.99),
        "quiet_p99_ms": percentile(quiet, 0.99),
        "rush_ms": median(rush),
        "quiet_ms": median(quiet),
        "sockets": sockets,
        "stalled": stalls,
        "balls": balls,
        "sales": crowding.sales,
        "reports": crowding.reports,
        "history": hall.facts["size"],
    }
