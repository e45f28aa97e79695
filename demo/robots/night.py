"""This module plays whole sessions at once, on a clock that moves only when the robots do."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta

from django.db import connection

from core import clock
from demo.robots.amendments import amend_now_and_then
from demo.robots.caller import game_in_hand
from demo.robots.crew import Crew
from demo.robots.side_prizes import give_side_prizes
from games.models import Game
from sessions.models import BingoSession
from sessions.selectors.schedule import Scheduled
from verification.claims.selectors.game_in_play import GameInPlay

DOORS_OPEN = timedelta(minutes=50)
CUSTOMERS_AT_ONCE = 5

# This is called with each further share of one session that has been played.
Progress = Callable[[float], object]


@contextmanager
def in_a_hurry() -> Iterator[None]:
    """Stop SQLite from waiting for the disk at each write. Practice data can be made again."""
    hurried = connection.vendor == "sqlite" and not connection.in_atomic_block
    gc.freeze()
    with connection.cursor() as cursor:
        if hurried:
            cursor.execute("PRAGMA synchronous=OFF")
        try:
            yield
        finally:
            gc.unfreeze()
            if hurried:
                cursor.execute("PRAGMA synchronous=FULL")


class Nights:
    """This plays one session after another.

    `brisk` is for a past that somebody is waiting for: uneventful balls are called together, and
    Turbo is short.
    """

    def __init__(
        self, crew: Crew, now: datetime, progress: Progress = lambda _: None, *, brisk: bool = False
    ) -> None:
        self.crew, self.now, self._progress, self._brisk = crew, now, progress, brisk

    def _after(self, seconds: float) -> AbstractContextManager[None]:
        self.now += timedelta(seconds=seconds)
        return clock.fixed_at(self.now)

    def play(self, scheduled: Scheduled, *, leaving_unpaid: int = 0) -> BingoSession:
        crew = self.crew
        self.now = max(self.now, scheduled.starts_at - DOORS_OPEN)
        with self._after(0):
            session = crew.manager.open(scheduled)
            crew.manager.skip_linked_games(session)
            crew.manager.equip_robots(session)
            crew.regulars.arrive(session)
        self._fill_house(session)
        with self._after(0):
            crew.extras.before_play(session)
            crew.money.end_last_month()
            crew.money.before_play(session)
        crew.turbo.play_before(session, self._after, brisk=self._brisk)
        self._play_program(session, leaving_unpaid)
        with self._after(10 * 60):
            crew.money.after_play(session)
            crew.paymaster.pay_queue(session, leaving=leaving_unpaid)
            crew.manager.close(session)
        return session

    def _fill_house(self, session: BingoSession) -> None:
        rounds = max(self.crew.cashier.house(session) // CUSTOMERS_AT_ONCE, 1)
        seconds = max((session.starts_at - self.now).total_seconds(), 0) / rounds
        for served in range(rounds):
            with self._after(seconds):
                if served == rounds // 2 and not self._brisk:
                    amend_now_and_then(self.crew.cast, session)
                self.crew.cashier.serve(session, CUSTOMERS_AT_ONCE)
            self._progress(0.2 / rounds)

    def _play_program(self, session: BingoSession, leaving_unpaid: int) -> None:
        share = 0.8 / max(session.games.count(), 1)
        while in_play := game_in_hand(session):
            with self._after(30):
                self.crew.cashier.serve_latecomers(session)
                self.crew.cashier.refund_a_leaver(session, before=in_play.game)
                self.crew.runner.sell_for(in_play.game)
            game = self._play_game(in_play)
            if not self._brisk:
                with self._after(20):
                    game = self.crew.mishaps.befall(game)
                if game.status == Game.Status.PLAYING:
                    game = self._play_game(GameInPlay(game))
                self._give_side_prizes(game)
            if game.status != Game.Status.SUSPENDED:
                self._progress(share)
            with self._after(30):
                self.crew.cashier.refund_unmarked_cards(game)
                self.crew.paymaster.pay_queue(session, leaving=leaving_unpaid)

    def _play_game(self, in_play: GameInPlay) -> Game:
        """Play a game until it stops. Nobody else writes, so what a service returns stays true."""
        caller, seconds, begun = self.crew.caller, 10.0, False
        while in_play.game.status in Game.IN_PLAY or not begun:
            with self._after(seconds):
                self.crew.extras.check_the_tray(in_play)
                turn = (self._brisk and caller.hurry(in_play)) or caller.take_turn(in_play)
            in_play, seconds = turn.in_play, turn.seconds
            begun |= in_play.game.status in Game.IN_PLAY
        self.crew.cast.witness.put_aside(in_play.game)
        self._give_side_prizes(in_play.game)
        return in_play.game

    def _give_side_prizes(self, game: Game) -> None:
        if game.side_prizes:
            with self._after(20):
                give_side_prizes(self.crew.cast, game.session)
