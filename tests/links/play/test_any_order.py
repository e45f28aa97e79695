"""Whole games by the pure rules, while messages are delayed, skipped and repeated."""

from collections import Counter
from datetime import UTC, date, datetime
from random import Random

from links.books.rules.lines import LinkPot
from links.halls import HOST
from links.play.messages import Bingo, Correction, Notice, Report
from links.play.rules import host, member, obstacles, steps
from links.play.rules.results import balls_in, calls_in, own_line, parting_from, settlement
from tests.links.support import TERMS

OPENED = Notice(
    number=2027030101,
    business_date=date(2027, 3, 1),
    starts_at=datetime(2027, 3, 1, tzinfo=UTC),
    terms=TERMS,
    province="ontario",
    pot=LinkPot(cents=100_01, count=4),
)
GAMES = 25
STEPS_WITH_FAULTS = 300
MOST_STEPS = 3_000


class Room:
    """A hall, whose caller does what `next_step` says. Its bingo is there from `bingo_on`."""

    def __init__(self, number, rng):
        self.number, self.connected, self.notice = number, True, None
        self.report = Report(sales_cents=rng.randrange(100, 900_00))
        self.bingo_on, self.cards = rng.randint(2, 7), rng.randint(1, 3)
        self.checking = None  # "good" or "false"
        self.to_host, self.from_host, self.was_asking = [], [], False

    @property
    def calls(self):
        return calls_in(self.report.log)

    def tell(self, **changes):
        self.report = self.report.but(**changes)

    def shout(self, kind):
        self.checking = kind
        self.tell(shouts=self.report.shouts + 1, shouting=True)

    def settle_shout(self):
        if self.checking == "good":
            bingo = Bingo(call=self.calls, cards=self.cards, shout=self.report.shouts)
            self.tell(bingo=bingo, playing=False, shouting=False, asking=False)
        self.checking = None

    def part(self):
        self.checking = None
        parting = parting_from(self.notice, self.report.log, alone=True)
        self.tell(parting=parting, playing=False, shouting=False)

    def follow(self, heard=None):
        if heard and member.is_put_out(heard, self.number) and not self.report.parting:
            self.part()
        if heard:
            assert not member.is_out_of_date(heard, self.report)
            self.notice = heard
        if self.notice:
            report = self.report
            lines = member.lines_to_take(self.notice, report, self.number, in_play=report.playing)
            assert not (balls_in(lines) and report.shouting)
            behind = member.must_ask(self.notice, report, lines, was_asking=self.was_asking)
            self.tell(log=report.log + lines, asking=report.asking or (report.playing and behind))
            self.was_asking = self.report.asking
            self.to_host.append(self.report)


