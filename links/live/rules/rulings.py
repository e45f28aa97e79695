"""These rules tell a manager how a linked game came out, and what a new ruling would change."""

from dataclasses import dataclass

from core.money import dollars
from links.live.rules.prizes import result_words
from links.live.rules.room import Room
from links.play.messages import Result, Win


@dataclass(frozen=True)
class RulingRow:
    hall: str
    stands: Win | None
    due: Win | None


def ruling_rows(room: Room, due: Result | None) -> list[RulingRow]:
    stands = room.notice and room.notice.result
    if not (stands and due):
        return []
    halls = sorted({win.hall for win in (*stands.wins, *due.wins)})
    return [RulingRow(room.name_of(n), stands.win_of(n), due.win_of(n)) for n in halls]


def outcome(room: Room) -> str:
    """Say in a sentence or two how the game stands for this hall."""
    if room.given_up or room.left_out:
        if not room.report.sales_cents:
            return "This hall sold nothing for it."
        how = "was left out" if room.left_out else "did not finish it"
        return f"This hall {how}. Its {dollars(room.report.sales_cents)} of sales can be refunded."
    if room.alone and room.report.parting and room.report.parting.main_open:
        return "This hall lost the link, and played alone for the shares of its own sales."
    if room.notice and room.notice.in_doubt:
        return f"The link's prizes are held until the manager at {room.host} applies a new ruling."
    if room.notice and room.notice.result:
        return " ".join(result_words(room, room.notice.result))
    return "The link's prizes have yet to be closed." if room.calls else "It has yet to be played."
