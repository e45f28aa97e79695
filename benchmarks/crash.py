"""This benchmark kills the server at random moments, while the staff work and retry.

Then the data folder is destroyed in mid-play, and the hall is restored from its running copy.
"""

import json
import random
import shutil
import sqlite3
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from time import monotonic, sleep
from typing import Any

import psycopg2
from websockets.sync.client import connect

from benchmarks.rig import shift
from benchmarks.rig.bench import LOOPBACK, Bench, Fault, Figures, Hall, Process, say
from benchmarks.rig.postgres import Postgres, programs
from benchmarks.rig.second_disk import keep_a_copy
from benchmarks.rig.shift import Over, Power, RetryingStation, Write
from benchmarks.rig.staff import TILLS, Caller

KILLS = 50
LIFE_SECONDS = (0.15, 0.6)
# Long enough that a copy which had stopped would be over its limit.
PLAY_SECONDS = 15
ACTIONS = {
    "sessions": "session.opened",
    "indicator": "indicator.drawn",
    "sales": "sale.made",
    "start": "game.started",
    "balls": "ball.called",
    "claims": "claim.declared",
    "asks": "caller.asked",
    "close-part": "part.closed",
    "pay": "prize.paid",
}
# What each write leaves behind: the query that finds it, and the same from its answer.
ROWS = {
    "sales": (
        "SELECT number, card_reference, total_cents FROM sales_sale",
        lambda write: (
            write.answer["number"],
            write.body["card_reference"],
            write.body["total_cents"],
        ),
    ),
    "balls": (
        "SELECT game_id, ball FROM games_callentry",
        lambda write: (write.answer["id"], write.body["ball"]),
    ),
    "claims": (
        "SELECT id, face_number FROM verification_claim",
        lambda write: (write.answer["id"], write.body["card"]["face_number"]),
    ),
    "close-part": (
        "SELECT id FROM verification_closing",
        lambda write: (write.answer["closing"]["id"],),
    ),
    "pay": (
        "SELECT number, amount_cents FROM verification_payment "
        "JOIN verification_prize ON verification_prize.id = prize_id",
        lambda write: (write.answer["number"], write.answer["amount_cents"]),
    ),
}


class Installation(Hall):
    """This is a hall on SQLite, or in a new database of the given PostgreSQL."""

    def __init__(self, bench: Bench, name: str, postgres: Postgres | None) -> None:
        super().__init__(bench, bench.folder / f"{name}-{'served' if postgres else 'embedded'}")
        self.postgres = postgres
        self.url = postgres.new_database() if postgres else ""

    def start(self, module: str, *arguments: object, **environment: str) -> Process:
        return super().start(module, *arguments, DATABASE_URL=self.url, **environment)

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        opened = psycopg2.connect(self.url) if self.url else sqlite3.connect(self.database)
        with closing(opened) as database:
            cursor = database.cursor()
            cursor.execute(sql)
            return list(cursor.fetchall())

    def command(self, *arguments: object) -> str:
        process = self.start("bingohall", *arguments)
        if not process.succeeds():
            raise Fault(f"bingohall {arguments[0]} failed:\n{process.output}")
        return process.output

    def destroy(self) -> None:
        shutil.rmtree(self.folder)
        if self.postgres:
            self.postgres.destroy(self.url)


def lost_and_doubled(hall: Installation, acknowledged: Sequence[Write]) -> tuple[int, int]:
    """Count the writes that the records lack, and those that they hold twice.

    Every write was retried until it was answered, so the records must hold exactly those
    acknowledged.
    """
    lost = doubled = 0
    audited = dict(hall.query("SELECT action, count(*) FROM hall_auditentry GROUP BY action"))
    for kind, action in ACTIONS.items():
        writes = [write for write in acknowledged if write.kind == kind]
        if kind in ROWS:
            query, row_of = ROWS[kind]
            told, held = Counter(map(row_of, writes)), Counter(hall.query(query))
        else:
            told = held = Counter()
        lost += max((told - held).total(), len(writes) - audited.get(action, 0))
        doubled += max((held - told).total(), audited.get(action, 0) - len(writes))
    return lost, doubled


def missing_from(hall: Installation, acknowledged: Sequence[Write]) -> list[Write]:
    held = {kind: set(hall.query(query)) for kind, (query, _) in ROWS.items()}
    return [w for w in acknowledged if w.kind in ROWS and ROWS[w.kind][1](w) not in held[w.kind]]