class Night:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.rooms = [Room(number, rng) for number in range(HOST, rng.randint(3, 5))]
        self.own, *self.members = self.rooms
        self.notice, self.reports, self.seen = OPENED, {}, Counter()
        self.balls, self.faulty = rng.sample(range(1, 76), 75), True
        self.lead()

    def lead(self, decide=None):
        self.reports[HOST] = self.own.report
        peers = [host.Peer(r.number, f"Hall {r.number}", r.connected) for r in self.rooms]
        known = host.Known(peers, self.reports)
        notice = host.next_notice(self.notice, known)
        notice = host.next_notice(decide(notice), known) if decide else notice
        assert host.next_notice(notice, known) == notice
        if notice != self.notice:
            for room in self.members:
                room.from_host.append(notice)
        self.notice = self.own.notice = notice

    def deliver(self, queue):
        """Skip some messages, and leave the one delivered to come again."""
        del queue[: self.rng.randrange(len(queue))]
        return queue[0] if self.faulty and self.rng.random() < 0.2 else queue.pop(0)

    def carry(self, room):
        if room.connected and room.from_host and self.rng.random() < 0.6:
            room.follow(self.deliver(room.from_host))
        if room.connected and room.to_host and self.rng.random() < 0.6:
            self.reports[room.number] = report = self.deliver(room.to_host)
            before, quiet = self.notice, host.changes_nothing(self.notice, room.number, report)
            self.lead()
            assert not quiet or self.notice == before

    def position(self, room):
        report = room.report
        return steps.Position(
            hall=room.number,
            notice=room.notice,
            report=report,
            reports=self.reports if room is self.own else {},
            connected=room.connected,
            in_play=report.ready and (report.playing or room is self.own),
            checking=bool(room.checking),
            host_is_silent=False,
        )

    def work(self, room):
        at, report = self.position(room), room.report
        step, words = steps.next_step(at)
        assert words or step in ("own", "over")
        if report.parting or room.notice is None:
            return
        if not report.ready:
            room.tell(ready=True)
        elif room.checking:
            room.settle_shout()
        elif report.in_doubt:  # Its manager applies the ruling on a bad card.
            room.bingo_on = room.calls + self.rng.randint(1, 3)
            room.tell(in_doubt=False, bingo=None, playing=True, asking=True)
        elif report.playing and room.calls >= room.bingo_on:
            self.seen["a shout crossed a ball"] += report.log != self.notice.log
            room.shout("good")
        elif step == "no_bingo":
            room.tell(shouting=False, asking=False, answered=at.stop_to_answer or report.answered)
        elif report.asking:
            room.tell(asking=False)
        elif step in ("lock", "close_link"):
            self.lead(host.lock if step == "lock" else host.award)
            self.check_winners()
        elif "apply_ruling" in steps.choices(at):
            self.seen["a ruling"] += 1
            self.lead(host.award)
        elif room is self.own and step == "own":
            self.call()

    def call(self):
        if obstacles.to_calling(self.notice, self.reports):
            return
        for room in self.members:
            if self.notice.hall(room.number).in_play and not room.report.parting:
                assert room.report.log == self.notice.log
        self.own.tell(log=(*self.own.report.log, self.balls.pop()))

    def check_winners(self):
        """No hall that was still in the game had a bingo before the winners', or on their call."""
        if result := self.notice.result:
            for room in self.rooms:
                if self.notice.hall(room.number).standing == "in" and not room.report.parting:
                    bingo = room.report.bingo
                    first = bingo.call if bingo else max(room.bingo_on, room.calls)
                    assert (first <= result.call) == bool(result.win_of(room.number))
            self.seen["a shared prize"] += len(result.wins) > 1

    def go_wrong(self, room):
        chance, report, notice = self.rng.random(), room.report, self.notice
        line = notice.hall(room.number)
        if chance < 0.03 and report.playing and report.log and not room.checking:
            room.shout("false")
        elif chance < 0.04 and notice.log:
            wrong = next(line for line in notice.log if isinstance(line, int))
            if not any(isinstance(line, Correction) for line in notice.log):
                fixed = Correction(action="replace", ball=wrong, other=self.balls.pop())
                self.own.tell(log=(*notice.log, fixed))
        elif chance < 0.05 and report.bingo and notice.result and not report.parting:
            room.tell(in_doubt=True)
        elif room is self.own:
            pass
        elif chance < (0.07 if room.connected else 0.2):
            room.connected = not room.connected
        elif chance < 0.23 and {"finish_alone", "give_up"} & {*steps.choices(self.position(room))}:
            room.part()
        elif chance < 0.26 and line.lost and obstacles.can_go_on_without(notice, line):
            self.lead(lambda last: host.go_on_without(last, room.number))

    @property
    def is_settled(self):
        ended = self.notice.phase == "over" and not self.notice.in_doubt
        return ended and all(
            room.notice == self.notice
            and self.reports.get(room.number) == room.report
            and not (room.report.playing or room.report.in_doubt)
            for room in self.rooms
        )

    def play(self):
        for count in range(MOST_STEPS):
            room, self.faulty = self.rng.choice(self.rooms), count < STEPS_WITH_FAULTS
            before = room.report
            if self.faulty:
                self.go_wrong(room)
            else:
                room.connected = True
            self.lead()
            if self.rng.random() < 0.7:
                self.work(room)
            if room is not self.own and room.report != before:
                room.follow()
            self.lead()
            if room is not self.own:
                self.carry(room)
            if self.is_settled:
                return
        raise AssertionError(f"Play is stuck: {self.notice}")


def test_every_game_ends_with_its_prizes_won_once_and_the_halls_agreed():
    seen = Counter()
    for seed in range(GAMES):
        night = Night(seed)
        night.play()
        notice = night.notice
        lines = {line.hall: line for line in settlement(notice)}
        for room in night.rooms:
            assert own_line(room.notice, room.report, room.number) == lines.get(room.number), seed
        assert sum(line.main_won_cents for line in lines.values()) == notice.main_cents
        pot_won = notice.pot_cents if notice.result.call <= 4 else 0
        assert sum(line.pot_won_cents for line in lines.values()) == pot_won
        seen += night.seen + Counter(line.footing for line in lines.values())
        seen.update(hall.standing for hall in notice.halls)
    rare = ["a shout crossed a ball", "a shared prize", "a ruling", "alone", "left_out", "dropped"]
    assert all(seen[each] for each in rare), seen
