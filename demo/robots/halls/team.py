"""This module runs every robot hall in real time, and knows which have been cut off."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from core import clock
from demo.robots.caller import BALL
from demo.robots.cast import Cast
from demo.robots.crowd import Crowd
from demo.robots.halls import host, members
from games.models import Game
from games.selectors.play import get_game
from links.halls import HOST
from links.joining.models import Link, LinkedHall
from links.play.models import LinkedGame
from links.wire.presence import set_connected
from verification.claims.selectors.game_in_play import GameInPlay

ACT = 6  # The seconds that a real hall takes over one step, such as reading a face.
BOOKS_EVERY = timedelta(seconds=5)
# A line mends itself in the end, so that a hall that has been left does not wait for ever.
CUT_FOR = timedelta(minutes=10)
RECENT_GAMES = 4


def robot_links() -> QuerySet[Link]:
    return Link.objects.filter(address="", ended="")


def robots_in(link: Link) -> QuerySet[LinkedHall]:
    return link.halls.filter(key_hash="", ended="").exclude(number=link.own_number)


def _numbers(link: Link) -> list[int]:
    return [hall.number for hall in robots_in(link)]


class RobotHalls:
    def __init__(self, cast: Cast, crowd: Crowd) -> None:
        self.cast, self._crowd = cast, crowd
        self._cut_until: dict[tuple[int, int], datetime] = {}
        self._games: dict[int, host.Host | members.Members] = {}
        self._acts_at = self._ball_at = self._books_at = clock.now()

    def cut(self, link: Link, hall: int, *, off: bool) -> None:
        """Cut or mend the line to a robot hall. A member's line to its host is its only one."""
        self._cut_until[link.pk, hall] = clock.now() + CUT_FOR * off
        self._connect(link)

    def is_cut(self, link: Link, hall: int) -> bool:
        return self._cut_until.get((link.pk, hall), clock.now()) > clock.now()

    def work(self, speed: float, *, calling: bool) -> None:
        now, games = clock.now(), {}
        acting, books = now >= self._acts_at, now >= self._books_at
        calling &= now >= self._ball_at
        for link in robot_links():
            there = self._connect(link)
            for linked in reversed(link.games.order_by("-id")[:RECENT_GAMES]):
                if linked.number:
                    games[linked.pk] = self._play(linked, there, acting=acting, calling=calling)
                elif link.connected and linked.game.status == Game.Status.WAITING:
                    host.open_game(linked)
            if books and link.is_host:
                members.check_statements(link, there)
            elif books and link.connected:
                host.keep_the_books(link)
        self._games = games
        if acting:
            self._acts_at = now + timedelta(seconds=ACT / speed)
        if calling:
            self._ball_at = now + timedelta(seconds=BALL / speed)
        if books:
            self._books_at = now + BOOKS_EVERY

    def _connect(self, link: Link) -> set[int]:
        """Record who is connected to this hall, and return all that can reach the link's host."""
        robots = _numbers(link)
        there = {number for number in robots if not self.is_cut(link, number)}
        if link.is_host:
            was = dict(link.halls.filter(number__in=robots).values_list("number", "connected"))
        else:
            was = {HOST: link.connected}
        for number, connected in was.items():
            if connected != (number in there):
                set_connected(link_id=link.pk, hall=number, connected=not connected)
        link.refresh_from_db(fields=["connected"])
        return there | {HOST} | ({link.own_number} if link.connected else set())

    def _play(
        self, linked: LinkedGame, there: set[int], *, acting: bool, calling: bool
    ) -> host.Host | members.Members:
        kind = members.Members if linked.link.is_host else host.Host
        game = self._games.get(linked.pk) or kind(self.cast, linked, _numbers(linked.link))
        self._games[linked.pk] = game
        if isinstance(game, members.Members):
            game.take_turn(linked, there, acting=acting)
        else:
            calls = calling and not (linked.link.connected and self._has_a_shout(linked))
            game.take_turn(linked, there, acting=acting, calling=calls)
        return game

    def _has_a_shout(self, linked: LinkedGame) -> bool:
        """Tell whether a player here is shouting. A robot host gives a learner time to hear it."""
        return bool(self._crowd.shouts(GameInPlay(get_game(linked.game_id))))
