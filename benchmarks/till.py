"""A five-line sale, with 8 tills flat out, beside a one-row insert through the same server."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import perf_counter
from typing import Any

from benchmarks.rig.bench import BLOCK, Bench, Figures, median, new_hall, percentile, ratio, say
from benchmarks.rig.staff import BASKET, TILLS, Caller, Station, basket, tills

ROUNDS = 10


def run(bench: Bench) -> Figures:
    hall = new_hall(bench)
    with closing(sqlite3.connect(hall.database)) as database:
        database.execute("CREATE TABLE benchmarks_row (id INTEGER PRIMARY KEY)")
    port = hall.serve(DJANGO_SETTINGS_MODULE="benchmarks.baselines.settings").port
    sales, stations = Caller(Station(hall, "caller", port)).sales, tills(hall, port)
    pool = bench.enter_context(ThreadPoolExecutor(TILLS))

    def flat_out(address: str, body: Any, count: int) -> list[float]:
        def work(till: Station) -> list[float]:
            return [till.timed("POST", address, body) for _ in range(count)]

        return [each for times in pool.map(work, stations) for each in times]

    flat_out(sales, basket(), 2)
    flat_out("benchmark/rows/", {}, 2)
    sold: list[float] = []
    inserted: list[float] = []
    selling_seconds, count = 0.0, bench.size(BLOCK, 3)
    for _ in range(bench.size(ROUNDS, 1)):
        began = perf_counter()
        sold += flat_out(sales, basket(), count)
        selling_seconds += perf_counter() - began
        inserted += flat_out("benchmark/rows/", {}, count)
        say(f"{len(sold):,} sales: {median(sold)} ms, against {median(inserted)} ms for a row")
    small, large = (stations[0].post(f"benchmark/{sales}", **basket(n)) for n in (1, len(BASKET)))
    return {
        "vs_one_row": ratio(median(sold), median(inserted)),
        "queries_grow": large > small,
        "queries_one_line": small,
        "queries_five_lines": large,
        "sale_ms": median(sold),
        "sale_p99_ms": percentile(sold, 0.99),
        "one_row_ms": median(inserted),
        "sales_per_second": round(len(sold) / selling_seconds),
        "sales": len(sold),
        "tills": TILLS,
    }
