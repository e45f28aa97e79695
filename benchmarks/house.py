"""This benchmark runs a full house of devices that daub and drop off, beside a bare server."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from time import perf_counter

from benchmarks.rig.bench import LOOPBACK, Bench, Fault, Figures, Hall, median, new_hall, ratio, say
from benchmarks.rig.devices import Crowd, Device
from benchmarks.rig.second_disk import keep_a_copy, wait_for_copy
from benchmarks.rig.staff import FULL_HAND, Caller, Station, tills

DEVICES = 1_000
FACES_A_GAME = 36
# Each player presses Daub at a random moment, this soon after a ball.
PRESS_WITHIN_SECONDS = 1.0
# A timed ball comes in the thick of the presses for the one before.
GAP_SECONDS = (0.4, 0.8)
STORED_WITHIN_SECONDS = 0.5
DROP_SECONDS = 1.0


def _time_sales(hall: Hall, port: int, caller: Caller) -> Figures:
    till, paper, electronic = tills(hall, port)[0], [], []
    for code in hall.facts["late_accounts"]:
        till.post(caller.sales, **FULL_HAND)
        paper.append(float(till.headers["Lock-Seconds"]))
        till.post(f"accounts/{code}/sales/", session_id=caller.session_id, **FULL_HAND)
        electronic.append(float(till.headers["Lock-Seconds"]))
    paper_ms, electronic_ms = median(paper[1:]), median(electronic[1:])
    return {
        "sale_vs_paper": ratio(electronic_ms, paper_ms),
        "sale_ms": electronic_ms,
        "paper_sale_ms": paper_ms,
    }


class House:
    """This runs the hall and a bare server that repeats its balls, each with its own devices."""

    def __init__(self, hall: Hall, caller: Caller) -> None:
        self.hall, self.caller, self.crowd = hall, caller, Crowd(hall.bench)
        self.server, self.bare = hall.serve(), hall.bench.python("benchmarks.baselines.bare_house")
        self._post_port = int(self.bare.wait_for(r"POST to (\d+)\n")[1])
        self._called: list[bytes] = []
        caller.station.connect(self.server.port)
        wait_for_copy(hall, self.server.port)
        self.ours = [self._seat(self.server.port, each) for each in hall.facts["pairings"]]
        if any(set(device.faces) != {FACES_A_GAME} for device in self.ours):
            raise Fault(f"A device does not have {FACES_A_GAME} faces in each of its games.")
        games = list(self.ours[0].own["games"])
        caller.play_only(games)
        self.ball()
        self._post(self._called.pop())
        own = {"version": 0, "changed": 0, "account": {"id": 0}}
        self.floors = [
            self._seat(self.bare.port, each, own | {"games": {game: [] for game in games}})
            for each in hall.facts["pairings"]
        ]

    def _seat(self, port: int, pairing: Figures, own: Figures | None = None) -> Device:
        device = Device(self.crowd, port, pairing, own)
        self._require([device], lambda each: each.known)
        return device

    def _require(self, devices: list[Device], ready: Callable[[Device], object]) -> None:
        if missed := self.crowd.wait(devices, ready):
            raise Fault(f"{missed} devices were left behind.")

    def _post(self, snapshot: bytes) -> None:
        with closing(HTTPConnection(LOOPBACK, self._post_port, timeout=60)) as connection:
            connection.request("POST", "/", snapshot)
            connection.getresponse()

    def set_daubing(self, daubing: bool) -> None:
        def press_soon(device: Device) -> None:
            self.crowd.later(self.crowd.dice.uniform(0, PRESS_WITHIN_SECONDS), device.press_daub)

        for device in (*self.ours, *self.floors):
            device.on_ball = press_soon if daubing else None

    def make_room_for(self, balls: int) -> None:
        """Change games now if need be, so that no change falls among the balls that are timed."""
        if len(self.caller.game["calls"]) + balls > 70:
            self.caller.give_up()
            self.ball()
            self.repeat_ball()
            self.rest()

    def rest(self) -> None:
        self.crowd.idle(PRESS_WITHIN_SECONDS + STORED_WITHIN_SECONDS)

    def ball(self) -> float:
        """Return the time from the POST until the last device has it."""
        caller = self.caller
        call = caller.next_call()
        began = perf_counter()
        caller.station.send("POST", caller.at("balls/"), call)
        game_id, ball = caller.game["id"], call["ball"]

        def has_it(device: Device) -> object:
            game = device.hall["game"]
            return game and game["last_ball"] == ball and game["id"] == game_id

        self._require(self.ours, has_it)
        taken = perf_counter() - began
        caller.game = json.loads(caller.station.answer())
        self._called.append(self.ours[0].snapshot)
        return taken

    def repeat_ball(self) -> None:
        snapshot = self._called.pop(0)
        self._post(snapshot)
        version = json.loads(snapshot)["version"]
        self._require(self.floors, lambda device: device.hall["version"] == version)

    def time_balls(self, count: int, *, daubing: bool) -> list[float]:
        self.make_room_for(count + 1)
        self.set_daubing(daubing)
        times = []
        for _ in range(count + 1):
            times.append(self.ball())
            self.crowd.idle(self.crowd.dice.uniform(*GAP_SECONDS))
        self._called.clear()
        self.rest()
        return times[1:]  # Nobody was daubing before the first.

    def cpu_of_balls(self, count: int) -> list[float]:
        """Return the CPU seconds of the hall, and of the bare server."""
        self.set_daubing(True)
        self.make_room_for(count)
        spent = []
        for server, devices, call in (
            (self.server, self.ours, self.ball),
            (self.bare, self.floors, self.repeat_ball),
        ):
            before, presses = server.cpu_seconds, sum(each.presses for each in devices)
            for _ in range(count):
                call()
                self.rest()
            spent.append(server.cpu_seconds - before)
            if sum(each.presses for each in devices) - presses < count * len(devices):
                raise Fault("Not every device daubed every ball.")
        return spent

    def _until_current(self, devices: list[Device], version: int) -> float:
        began = perf_counter()
        late = self.crowd.wait(devices, lambda each: each.known and each.hall["version"] >= version)
        devices[0].timeouts += late
        return perf_counter() - began

    def blip(self, *, at_once: bool) -> list[float]:
        """Drop every device, and call a ball meanwhile. Time the hall, then the bare server."""
        self.set_daubing(True)
        self.make_room_for(1)
        caller, snapshot, times = self.caller, b"", []
        for devices in (self.ours, self.floors):
            over = perf_counter() + DROP_SECONDS
            for device in devices:
                device.network_up = False
                device.drop(retry=not at_once)
            if snapshot:
                self._post(snapshot)
            else:
                call = caller.next_call()
                caller.game = caller.station.post(caller.at("balls/"), **call)
                fresh = caller.station.get("snapshot/")
                snapshot = json.dumps(fresh, separators=(",", ":")).encode()
            self.crowd.idle(over - perf_counter())
            began = perf_counter()
            for device in devices:
                device.network_up = True
                if at_once:
                    device.connect()
            self._until_current(devices, fresh["version"])
            times.append(perf_counter() - began)
            self.rest()
        return times

    def restart(self) -> Figures:
        """Kill the server among a ball's presses. Every one of them must be stored in the end."""
        self.make_room_for(1)
        self.ball()
        self.crowd.idle(PRESS_WITHIN_SECONDS / 2)
        port = self.server.port
        self.server.kill()
        self.crowd.idle(0.1)
        self.server = self.hall.start("bingohall", "serve", "--port", port)
        seconds = self._until_current(self.ours, self.ours[0].hall["version"])
        self.rest()
        self.rest()
        game = self.caller.game
        with closing(sqlite3.connect(self.hall.database)) as database:
            rows = database.execute(
                "SELECT calls FROM sales_acknowledgement WHERE game_id = ?", [game["id"]]
            )
            stored = sum(json.loads(calls) == game["calls"] for [calls] in rows)
        return {"restart_ms": median([seconds]), "daubs_lost": len(self.ours) - stored}


