"""A robot hall's room has real faces, and makes the reports that a real hall would."""

from collections.abc import Sequence
from random import Random

from games.rules.faces import Verdict, check_face, generate_faces
from games.rules.record import replay
from links.halls import HOST
from links.joining.models import Link
from links.play.messages import MOST_FACES, Bingo, Face, Notice, Report, entry_of
from links.play.rules.member import is_put_out, lines_to_take
from links.play.rules.results import parting_from

SHEETS = (60, 140)
RUSHES = 6  # Its sales grow in so many steps.
FALSE_CHANCE = 0.5  # In each game.
FALSE_CALLS = (12, 24)
FIRST_FACE = 10_001


def _calls(report: Report) -> list[int]:
    return replay(map(entry_of, report.log))


class Room:
    """`follow` does what happens at once, and `act` does one thing that takes staff a moment."""

    def __init__(self, link: Link, number: int, dice: Random, report: Report | None) -> None:
        self.number, self.report, self._ways = number, report or Report(), link.ways
        self._sheets = dice.randint(*SHEETS)
        self._faces = generate_faces(self._sheets * link.terms.faces, rng=dice)
        self._false_on = dice.randint(*FALSE_CALLS) if dice.random() < FALSE_CHANCE else None

    def follow(self, notice: Notice) -> None:
        report = self.report
        if not report.parting and is_put_out(notice, self.number):
            parting = parting_from(notice.but(result=report.result), report.log, alone=True)
            report = report.but(parting=parting, playing=False, shouting=False)
        self.report = report.but(result=notice.result, rulings=notice.rulings)
        in_play = report.playing or self.number == HOST
        if lines := lines_to_take(notice, report, self.number, in_play=in_play):
            self.report = self.report.but(log=report.log + lines, faces=())
            corrected = not all(isinstance(line, int) for line in lines)
            if corrected and report.bingo:
                self._judge_again(report.bingo, _calls(report))
            if self.report.playing and not report.shouting and self._shouted():
                self.report = self.report.but(shouts=report.shouts + 1, shouting=True)

    def act(self, notice: Notice) -> None:
        report, stop = self.report, notice.stop
        if report.parting:
            return
        if not report.ready:
            self.sell(notice, to_the_end=notice.phase != "selling")
        elif report.shouting and not report.faces and (faces := self._shouted()):
            self.report = report.but(faces=faces[:MOST_FACES])
        elif report.shouting:
            bingo = self._bingo(report.shouts)
            self.report = report.but(
                shouting=False, cleared=report.shouts, bingo=bingo, playing=bingo is None
            )
        elif stop and report.playing and report.log == notice.log:
            self.report = report.but(answered=stop.number)

    def sell(self, notice: Notice, *, to_the_end: bool) -> None:
        price = notice.terms.price_cents
        sold = self.report.sales_cents // price + self._sheets // RUSHES
        sheets = self._sheets if to_the_end else min(sold, self._sheets)
        self.report = self.report.but(sales_cents=sheets * price, ready=to_the_end)

    def _verdicts(self) -> list[Verdict]:
        calls = _calls(self.report)
        return [check_face(face, self._ways, calls) for face in self._faces]

    def _bingo(self, shout: int) -> Bingo | None:
        calls = [each.completed_on for each in self._verdicts() if each.completed_on]
        return Bingo(call=min(calls), cards=calls.count(min(calls)), shout=shout) if calls else None

    def _judge_again(self, stood: Bingo, old_calls: Sequence[int]) -> None:
        """Keep a bingo that is still good on the ball that it was shouted on, or else play on."""
        ball, calls = old_calls[stood.call - 1], _calls(self.report)
        call = calls.index(ball) + 1 if ball in calls else min(stood.call, len(calls))
        cards = sum(0 < (each.completed_on or 0) <= call for each in self._verdicts())
        bingo = Bingo(call=call, cards=cards, shout=stood.shout) if cards else None
        self.report = self.report.but(bingo=bingo, playing=bingo is None)

    def _shouted(self) -> tuple[Face, ...]:
        """Return the faces that are held up on this ball: the winners, or one that is nearly so."""
        verdicts = list(enumerate(self._verdicts()))
        held_up = [each for each in verdicts if each[1].completed_on]
        if not held_up and len(self.report.log) == self._false_on:
            held_up = [min(verdicts, key=lambda each: each[1].missing.bit_count())]
        return tuple(
            Face(
                hall=self.number,
                face_number=FIRST_FACE + place,
                squares=self._faces[place],
                valid=bool(verdict.completed_on),
                way=verdict.way,
                covered=verdict.covered,
                missing=verdict.missing,
                completed_on=verdict.completed_on,
            )
            for place, verdict in held_up
        )