def _resumes(port: int, caller: Caller, unanswered: Write | None) -> bool:
    """Tell whether a monitor shows the caller's last ball, or the one that was on its way."""
    with connect(f"ws://{LOOPBACK}:{port}/ws/hall/", proxy=None) as screen:
        shown = json.loads(screen.recv(60))["game"]
    last = caller.game
    if unanswered and unanswered.kind == "start" and shown and shown["id"] != last.get("id"):
        return unanswered.address == f"games/{shown['id']}/start/" and not shown["calls"]
    if not (last and shown):
        return not last and not shown
    if unanswered and unanswered.kind == "balls" and shown["last_ball"] == unanswered.body["ball"]:
        return bool(
            shown["calls"][: len(last["calls"]) + 1] == [*last["calls"], shown["last_ball"]]
        )
    return bool((shown["id"], shown["calls"]) == (last["id"], last["calls"]))


def _finish(working: Sequence[Future[None]]) -> None:
    for work in working:
        with suppress(Over):
            work.result()


def _wait_for_work(power: Power, working: Sequence[Future[None]]) -> None:
    """Let the hall get going, or on a slow machine each kill would come before any write."""
    enough = len(power.acknowledged) + len(working)
    while len(power.acknowledged) < enough:
        _finish([work for work in working if work.done()])
        sleep(0.01)


def run(bench: Bench) -> Figures:
    figures = _crash(bench, None)
    if folder := programs():
        return figures | {"postgresql": _crash(bench, Postgres(bench, folder))}
    say("PostgreSQL is not installed, so only SQLite was measured.")
    return figures | {"postgresql": None}


def _crash(bench: Bench, postgres: Postgres | None) -> Figures:
    say(f"Setting up a hall on {'PostgreSQL' if postgres else 'SQLite'}")
    hall, power, kills = Installation(bench, "hall", postgres), Power(), bench.size(KILLS, 2)
    hall.prepare("staff")
    server = hall.serve()
    second_disk = keep_a_copy(hall, server.port)
    key = hall.command("recovery_key").splitlines()[0]
    power.comes_on(server.port)
    console = RetryingStation(hall, "caller", power)
    caller = Caller(console)
    pool = bench.enter_context(ThreadPoolExecutor(TILLS + 2))
    bench.callback(power.gone_for_good)
    working = [
        pool.submit(shift.call, caller),
        pool.submit(shift.pay, RetryingStation(hall, "paymaster", power)),
        *(
            pool.submit(shift.sell, RetryingStation(hall, f"till-{n}", power), caller)
            for n in range(TILLS)
        ),
    ]
    resumed = 0
    for kill in range(1, kills + 1):
        _wait_for_work(power, working)
        sleep(random.uniform(*LIFE_SECONDS))
        server.kill()
        if postgres and kill % 2 == 0:
            postgres.crash()
            postgres.start()
        server = hall.serve()
        port = server.port
        _finish([work for work in working if work.done()])  # Only a fault ends one early.
        resumed += _resumes(port, caller, console.unanswered)
        power.comes_on(port)
        say(f"Kill {kill}: {len(power.acknowledged):,} writes acknowledged")
    sleep(1)
    power.pause(True)
    while power.resting < len(working):
        _finish([work for work in working if work.done()])
        sleep(0.05)
    lost, doubled = lost_and_doubled(hall, power.acknowledged)
    figures = {
        "kills": kills,
        "lost": lost,
        "doubled": doubled,
        "audit_ok": hall.audit_passes(),
        "same_ball": resumed == kills,
        "acknowledged": dict(Counter(write.kind for write in power.acknowledged)),
        "retried": len(power.retried),
    }

    say("Playing on, until the disk dies")
    power.pause(False)
    sleep(bench.size(PLAY_SECONDS, 2) + random.random())
    died_at = monotonic()
    server.kill()
    hall.destroy()
    power.gone_for_good()
    _finish(working)
    restored = Installation(bench, "restored", postgres)
    restored.command("restore", second_disk, "--key", key)
    missing = missing_from(restored, power.acknowledged)
    return figures | {
        "disk_lost_seconds": round(died_at - min([died_at, *(write.at for write in missing)]), 2),
        "disk_lost_writes": len(missing),
        "disk_audit_ok": restored.audit_passes(),
    }
