"""This benchmark times the same work in a hall with a year of history, and one with a month."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import cycle

from benchmarks.rig.bench import Bench, Fault, Figures, Hall, median, ratio, say
from benchmarks.rig.past import MONTH, YEAR, hall_with_history, whole_history
from benchmarks.rig.pushing import Calling
from benchmarks.rig.screens import Room
from benchmarks.rig.staff import Caller, Station, basket

REPORTS = ("sales", "takings")
ROUNDS = 30
IN_A_BLOCK = 5
PACKS = 25
TIMES_A_REPORT = 5


class Night:
    def __init__(self, hall: Hall, room: Room) -> None:
        port = hall.serve().port
        self.hall = hall
        self.till, self.office = Station(hall, "till-0", port), Station(hall, "office", port)
        self.caller = Caller(Station(hall, "caller", port))
        self.caller.fill_house(self.till)
        self.calling = Calling(self.caller, room, port, 1)
        self._faces = cycle(number for number, _ in hall.facts["faces"])

    def _settled(self, seconds: float) -> float:
        """Let the last push finish before the next thing is timed, and return `seconds`."""
        self.calling.room.idle(0.02)
        return seconds

    def ball(self) -> float:
        return self.calling.ball()

    def sale(self) -> float:
        return self._settled(self.till.timed("POST", self.caller.sales, basket()))

    def verification(self) -> float:
        caller, card = self.caller, {"face_number": next(self._faces)}
        taken = caller.station.timed("POST", caller.at("claims/"), {"card": card})
        claim = caller.station.get(caller.at(""))["claims"][-1]
        caller.station.post(f"claims/{claim['id']}/withdraw/")
        caller.game = caller.station.get(caller.at(""))
        return self._settled(taken)

    def pack(self) -> float:
        """Time a session's pack. None was saved at the close, so it is made from the records."""
        return self.office.timed("GET", f"sessions/{self.hall.facts['last_session']}/pack.pdf")

    def report(self, name: str) -> float:
        self.office.rest()
        return self.office.timed("GET", whole_history(self.hall, name))


def _compare(
    nights: list[Night], works: dict[str, Callable[[Night], float]], rounds: int, block: int
) -> dict[str, dict[str, float]]:
    """Time each kind of work in both halls.

    The halls take turns, and each goes first as often as the other. Round 0 only warms them up.
    """
    times: dict[tuple[str, Night], list[float]] = defaultdict(list)
    for number in range(rounds + 1):
        for name, work in works.items():
            for night in nights[:: 1 if number % 2 else -1]:
                taken = [work(night) for _ in range(block)]
                times[name, night] += taken if number else []
    figures = {}
    for name in works:
        month, year = (median(times[name, night]) for night in nights)
        figures[name] = {"month_ms": month, "year_ms": year, "ratio": ratio(year, month)}
        say(f"{name}: {year} ms with a year, {month} ms with a month")
    return figures


def run(bench: Bench) -> Figures:
    halls = [hall_with_history(bench, bench.size(*days)) for days in ((MONTH, 1), (YEAR, 12))]
    room = Room(bench)
    nights = [Night(hall, room) for hall in halls]
    play = {"ball": Night.ball, "sale": Night.sale, "verification": Night.verification}
    work = _compare(nights, {**play}, bench.size(ROUNDS, 2), IN_A_BLOCK)
    if any(night.calling.missed for night in nights):
        raise Fault("A ball did not reach its screen.")
    work |= _compare(nights, {"pack": Night.pack}, bench.size(PACKS, 1), 1)
    runs = {name: partial(Night.report, name=name) for name in REPORTS}
    reports = _compare(nights, {**runs}, bench.size(TIMES_A_REPORT, 1), 1)
    return {
        "worst_ratio": max(each["ratio"] for each in work.values()),
        "report_ratio": max(each["ratio"] for each in reports.values()),
        **work,
        "reports": reports,
        "month": halls[0].facts["size"],
        "year": halls[1].facts["size"],
    }
