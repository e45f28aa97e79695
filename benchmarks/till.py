"""This benchmark times a five-line sale from 8 busy tills, beside a one-row insert."""

import sqlite3
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from time import perf_counter
from typing import Any

from benchmarks.rig.bench import BLOCK, Bench, Figures, median, new_hall, percentile, ratio, say
from benchmarks.rig.staff import BASKET, TILLS, Caller, Station, basket, tills

ROUNDS = 10


class Load:
    """A load is one request, which every till sends again and again."""

    def __init__(self, address: str, body: Any) -> None:
        self._address, self._body = address, body
        self.times: list[float] = []
        self._seconds = 0.0

    def send(self, pool: Executor, stations: list[Station], count: int) -> list[float]:
        def work(till: Station) -> list[float]:
            return [till.timed("POST", self._address, self._body) for _ in range(count)]

        return [each for times in pool.map(work, stations) for each in times]

    def measure(self, pool: Executor, stations: list[Station], count: int) -> None:
        began = perf_counter()
        self.times += self.send(pool, stations, count)
        self._seconds += perf_counter() - began

    @property
    def figures(self) -> Figures:
        return {
            "median_ms": median(self.times),
            "p99_ms": percentile(self.times, 0.99),
            "per_second": round(len(self.times) / self._seconds),
        }


def run(bench: Bench) -> Figures:
    hall = new_hall(bench)
    with closing(sqlite3.connect(hall.database)) as database:
        database.execute("CREATE TABLE benchmarks_row (id INTEGER PRIMARY KEY)")
    port = hall.serve(DJANGO_SETTINGS_MODULE="benchmarks.baselines.settings").port
    address, stations = Caller(Station(hall, "caller", port)).sales, tills(hall, port)
    pool = bench.enter_context(ThreadPoolExecutor(TILLS))
    loads = sale, row, queued = (
        Load(address, basket()),
        Load("benchmark/unqueued-rows/", {}),
        Load("benchmark/rows/", {}),
    )
    for load in loads:
        load.send(pool, stations, 2)  # To warm up.
    for _ in range(bench.size(ROUNDS, 1)):
        for load in loads:
            load.measure(pool, stations, bench.size(BLOCK, 3))
        say(f"{len(sale.times):,} sales: {median(sale.times)} ms; a row, {median(row.times)} ms")
    small, large = (stations[0].post(f"benchmark/{address}", **basket(n)) for n in (1, len(BASKET)))
    return {
        "vs_one_row": ratio(median(sale.times), median(row.times)),
        "vs_one_row_queued": ratio(median(sale.times), median(queued.times)),
        "queries_grow": large > small,
        "queries_one_line": small,
        "queries_five_lines": large,
        "sale": sale.figures,
        "one_row": row.figures,
        "one_row_queued": queued.figures,
        "sales": len(sale.times),
        "tills": TILLS,
    }
