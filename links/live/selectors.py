"""These selectors read one hall's view of its linked games, for each screen that shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from core.prepared import prepared
from floor.closing.shapes import Check
from floor.console.link_shapes import LinkDesk
from floor.console.shapes import Console
from floor.live.selectors.board import Board
from games.models import Game
from links.live.rules.cues import cue_after, cue_before, cue_during, with_in_hall_named
from links.live.rules.desk import desk_of
from links.live.rules.public import live_linked_game
from links.live.rules.room import Room
from links.live.rules.rulings import RulingRow, outcome, ruling_rows
from links.live.shapes import LiveLinks
from links.play.models import LinkedGame
from links.play.selectors import game_state
from links.play.shapes import LinkedGameState
from links.wire.selectors import links_with_id
from sessions.models import BingoSession
from verification.prizes.selectors.prizes import waiting_prizes


@prepared
def _linked_games(session_id: int) -> QuerySet[LinkedGame]:
    return LinkedGame.objects.filter(game__session=session_id)


def rooms_of(board: Board) -> list[Room]:
    """Return the session's linked games in order. A session with none costs no query."""
    games = [game for game in board.games if game.link]
    rows = {each.game_id: each for each in _linked_games(board.session.id)} if games else {}
    return [_room(board, game, rows[game.id]) for game in games if game.id in rows]


def _room(board: Board, game: Game, linked: LinkedGame) -> Room:
    [link], part = links_with_id(linked.link_id), board.parts[game.id][0]
    return Room(
        game_id=game.id,
        game=game.name,
        status=game.status,
        link=link.name,
        hall=link.own_number,
        connected=link.is_host or link.connected,
        calls=len(game.record.calls),
        in_hall_cents=board.prize_cents(game, part),
        had_bingo=part.closed_at is not None,
        # A room that is reopened is asked first on the call of its close, which it did not miss.
        catching_up=linked.report.asking and not part.closings.filter(turn=game.turn).exists(),
        notice=linked.notice,
        report=linked.report,
        result_at=linked.result_at,
    )


def live_links(board: Board) -> LiveLinks | None:
    rooms = rooms_of(board)
    return LiveLinks(games=[live_linked_game(room) for room in rooms]) if rooms else None


def linked_console(console: Console, board: Board) -> Console:
    """Add the link's panel to the console, and its steps and words where a linked game is near."""
    rooms = {room.game_id: room for room in rooms_of(board)}
    if not rooms:
        return console
    staged = rooms.get(console.game.id) if console.game else None
    if staged and console.result:
        console = with_in_hall_named(console, console.result)
    if console.game and console.play and staged:
        state = game_state(staged.game_id)
        cue = cue_during(console, console.game, staged, state)
        return console.model_copy(update={"cue": cue, "link": desk_of(staged, state, in_view=True)})
    coming = rooms.get(console.next_game.id) if console.next_game else None
    near = staged if staged and staged.undecided else coming
    # A linked game that is further off is still there for its warnings, and for its list of halls.
    later = [room for room in rooms.values() if room.status == Game.Status.WAITING]
    room = near or (later[0] if later else staged or list(rooms.values())[-1])
    state = game_state(room.game_id)
    console = console.model_copy(update={"link": desk_of(room, state, in_view=bool(near))})
    if coming:
        console.cue = cue_before(console, coming, game_state(coming.game_id))
    if staged and not console.paused:
        console.cue = cue_after(console, staged)
    return console


def closing_check(rooms: list[Room]) -> Check:
    unsettled = any(room.undecided or (room.notice and room.notice.in_doubt) for room in rooms)
    detail = " ".join(f"{room.game}: {outcome(room)}" for room in rooms)
    if unsettled:
        detail += " Its slips stay held, and can be paid after the close."
    return Check(code="links", title="Linked games decided", done=not unsettled, detail=detail)


@dataclass(frozen=True)
class LinkCard:
    """This is a linked game as a manager's pages show it."""

    room: Room
    state: LinkedGameState
    desk: LinkDesk
    session_id: int
    held_slips: list[int]

    @property
    def ruling(self) -> list[RulingRow]:
        return ruling_rows(self.room, self.state.new_result)


def cards_of(sessions: Iterable[BingoSession]) -> list[LinkCard]:
    return [_card(room, session) for session in sessions for room in rooms_of(Board(session))]


def _card(room: Room, session: BingoSession) -> LinkCard:
    state = game_state(room.game_id)
    held = state.in_doubt or room.undecided
    slips = waiting_prizes().filter(closing__part__game=room.game_id, closing__waits_for_link=True)
    return LinkCard(
        room=room,
        state=state,
        desk=desk_of(room, state, in_view=True),
        session_id=session.id,
        held_slips=sorted(slips.values_list("number", flat=True)) if held else [],
    )


def sessions_to_watch() -> QuerySet[BingoSession]:
    """Return the sessions with a linked game that are not closed, or that wait for its result."""
    watched = (
        ~Q(game__session__status=BingoSession.Status.CLOSED)
        | Q(stored_notice__in_doubt=True)
        | Q(game__parts__closings__waits_for_link=True)
    )
    ids = LinkedGame.objects.filter(watched).values("game__session")
    return BingoSession.objects.filter(id__in=ids).order_by("starts_at")
