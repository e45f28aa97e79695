"""The robots at work beside people, in real time."""

from datetime import timedelta

from demo.practice.opening import (
    PRIZES_LEFT_WAITING,
    close_what_was_left,
    keep_one_open,
    practice_crew,
)
from demo.practice.presence import Presence
from demo.robots.caller import table_in_hand
from floor.selectors.stage import session_on_stage, the_stage
from hall import clock

SPEEDS = {"on": 2.5, "fast": 10.0}
LOOKS_EVERY_SECONDS = 1.0


class Shift:
    def __init__(self, presence: Presence) -> None:
        self.presence, self.crew = presence, practice_crew()
        self._next_call = clock.now()

    def work(self) -> float:
        crew = self.crew
        close_what_was_left(crew)
        keep_one_open(crew)
        session = session_on_stage(the_stage())
        if session is None or self.presence.pace == "off":
            return LOOKS_EVERY_SECONDS
        crew.manager.equip_robots(session)
        if (waiting := crew.cashier.house(session) - crew.cashier.served(session)) > 0:
            crew.cashier.serve(session, min(waiting, 5))
        crew.paymaster.pay_queue(session, leaving=PRIZES_LEFT_WAITING)
        if clock.now() >= self._next_call and not self.presence.at("console"):
            if table := table_in_hand(session):
                seconds = crew.caller.take_turn(table).seconds / SPEEDS[self.presence.pace]
                self._next_call = clock.now() + timedelta(seconds=seconds)
            else:
                crew.manager.close(session)
        return LOOKS_EVERY_SECONDS
