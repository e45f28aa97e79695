"""This is the tally's count of the players on whom attendance prizes depend."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sessions.models import BingoSession


class Door:
    def __init__(self, session: BingoSession) -> None:
        rules, offers = session.rules, list(session.offers.all())
        self.partial = {offer.code for offer in offers if offer.partial}
        self._whole = {each.code for each in offers if each.kind == "regular_book"} - self.partial
        self._partial_bp = rules.partial_player_bp
        due = session.starts_at + timedelta(minutes=rules.attendance_reading_minutes)
        self._due = due if rules.attendance_reading else None
        self.reading: dict[str, int] = {}

    def players_at(self, moment: datetime, holdings: Iterable[set[str]]) -> int:
        """Return the number of players, which is fixed once the attendance reading is taken.

        `holdings` gives the products on each receipt.
        """
        if self.reading:
            return self.reading["players"]
        whole = partial = 0
        for held in holdings:
            if held & self._whole:
                whole += 1
            elif held & self.partial:
                partial += 1
        players = (whole * 100_00 + partial * self._partial_bp) // 100_00
        if self._due and moment >= self._due:
            self.reading = {"whole": whole, "partial": partial, "players": players}
        return players