def run(bench: Bench) -> Figures:
    devices = bench.devices or bench.size(DEVICES, 10)
    turns, balls = bench.size(5, 1), bench.size(10, 2)
    hall = new_hall(bench)
    timed = hall.serve(DJANGO_SETTINGS_MODULE="benchmarks.baselines.timed_settings")
    caller = Caller(Station(hall, "caller", timed.port))
    say(f"Selling {FACES_A_GAME} faces a game to {devices:,} players")
    hall.prepare("players", caller.session_id, devices, bench.size(51, 4))
    keep_a_copy(hall, timed.port)
    sales = _time_sales(hall, timed.port, caller)
    say(str(sales))
    timed.kill()
    say("Connecting their devices to each of two servers")
    house = House(hall, caller)
    daubing: list[float] = []
    passive: list[float] = []
    cpu, blips, stampedes = [], [], []
    for _ in range(turns):
        passive += house.time_balls(balls, daubing=False)
        daubing += house.time_balls(balls, daubing=True)
        cpu.append(house.cpu_of_balls(balls // 2))
        blips.append(house.blip(at_once=False))
        stampedes.append(house.blip(at_once=True))
        say(f"A ball takes {median(daubing)} ms, and {median(passive)} with nobody daubing")
    restart = house.restart()
    cpu_ms, floor_cpu_ms = (
        round(sum(side) * 1000 / (turns * (balls // 2)), 2) for side in zip(*cpu, strict=True)
    )
    blip_ms, floor_blip_ms = map(median, zip(*blips, strict=True))
    stampede_ms, floor_stampede_ms = map(median, zip(*stampedes, strict=True))
    return {
        "devices": len(house.ours),
        "ball_vs_passive": ratio(median(daubing), median(passive)),
        "cpu_vs_floor": ratio(cpu_ms, floor_cpu_ms),
        "blip_vs_floor": ratio(blip_ms, floor_blip_ms),
        "timeouts": sum(device.timeouts for device in house.ours),
        **sales,
        "ball_ms": median(daubing),
        "passive_ball_ms": median(passive),
        "cpu_ms": cpu_ms,
        "floor_cpu_ms": floor_cpu_ms,
        "blip_ms": blip_ms,
        "floor_blip_ms": floor_blip_ms,
        "stampede_vs_floor": ratio(stampede_ms, floor_stampede_ms),
        "stampede_ms": stampede_ms,
        **restart,
        "faces_a_sale": sum(house.ours[0].faces),
    }
