"""This robot hosts a link for the practice hall and one more robot, by the real host's rules."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import groupby

from core import clock
from demo.robots.cast import Cast
from demo.robots.halls.room import Room
from games.rules.record import BALLS, replay
from links.books.messages import Statement
from links.books.rules.lines import LinkPot
from links.books.rules.statements import entry_for, totals_of
from links.halls import HOST
from links.joining import messages as joining
from links.joining.models import Link
from links.joining.services.describing import description_of
from links.play.messages import Correction, LogLine, Notice, Report, entry_of, game_number
from links.play.models import LinkedGame
from links.play.rules import host, obstacles
from links.play.rules.results import settlement
from links.play.selectors import place_of
from links.wire.inbox import hear
from links.wire.selectors import heard_from_host, sent

WAITS_FOR_A_LOST_HALL = timedelta(seconds=30)
MISCALL = 5  # The call that is misread.
MOST_A_MONTH = 99


def open_game(linked: LinkedGame) -> None:
    """Open the host's side of a game that the practice hall is waiting to join."""
    link, session = linked.link, linked.game.session
    earlier = heard_from_host(link, f"game:{session.business_date:%Y%m%d}", Notice)
    notice = Notice(
        number=game_number(session.business_date, len(earlier) + 1),
        business_date=session.business_date,
        starts_at=session.starts_at,
        place=place_of(linked.game),
        terms=link.terms,
        province=link.province,
        pot=_pot(link),
    )
    hear(link, HOST, f"game:{notice.number}", notice)


def _pot(link: Link) -> LinkPot:
    return LinkPot(cents=link.pot_cents, count=link.pot_count)


def _report_from(notice: Notice, hall: int) -> Report | None:
    """Recall a robot's report from its last notice, after the server has been restarted."""
    if (line := notice.hall(hall)) is None:
        return None
    kept = line.model_dump(include={"sales_cents", "ready", "playing", "shouts"})
    shouting = bool(line.playing and notice.stop and hall in notice.stop.halls)
    return Report(**kept, log=notice.log, shouting=shouting, bingo=line.bingo, parting=line.parting)


class Host:
    """This runs one game. It plays on by itself while the practice hall is cut off."""

    def __init__(self, cast: Cast, linked: LinkedGame, robots: Collection[int]) -> None:
        link = linked.link
        self._notice = notice = heard_from_host(link, linked.topic, Notice)[linked.topic]
        self._balls = cast.dice("link blower", link.pk, linked.number).sample(BALLS, len(BALLS))
        self._rooms = {
            n: Room(link, n, cast.dice("hall", link.pk, linked.number, n), _report_from(notice, n))
            for n in robots
        }
        self._heard: dict[int, Report] = {}
        self._peers: list[host.Peer] = []
        self._lost_at: dict[int, datetime] = {}

    @property
    def _reports(self) -> dict[int, Report]:
        return self._heard | {number: room.report for number, room in self._rooms.items()}

    def take_turn(
        self, linked: LinkedGame, there: Collection[int], *, acting: bool, calling: bool = False
    ) -> None:
        link, own = linked.link, linked.link.own_number
        self._take_the_roll(link, there)
        if own in there and (report := sent(link, linked.topic, Report).get(linked.topic)):
            self._heard[own] = report
        if not self._notice.locked:
            self._notice = self._notice.but(pot=_pot(link))
        self._follow()
        followed = self._notice
        if acting and not self._decide(own):
            for room in (each for each in self._rooms.values() if each.number in there):
                room.act(self._notice)
        if calling and self._notice is followed:
            self._call()
        self._follow()
        if own in there:
            hear(link, HOST, linked.topic, self._notice)

    def _take_the_roll(self, link: Link, there: Collection[int]) -> None:
        halls = list(link.halls.all())
        self._peers = [host.Peer(h.number, h.name, h.number in there, not h.active) for h in halls]
        lost = (hall.number for hall in halls if hall.number not in there)
        self._lost_at = {number: self._lost_at.get(number, clock.now()) for number in lost}

    def _follow(self) -> None:
        for room in self._rooms.values():
            if room.number not in self._lost_at:
                room.follow(self._notice)
        self._notice = host.next_notice(self._notice, host.Known(self._peers, self._reports))

    def _decide(self, learner: int) -> bool:
        """Take the next decision that is its caller's or its manager's, if one is due."""
        notice, theirs = self._notice, self._heard.get(learner, Report())
        since = clock.now() - WAITS_FOR_A_LOST_HALL
        long_lost = [number for number, at in self._lost_at.items() if at <= since]
        waited_for = [
            hall.number for hall in notice.halls if obstacles.can_go_on_without(notice, hall)
        ]
        if notice.phase == "selling":
            starts = bool(theirs.ready or theirs.parting or learner in long_lost)
            if starts:
                self._rooms[HOST].sell(notice, to_the_end=True)
            return starts
        if gone := [number for number in long_lost if number in waited_for]:
            self._notice = host.go_on_without(notice, gone[0])
        elif not obstacles.to_locking(notice):
            self._notice = host.lock(notice)
        elif not (obstacles.to_closing(notice) and obstacles.to_ruling(notice, self._reports)):
            self._notice = host.award(notice)
        return self._notice is not notice

    def _call(self) -> None:
        notice = self._notice
        if notice.phase == "playing" and not obstacles.to_calling(notice, self._reports):
            self._rooms[HOST].follow(notice.but(log=(*notice.log, self._next_line())))

    def _next_line(self) -> LogLine:
        """Return the next ball. One is misread and then corrected, for the learner to see."""
        log, wrong = self._notice.log, self._balls[-1]
        if len(log) == MISCALL - 1:
            return wrong
        calls = replay(map(entry_of, log))
        ball = next(each for each in self._balls if each not in calls)
        return Correction(action="replace", ball=wrong, other=ball) if len(log) == MISCALL else ball


def keep_the_books(link: Link) -> None:
    """Tell the practice hall what the pot holds, and send it a statement after each game."""
    notices = heard_from_host(link, "game:", Notice).values()
    decided = [each for each in notices if each.result]
    if decided:
        pot = _pot_after(decided[-1])
        said = description_of(link).model_copy(
            update={"pot_cents": pot.cents, "pot_count": pot.count}
        )
        hear(link, HOST, joining.TOPIC, said)
    names = dict(link.halls.values_list("number", "name"))
    for month, games in groupby(decided, lambda each: each.business_date.replace(day=1)):
        for place, notice in zip(range(1, MOST_A_MONTH + 1), games, strict=False):
            if notice.phase != "over" or notice.in_doubt:
                continue
            lines = settlement(notice)
            made = (entry_for(notice.number, notice.business_date, line, None) for line in lines)
            entries = tuple(filter(None, made))
            statement = Statement(
                number=int(f"{month:%Y%m}{place:02}"),
                month=month,
                drawn_on=notice.business_date,
                halls=tuple(totals_of(entries, names, {})),
                entries=entries,
                pot_cents=_pot_after(notice).cents,
            )
            hear(link, HOST, statement.topic, statement)


def _pot_after(notice: Notice) -> LinkPot:
    terms = notice.terms
    if notice.result and notice.result.pot_won:
        return LinkPot(cents=0, count=terms.pot_count)
    return LinkPot(
        cents=notice.pot_cents, count=min(notice.pot_count + terms.pot_count_step, len(BALLS))
    )
