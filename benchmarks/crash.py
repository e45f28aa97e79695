"""`kill -9` at random moments, while the tills, the caller and the paymaster work and retry."""

import json
import random
import sqlite3
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from time import sleep

from websockets.sync.client import connect

from benchmarks.rig import shift
from benchmarks.rig.bench import LOOPBACK, Bench, Figures, Hall, new_hall, say
from benchmarks.rig.shift import Dogged, Over, Power, Write
from benchmarks.rig.staff import TILLS, Caller

KILLS = 50
LIFE_SECONDS = (0.15, 0.6)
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


def lost_and_doubled(hall: Hall, acknowledged: Sequence[Write]) -> tuple[int, int]:
    """Every write was retried until it was answered, so the records must hold exactly these."""
    lost = doubled = 0
    with closing(sqlite3.connect(hall.database)) as database:
        for kind, action in ACTIONS.items():
            writes = [write for write in acknowledged if write.kind == kind]
            if kind in ROWS:
                query, row_of = ROWS[kind]
                told, held = Counter(map(row_of, writes)), Counter(database.execute(query))
            else:
                told = held = Counter()
            entries = "SELECT count(*) FROM hall_auditentry WHERE action = ?"
            [(audited,)] = database.execute(entries, [action])
            lost += max((told - held).total(), len(writes) - audited)
            doubled += max((held - told).total(), audited - len(writes))
    return lost, doubled


def _resumes(port: int, caller: Caller, unanswered: Write | None) -> bool:
    """A monitor must show the caller's last ball, or the one that was on its way."""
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


def run(bench: Bench) -> Figures:
    hall, power, kills = new_hall(bench, jobs=True), Power(), bench.size(KILLS, 2)
    server = hall.serve()
    power.comes_on(server.port)
    console = Dogged(hall, "caller", power)
    caller = Caller(console)
    pool = bench.enter_context(ThreadPoolExecutor(TILLS + 2))
    bench.callback(power.gone_for_good)
    working = [
        pool.submit(shift.call, caller),
        pool.submit(shift.pay, Dogged(hall, "paymaster", power)),
        *(pool.submit(shift.sell, Dogged(hall, f"till-{n}", power), caller) for n in range(TILLS)),
    ]
    resumed = 0
    for kill in range(1, kills + 1):
        sleep(random.uniform(*LIFE_SECONDS))
        server.kill()
        server = hall.serve()
        port = server.port
        _finish([work for work in working if work.done()])  # Only a fault ends one early.
        resumed += _resumes(port, caller, console.unanswered)
        power.comes_on(port)
        say(f"Kill {kill}: {len(power.acknowledged):,} writes acknowledged")
    sleep(1)
    power.over = True
    _finish(working)
    server.kill()
    lost, doubled = lost_and_doubled(hall, power.acknowledged)
    audit = hall.start("bingohall", "audit")
    if not (audit_ok := audit.succeeds()):
        say(audit.output)
    return {
        "kills": kills,
        "lost": lost,
        "doubled": doubled,
        "audit_ok": audit_ok,
        "same_ball": resumed == kills,
        "acknowledged": dict(Counter(write.kind for write in power.acknowledged)),
        "retried": len(power.retried),
    }
