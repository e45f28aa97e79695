"""This module runs the robots beside people, in real time."""

from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache, reduce
from operator import or_

from django.db.models import Max, Q

from core import clock
from core.audit.models import AuditEntry
from core.errors import Refusal
from demo.practice.linking import Side, add_linked_game
from demo.practice.opening import (
    EARLY_BIRDS,
    PRIZES_LEFT_WAITING,
    close_what_was_left,
    halls_luck,
    keep_one_open,
)
from demo.practice.presence import Presence, Station
from demo.robots.caller import game_in_hand
from demo.robots.cast import ROBOTS, are_hired, the_cast
from demo.robots.crew import Crew
from demo.robots.halls.team import RobotHalls
from demo.robots.side_prizes import give_side_prizes
from demo.robots.witness import Order
from floor.live import process
from floor.stage.selectors import session_on_stage, the_stage
from games.models import Game
from hall.details.selectors.hall import audit_head, is_practice
from hall.staff.models import Staff
from hall.staff.roles import CASHIER, PAYMASTER, RUNNER, Role
from sales.cash.models.drawers import Drawer
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import unclosed_sessions

# These multiply a real hall's pace. At an amble, a day has no more sessions than the schedule.
SPEEDS = {"on": 2.5, "fast": 10.0}
AMBLE = 1 / 3
UNATTENDED_AFTER = timedelta(hours=1)

LOOKS_EVERY_SECONDS = 1.0
CUSTOMERS_A_SECOND = 4
LONGEST_QUEUE = 12  # With more prizes than this waiting, the robots help to pay.
DOORS_TAKE = timedelta(seconds=30)
LINK_SELLS_FOR = timedelta(seconds=45)  # This gives a learner time to get to the console.
CLOSES_AFTER = timedelta(seconds=20)
WAITS_FOR_PEOPLE = timedelta(minutes=15)

# Somebody who calls through the API has no console open, and is known by these.
CALLING = ("ball", "claim.", "game.", "part.", "caller.", "indicator.", "auto_call.set")
STILL_CALLING_FOR = timedelta(seconds=30)
ENTRIES_LOOKED_AT = 200

JOBS_AT: dict[Station, Role] = {"till": CASHIER, "runner": RUNNER, "payouts": PAYMASTER}
OTHER_STATIONS: tuple[Station, ...] = ("break-opens", "raffles", "office")


