"""This module keeps a game going, and fits a generated sale, ball or claim to the hall.

A random sale never has the right total, and a random ball is never the next call. Only the fields
that must agree with the hall are replaced, so the rest of each request is still the fuzzer's.
"""

import json
from collections.abc import Callable
from datetime import date, timedelta
from http.client import HTTPConnection
from random import Random
from typing import Any
from uuid import uuid4

from benchmarks.rig.bench import LOOPBACK
from benchmarks.rig.staff import CSRF, SAME_PRICES

SALE = "POST /api/v1/sessions/{session_id}/sales/"
BALL = "POST /api/v1/games/{game_id}/balls/"
CLAIM = "POST /api/v1/games/{game_id}/claims/"
MOST_STEPS = 12
Fitted = tuple[dict[str, int], dict[str, Any]]  # The places in an address, and fields of a body.


class Steering:
    def __init__(self, known: dict[str, Any], dice: Random, record: Callable[[int], None]) -> None:
        """`record` is given the status of each request that this makes for itself."""
        self.known, self.dice, self.record = known, dice, record
        self.session_id: int = known["session_id"]
        self._sessions_to_open = (
            (kind, date.fromisoformat(known["today"]) + timedelta(days=ahead))
            for ahead in range(7)
            for kind in SAME_PRICES
        )

    def fit(self, route: str) -> Fitted | None:
        """Return what fits the route, or None if it is another route or the hall cannot take it."""
        fitter = {SALE: self._sale, BALL: self._ball, CLAIM: self._claim}.get(route)
        return fitter() if fitter else None

    def _ask(self, method: str, address: str, **body: Any) -> Any:
        """Return a request's answer, or None if the fuzzer's last change gets it refused."""
        headers = {
            "Cookie": f"sessionid={self.known['cookie']}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/json",
            "Idempotency-Key": uuid4().hex,
        }
        connection = HTTPConnection(LOOPBACK, self.known["port"], timeout=120)
        try:
            content = json.dumps(body) if method == "POST" else None
            connection.request(method, f"/api/v1/{address}", content, headers)
            response = connection.getresponse()
            self.record(response.status)
            return json.loads(response.read() or "null") if response.status < 300 else None
        finally:
            connection.close()

    def _sale(self) -> Fitted | None:
        for session in self._ask("GET", "prices/")["sessions"]:
            on_sale = [each for each in session["products"] if each["on_sale"]]
            if session["id"] and on_sale:
                chosen = self.dice.sample(on_sale, min(len(on_sale), self.dice.randint(1, 3)))
                items = {each["code"]: self.dice.randint(1, 5) for each in chosen}
                total = sum(each["price_cents"] * items[each["code"]] for each in chosen)
                fields = {"items": items, "packages": {}, "total_cents": total, "book_seen": True}
                return {"session_id": session["id"]}, fields
        return None

    def _ball(self) -> Fitted | None:
        if game := self._game_ready_for_a_ball():
            left = [ball for ball in range(1, 76) if ball not in game["calls"]]
            call = {"ball": self.dice.choice(left), "call_number": len(game["calls"]) + 1}
            return {"game_id": game["id"]}, call
        return None

    def _claim(self) -> Fitted | None:
        """Return a claim on a random face. One in four is made a true bingo first."""
        face, to_win = self.dice.randint(1, 500), self.dice.random() < 0.25
        while game := self._game_ready_for_a_ball():
            checked = self._ask("GET", f"face-check/?number={face}")
            needs = checked["parts"][0]["needs"] if checked else []
            if needs and (to_win or not game["calls"]):
                ball = int(needs[0].rpartition("-")[2])
                call = {"ball": ball, "call_number": len(game["calls"]) + 1}
                if self._ask("POST", f"games/{game['id']}/balls/", **call):
                    continue
            return {"game_id": game["id"]}, {
                "card": {"face_number": face},
                "part_id": game["part_id"],
            }
        return None

    def _game_ready_for_a_ball(self) -> Any:
        for _ in range(MOST_STEPS):
            game = self._game_in_play()
            if game is None:
                continue
            at = f"games/{game['id']}/"
            if game["step"] == "call" and len(game["calls"]) < 75:
                return game
            if game["step"] == "call":
                self._ask("POST", f"{at}abandon/", reason="Nobody had a bingo.")
            elif game["step"] == "verify":
                unchecked = next(each for each in game["claims"] if each["status"] == "unchecked")
                self._ask("POST", f"claims/{unchecked['id']}/withdraw/")
            else:
                self._ask("POST", at + ("asks/" if game["step"] == "ask" else "close-part/"))
        return None

    def _game_in_play(self) -> Any:
        """Return the game in play. If there is none, take one step towards starting one."""
        if on_stage := self._ask("GET", "console/")["play"]:
            if on_stage["status"] == "playing":
                return on_stage
            if on_stage["status"] == "precall":
                self._ask("POST", f"games/{on_stage['id']}/abandon/", reason="A long pre-call.")
        session = f"sessions/{self.session_id}/"
        self._ask("POST", f"{session}indicator/", pot="loonie", ball=75)
        for game in self._ask("GET", f"{session}games/"):
            if game["status"] in ("waiting", "reopened") and not game["dual"]:
                self._ask("POST", f"games/{game['id']}/start/")
                return None
        self._ask("POST", f"{session}end/", reason="Its games are over.")
        for kind, day in self._sessions_to_open:
            if opened := self._ask("POST", "sessions/", session_type=kind, business_date=str(day)):
                self.session_id = opened["id"]
                break
        return None
