"""This benchmark times a ball to the last of 1,000 sockets, beside three other servers."""

import shutil
import socket

from benchmarks.rig.bench import (
    BLOCK,
    LOOPBACK,
    Bench,
    Fault,
    Figures,
    median,
    new_hall,
    ratio,
    say,
)
from benchmarks.rig.pushing import BALLS, SOCKETS, Baseline, Calling, bare_server
from benchmarks.rig.screens import Room
from benchmarks.rig.second_disk import keep_a_copy
from benchmarks.rig.staff import Caller, Station, tills

WARM_UP = 3


def _start_redis(bench: Bench) -> str:
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        raise Fault("The stock baseline needs Redis. On Debian: apt-get install redis-server")
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    redis = bench.start(program, "--bind", LOOPBACK, "--port", port, "--save", "")
    redis.wait_for("Ready to accept connections")
    return f"redis://{LOOPBACK}:{port}/0"


def _replay(baseline: Baseline, snapshots: list[bytes]) -> list[float]:
    times, missed = zip(*map(baseline.push, snapshots), strict=True)
    if any(missed):
        raise Fault("A baseline did not reach every socket.")
    return list(times)


def run(bench: Bench) -> Figures:
    sockets, balls = bench.size(SOCKETS, 20), bench.size(BALLS, 10)
    application = "benchmarks.baselines.stock:application"
    daphne = bench.python(
        "daphne", "-b", LOOPBACK, "-p", 0, application, STOCK_REDIS=_start_redis(bench)
    )
    hall, room = new_hall(bench), Room(bench)
    server = hall.serve()
    keep_a_copy(hall, server.port)
    caller = Caller(Station(hall, "caller", server.port))
    caller.fill_house(tills(hall, server.port)[0])
    say(f"Connecting {sockets:,} sockets to each of four servers")
    floor, _ = bare_server(bench, room, sockets, "broadcast")
    raw, _ = bare_server(bench, room, sockets, "raw")
    stock = Baseline(room, daphne.port, sockets)
    calling = Calling(caller, room, server.port, sockets)

    def block(count: int) -> tuple[list[float], ...]:
        ours = [calling.ball() for _ in range(count)]
        same_bytes = calling.pushed[-count:]
        caller.station.rest()
        times = ours, *(_replay(each, same_bytes) for each in (floor, raw, stock))
        caller.station.get("snapshot/")
        return times

    block(WARM_UP)
    blocks = []
    for done in range(0, balls, BLOCK):
        blocks.append(block(min(BLOCK, balls - done)))
        say("Ours {} ms, the floor {} ms, raw {} ms, stock {} ms".format(*map(median, blocks[-1])))
    if calling.missed:
        raise Fault(f"{calling.missed} balls did not reach a screen.")
    calling.require_the_truth()
    ours_ms, floor_ms, raw_ms, stock_ms = (
        median([each for times in side for each in times]) for side in zip(*blocks, strict=True)
    )
    return {
        "vs_floor": ratio(ours_ms, floor_ms),
        "vs_raw": ratio(ours_ms, raw_ms),
        "vs_stock": ratio(stock_ms, ours_ms),
        "rss_mb": server.peak_rss_mb,
        "ours_ms": ours_ms,
        "floor_ms": floor_ms,
        "raw_ms": raw_ms,
        "stock_ms": stock_ms,
        "sockets": sockets,
        "balls": balls,
        "snapshot_bytes": len(calling.pushed[-1]),
    }
