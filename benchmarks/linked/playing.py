"""This module plays a script in every hall, through the routes that a console uses."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from benchmarks.linked.halls import Link, LinkedHall, until
from benchmarks.linked.scripts import HOST, LEFT_OUT, Loss, Script, Shout
from benchmarks.rig.bench import Fault
from benchmarks.rig.staff import SECOND_PERSON

T = TypeVar("T")

NO_BALL_YET = ("link_behind", "link_hall_lost", "link_stopped", "link_catching_up")
FRO_CHECK = {"name": "A Winner", "id_kind": "Passport", "reference": "1", "result": "clear"}


class Game:
    def __init__(self, link: Link, script: Script) -> None:
        self.link, self.script = link, script
        self.listed = link.next_game()
        self.called = self.crossed = 0
        self._dealt_with = 0  # The shouts on every call up to this one have been made.
        self._receipts: dict[int, int] = {}

    def at(self, hall: LinkedHall, address: str = "") -> str:
        return f"games/{self.listed[hall.number]['id']}/{address}"

    def state(self, hall: LinkedHall) -> Any:
        return hall.get(self.at(hall, "link/"))

    def calls(self, hall: LinkedHall) -> Any:
        return hall.get(self.at(hall))["calls"]

    def play(self) -> None:
        self.begin()
        self.finish()

    def begin(self) -> None:
        """Sell, start and lock the prizes."""
        link, loss, host = self.link, self.script.loss, self.link.host
        link.each(self._sell)
        starting = set(link.halls)
        if loss and loss.how == "never_starts":
            link.halls[loss.hall].line.sever()
            starting.remove(loss.hall)
        link.each(lambda hall: self._insist(hall, "start/", "link_not_open"), starting)
        if loss and loss.how == "never_starts":
            self._leave_out(loss)
        self._insist(host, "link/lock/", "link_not_ready", "link_hall_lost")
        if loss and loss.how == "hears_no_ball":
            link.halls[loss.hall].line.sever()
            self._leave_out(loss)

    def play_to(self, last_call: int) -> None:
        loss = self.script.loss
        for call in range(self._dealt_with + 1, last_call + 1):
            if self.called < call:
                self.call_ball()
            self._shout(call)
            self._dealt_with = call
            if loss and loss.after_call == call:
                self._lose(loss)

    def finish(self) -> None:
        """Play to the end, and then make any correction, pay every slip and refund."""
        link, script, host = self.link, self.script, self.link.host
        self.play_to(len(script.balls))
        self.tend_until("the game to end", lambda: self.state(host)["phase"] == "over")
        if loss := script.loss:
            link.halls[loss.hall].line.mend()
            if loss.how in LEFT_OUT:
                self._refund(link.halls[loss.hall])
        if script.correction:
            if script.paid_before_correction:
                link.each(self._pay)
            host.post(self.at(host, "corrections/"), **vars(script.correction))
            until("every hall to judge its close again", self._is_ruled_on)
        link.each(self._pay)

    def call_ball(self) -> None:
        self.tend_until(f"call {self.called + 1}", self._try_a_ball)

    def _try_a_ball(self) -> bool:
        host, call = self.link.host, self.called + 1
        ball = self.script.balls[self.called]
        if host.attempt(self.at(host, "balls/"), NO_BALL_YET, ball=ball, call_number=call):
            self.called = call
        return self.called == call

    def _insist(self, hall: LinkedHall, address: str, *not_yet: str) -> None:
        until(
            f"hall {hall.number}: {address}", partial(hall.attempt, self.at(hall, address), not_yet)
        )

    def tend_until(self, what: str, look: Callable[[], T]) -> T:
        """Wait for something, and meanwhile have the callers answer each stop."""

        def look_and_tend() -> T | None:
            if seen := look():
                return seen
            host = self.link.host
            state = self.state(host)
            if state["step"] == "close_link":
                moved_on = ("ruling_changed", "link_stopped")
                host.attempt(self.at(host, "link/close/"), moved_on, version=state["version"])
            asked = [h["number"] for h in state["halls"] if h["doing"] in ("shouting", "to_answer")]
            self.link.each(self._answer, asked)
            return None

        try:
            return until(what, look_and_tend)
        except Fault as fault:
            raise Fault(f"{fault}\n{self.script}\n{self.state(self.link.host)}") from None

    def _answer(self, hall: LinkedHall) -> None:
        state = self.state(hall)
        if state["step"] != "no_bingo":
            return
        shouts = (self.script.bingos, self.script.false_shouts)
        to_come = [each[hall.number].call for each in shouts if hall.number in each]
        if len(self.calls(hall)) not in (call for call in to_come if call > self._dealt_with):
            hall.attempt(self.at(hall, "link/no-bingo/"), ["stale_stop"], stop=state["stop"])

    def _paper(self, hall: LinkedHall) -> dict[str, Any]:
        product = self.listed[hall.number]["name"].lower().replace(" ", "-")
        sheets = self.script.sheets[hall.number]
        return {"items": {product: sheets}, "total_cents": sheets * self.link.terms.price_cents}

    def _sell(self, hall: LinkedHall) -> None:
        sale = hall.post(f"{self.listed[hall.number]['session']}sales/", **self._paper(hall))
        self._receipts[hall.number] = sale["number"]

    def _shout(self, call: int) -> None:
        link, script = self.link, self.script
        true = {h: script.bingos[h] for h in script.stayers if script.bingos[h].call == call}
        shouts = true | {h: shout for h, shout in script.false_shouts.items() if shout.call == call}
        for number in shouts:
            self.wait_for_call(link.halls[number], call)
        crossing = call in script.crossings and shouts and HOST not in shouts
        held = [link.halls[number].line for number in shouts] if crossing else []
        if held:
            self.tend_until("every hall to show the ball", self._is_ready_for_a_ball)
        for line in held:
            line.hold()
        link.each(lambda hall: self._claim(hall, shouts[hall.number]), shouts)
        if held:
            self.crossed += self._try_a_ball()
        for line in held:
            line.mend()
        link.each(self._close, true)

    def _is_ready_for_a_ball(self) -> bool:
        """Tell whether the host could call, or has a stop that this call's shouts must end."""
        return all(hall["doing"] != "behind" for hall in self.state(self.link.host)["halls"])

    def wait_for_call(self, hall: LinkedHall, call: int) -> None:
        what = f"hall {hall.number} to show call {call}"
        self.tend_until(what, lambda: len(self.calls(hall)) == call)

    def _claim(self, hall: LinkedHall, shout: Shout) -> None:
        for face in shout.faces:
            hall.post(self.at(hall, "claims/"), card={"face_number": face})

    def _close(self, hall: LinkedHall) -> None:
        while hall.post(self.at(hall, "asks/"))["step"] == "ask":
            pass
        hall.post(self.at(hall, "close-part/"))

    def _leave_out(self, loss: Loss) -> None:
        host = self.link.host
        host.post(self.at(host, f"link/halls/{loss.hall}/leave-out/"))

    def _lose(self, loss: Loss) -> None:
        host, hall = self.link.host, self.link.halls[loss.hall]
        self.wait_for_call(hall, loss.after_call)
        if loss.after_call >= self.script.first_call:
            self.tend_until("the result to be heard", lambda: self.state(hall)["result"])
        hall.line.sever()
        if loss.how != "alone":
            host.post(self.at(host, f"link/halls/{loss.hall}/go-on/"))
        if loss.how != "dropped":
            self._insist(hall, "link/alone/", "link_is_up")
        if loss.how != "cut_off":
            hall.line.mend()
        until("a lost hall to be alone", lambda: self.state(hall)["alone"])
        for call, ball in enumerate(loss.own_balls, start=loss.after_call + 1):
            hall.post(self.at(hall, "balls/"), ball=ball, call_number=call)
        self._claim(hall, self.script.bingos[hall.number])
        self._close(hall)

    def _is_ruled_on(self) -> bool:
        """Apply whatever a correction calls for, and tell whether every hall has heard the end."""
        link, host = self.link, self.link.host
        for hall in (link.halls[number] for number in self.script.stayers):
            if any(closing["doubt"] for closing in hall.get(self.at(hall, "closings/"))):
                hall.post(self.at(hall, "ruling/"), reason="The host corrected a call.")
        state = self.state(host)
        if "apply_ruling" in state["choices"]:
            host.attempt(
                self.at(host, "link/ruling/"), ["ruling_changed"], version=state["version"]
            )
        if state["in_doubt"]:
            return False
        heard = link.each(self.state, self.script.stayers).values()
        return all(each["result"] == state["result"] for each in heard)

    def slips(self, hall: LinkedHall) -> list[dict[str, Any]]:
        closings = hall.get(self.at(hall, "closings/"))
        numbers = {n for closing in closings for won in closing["winnings"] for n in won["slips"]}
        return [hall.get(f"prizes/{number}/") for number in sorted(numbers)]

    def _pay(self, hall: LinkedHall) -> None:
        def all_paid() -> bool:
            owed = [slip for slip in self.slips(hall) if slip["status"] == "owed"]
            for slip in owed:
                at = f"prizes/{slip['number']}/"
                if slip["holds"] == ["fro"]:
                    hall.post(f"{at}holds/fro/", **FRO_CHECK)
                elif not slip["holds"]:
                    hall.post(f"{at}pay/")
            return not owed

        until(f"hall {hall.number} to pay its winners", all_paid)

    def _refund(self, hall: LinkedHall) -> None:
        until("a hall to hear that it is left out", lambda: self.state(hall)["step"] == "over")
        receipts = [str(self._receipts[hall.number])]
        why = {"reason": "The link was lost.", "approval": SECOND_PERSON}
        hall.post("refunds/", receipts=receipts, **why, **self._paper(hall))
