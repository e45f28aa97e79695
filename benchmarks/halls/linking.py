"""This module has a practice hall's robots play linked games, with no wait between turns."""

from collections.abc import Callable
from datetime import datetime, timedelta

from benchmarks.rig.bench import Fault
from core import clock
from demo.practice.linking import Side
from demo.practice.shift import Shift
from demo.robots.crew import Crew
from links.books.selectors.statements import statements_of
from links.books.services.statements import draw_up_statement
from links.halls import HOST
from links.joining.models import Link
from links.play.messages import Notice
from links.play.models import LinkedGame
from links.wire.inbox import hear

TURN = timedelta(seconds=5)
MOST_TURNS = 1_000


class LinkedNight:
    """This works in the session that is due at `now`. It calls `watch` after each turn."""

    def __init__(self, crew: Crew, now: datetime, watch: Callable[[], None] = lambda: None) -> None:
        self.crew, self.now, self._watch = crew, now, watch
        with clock.fixed_at(now):
            self._shift = Shift(crew)

    def _work_until(self, is_done: Callable[[], object]) -> None:
        for _ in range(MOST_TURNS):
            self.now += TURN
            with clock.fixed_at(self.now):
                self._shift.work()
            self._watch()
            if is_done():
                return
        raise Fault(f"The robots are stuck in a linked game. {self._shift.trouble}")

    def play(self, side: Side, until: Callable[[Notice], bool]) -> LinkedGame:
        with clock.fixed_at(self.now):
            game = self._shift.link_up(self.crew.cast.manager, side)
        linked = LinkedGame.objects.filter(game=game)
        self._work_until(lambda: (notice := linked.get().notice) and until(notice))
        return linked.get()

    def play_and_settle(self, side: Side) -> LinkedGame:
        """Play a game to its end, and have this hall's statement checked."""
        linked = self.play(side, lambda notice: notice.phase == "over")
        link, month = linked.link, linked.game.session.business_date
        if link.is_host:
            with clock.fixed_at(self.now):
                manager = self.crew.cast.manager
                draw_up_statement(actor=manager, approver=None, link_id=link.pk, month=month)
        self._work_until(lambda: statements_of(link))
        return linked


def misstate(link: Link) -> None:
    """Have a member's statement differ from its ledger, so that there is something to accept."""
    [(statement, _)] = statements_of(link)
    entries = [e.model_copy(update={"now_cents": e.now_cents + 1}) for e in statement.entries]
    hear(link, HOST, statement.topic, statement.model_copy(update={"entries": tuple(entries)}))
