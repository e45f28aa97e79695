"""These robots are the members of a link that the practice hall hosts."""

from collections.abc import Collection

from demo.robots.cast import Cast
from demo.robots.halls.room import Room
from links.books import messages as books
from links.books.messages import Check, Difference, Statement
from links.halls import HOST
from links.joining.models import Link
from links.play.messages import Notice, Report
from links.play.models import LinkedGame
from links.play.rules.results import settlement
from links.wire.inbox import hear
from links.wire.selectors import heard, sent


class Members:
    """This plays one game in each robot hall. What they last said is all that they remember."""

    def __init__(self, cast: Cast, linked: LinkedGame, halls: Collection[int]) -> None:
        link, said = linked.link, heard(linked.link, linked.topic, Report)
        self._rooms = [
            Room(link, hall, cast.dice("hall", link.pk, linked.number, hall), said.get(hall))
            for hall in halls
        ]

    def take_turn(self, linked: LinkedGame, there: Collection[int], *, acting: bool) -> None:
        notice = linked.notice
        for room in (each for each in self._rooms if each.number in there):
            assert notice, "A host makes its notice as its session opens."
            before = room.report
            room.follow(notice)
            if acting and room.report == before:
                room.act(notice)
            hear(linked.link, room.number, linked.topic, room.report)


def check_statements(link: Link, there: Collection[int]) -> None:
    """Have each hall check the host's statements against what it heard of each game."""
    for hall in set(there) - {HOST}:
        for topic, statement in sent(link, f"{books.TOPIC}:", Statement, to=hall).items():
            differences = [
                Difference(
                    game=entry.game,
                    business_date=entry.business_date,
                    stated_cents=entry.now_cents,
                    booked_cents=booked,
                )
                for entry in statement.entries_of(hall)
                if (booked := _settles(link, entry.game, hall)) != entry.now_cents
            ]
            hear(link, hall, topic, Check(differences=tuple(differences)))


def _settles(link: Link, game: int, hall: int) -> int:
    notices = sent(link, f"game:{game}", Notice).values()
    lines = (line for notice in notices for line in settlement(notice))
    return sum(line.settles_cents for line in lines if line.hall == hall)