class Shift:
    """A shift has the robots do each job that no person is doing."""

    def __init__(self, crew: Crew) -> None:
        self.crew, self.presence = crew, Presence()
        self._turn_at = self._chores_at = clock.now()
        self._turn_takes = 0.0
        self.halls, self._linked_at = (
            RobotHalls(crew.cast, crew.crowd),
            clock.now() - LINK_SELLS_FOR,
        )
        # What last stopped a robot, for the panel to say.
        self.trouble = ""
        # By a learner's id: how many sales they had made, and the customer then before them.
        self.customers: dict[int, tuple[tuple[int, int], Order | None, str]] = {}

    def work(self) -> float:
        """Do what is due, and say in how many seconds to look again."""
        if clock.now() >= self._chores_at:
            self._chores_at = clock.now() + timedelta(seconds=LOOKS_EVERY_SECONDS)
            self.trouble = ""
            self._attempt(self._keep_house)
            self._attempt(self._sell)
            self._attempt(self._sell_the_rest)
            self._attempt(self.crew.turbo.play_along)
            self._attempt(self._give_side_prizes)
            self._attempt(self._pay)
            self._attempt(self._wind_up)
        self._play_the_other_halls()
        if self.presence.pace != "off":
            self._attempt(self._call)
        until_turn = self._until_turn(SPEEDS.get(self.presence.pace, 1))
        return until_turn if 0 < until_turn < LOOKS_EVERY_SECONDS else LOOKS_EVERY_SECONDS

    def _attempt(self, job: Callable[[BingoSession], None]) -> None:
        """Run one robot's job, and note a refusal without stopping the other robots.

        A refusal is usual here, because a person may have done the same thing first.
        """
        try:
            session = session_on_stage(the_stage()) or self._open_next()
            if self.presence.pace != "off":
                job(session)
        except Refusal as refusal:
            self.trouble = refusal.message
            self.crew.crowd.deal_again()

    def _play_the_other_halls(self) -> None:
        """With the robots off these still answer a person, but call no balls."""
        pace = self.presence.pace
        try:
            self.halls.work(SPEEDS.get(pace, SPEEDS["on"]), calling=pace != "off")
        except Refusal as refusal:
            self.trouble = refusal.message

    def link_up(self, learner: Staff, side: Side) -> Game:
        session = session_on_stage(the_stage()) or self._open_next()
        game = add_linked_game(actor=learner, crew=self.crew, session=session, side=side)
        self._linked_at = clock.now()
        return game

    def _open_next(self) -> BingoSession:
        if session := keep_one_open(self.crew):
            return session
        raise Refusal("nothing_scheduled", "The schedule has no session to open. Add one.")

    def _keep_house(self, session: BingoSession) -> None:
        if not self.presence.at("console", "break-opens", "raffles", *JOBS_AT):
            close_what_was_left(self.crew)
        uncounted = Drawer.objects.filter(closed_at=None, staff__username__in=ROBOTS)
        signed = BingoSession.objects.filter(drawers__in=uncounted, closed_at__isnull=False)
        if closed := signed.first():
            self.crew.manager.cash_up(closed, robots_only=True)
        session.refresh_from_db()
        if not (session.is_open and game_in_hand(session)):
            return
        self.crew.manager.equip_robots(session)
        for station, job in JOBS_AT.items():
            for learner in Staff.objects.filter(id__in=self.presence.at(station)):
                self.crew.manager.equip(session, learner, job)

    def _sell(self, session: BingoSession) -> None:
        cashier, in_play = self.crew.cashier, game_in_hand(session)
        if in_play is None:
            return
        if (waiting := cashier.house(session) - cashier.served(session)) > 0:
            cashier.serve(session, min(waiting, CUSTOMERS_A_SECOND))
        self.crew.regulars.arrive(session, most=2)
        for linked in session.games.filter(status=Game.Status.WAITING).exclude(link=""):
            self.crew.runner.sell_around(linked)
            self.crew.regulars.buy_for(linked)
        if in_play.game.status in Game.TO_COME:
            self.crew.runner.sell_for(in_play.game)

    def _people_at(self) -> list[Station]:
        return [station for station in OTHER_STATIONS if self.presence.at(station)]

    def _sell_the_rest(self, session: BingoSession) -> None:
        if session.is_open and game_in_hand(session):
            self.crew.money.before_play(session, self._people_at())

    def _give_side_prizes(self, session: BingoSession) -> None:
        if not self.presence.at("console"):
            give_side_prizes(self.crew.cast, session)

    def _pay(self, session: BingoSession) -> None:
        if not self.presence.at("office"):
            self.crew.mishaps.rule(session)
        attended = self.presence.at("payouts", "runner")
        leaving = LONGEST_QUEUE if attended else PRIZES_LEFT_WAITING
        self.crew.paymaster.pay_queue(session, leaving=leaving)

    def _wind_up(self, _on_stage: BingoSession) -> None:
        for session in unclosed_sessions():
            if session.games.filter(status__in=Game.UNFINISHED).exists():
                continue
            over_at = session.games.aggregate(at=Max("ended_at"))["at"] or session.opened_at
            counting = session.drawers.filter(closed_at=None, staff__in=self.presence.at(*JOBS_AT))
            wanted = self._people_at() or counting.exists()
            self.crew.money.after_play(session, self._people_at())
            self.crew.manager.cash_up(session, robots_only=True)
            if clock.now() - over_at >= (WAITS_FOR_PEOPLE if wanted else CLOSES_AFTER):
                self.crew.manager.close(session)

    def person_is_calling(self) -> bool:
        if self.presence.at("console"):
            return True
        calling = reduce(or_, (Q(action__startswith=each) for each in CALLING))
        lately = AuditEntry.objects.filter(
            calling,
            number__gt=audit_head().number - ENTRIES_LOOKED_AT,
            at__gt=clock.now() - STILL_CALLING_FOR,
            actor__isnull=False,
        )
        return lately.exclude(actor__username__in=ROBOTS).exists()

    def _speed(self, session: BingoSession) -> float:
        """Return the robots' speed.

        A hall left alone slows down, so as not to outrun the calendar.
        """
        watched = process.screens().connected or self.presence.at(*OTHER_STATIONS, *JOBS_AT)
        attended = clock.now() - self.presence.stirred_at < UNATTENDED_AFTER
        ahead = session.business_date > business_date_now()
        return SPEEDS[self.presence.pace] if watched and (attended or not ahead) else AMBLE

    def _until_turn(self, speed: float) -> float:
        return self._turn_takes / speed - (clock.now() - self._turn_at).total_seconds()

    def _doors_just_opened(self, session: BingoSession) -> bool:
        just = abs(clock.now() - session.opened_at) < DOORS_TAKE
        return just and self.crew.cashier.served(session) < EARLY_BIRDS

    def _call(self, session: BingoSession) -> None:
        if self._until_turn(self._speed(session)) > 0:
            return
        if the_stage().paused_at or self.person_is_calling():
            return
        if self._doors_just_opened(session):
            return
        if in_play := game_in_hand(session):
            if in_play.game.status in Game.TO_COME:
                just_linked = in_play.game.link and clock.now() - self._linked_at < LINK_SELLS_FOR
                if just_linked or self.crew.turbo.holds_the_room(session):
                    return
                self.crew.cashier.refund_a_leaver(in_play.session, before=in_play.game)
            self._turn_at, self._turn_takes = clock.now(), LOOKS_EVERY_SECONDS
            self._turn_takes = self.crew.caller.take_turn(in_play).seconds


@lru_cache(maxsize=1)
def _shift_in(seed: str) -> Shift:
    return Shift(Crew(the_cast(seed)))


def the_shift() -> Shift | None:
    """Return the practice hall's shift, or None in a real hall."""
    return _shift_in(halls_luck()) if is_practice() and are_hired() else None
