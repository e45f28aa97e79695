"""The feed keeps the rows behind the snapshot here, because a ball or a sale changes so few."""

from functools import cached_property

from django.db.models import QuerySet

from core.audit.models import AuditEntry
from core.prepared import prepared
from floor.live.selectors.board import Board, resting_pots
from floor.live.shapes import LivePot
from floor.stage.models import Stage
from floor.stage.selectors import session_on_stage, the_stage
from games.models import Game
from games.selectors.play import get_game
from hall.details.models import Hall
from hall.details.selectors.hall import audit_head, hall_if_set_up, the_hall
from tickets.breakopens.selectors.events import live_event_games
from tickets.breakopens.shapes import LiveEventGame
from tickets.raffles.selectors.live import draws_off_stage, live_raffles
from tickets.raffles.shapes import LiveRaffle

# Of what the cache keeps, these change only the row of the game on stage, and the session's sales.
BALL_ACTIONS = ("ball.called", "ball.shown")
SALE_ACTIONS = ("sale.made", "raffle.sold")
# A guest can cause these at will, and they change nothing that the cache keeps.
IDLE_ACTIONS = ("staff.wrong_try",)
MOST_ENTRIES_BEHIND = 200


@prepared
def _trail_from(number: int) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(number__gte=number).order_by("number")[:MOST_ENTRIES_BEHIND]


class SnapshotCache:
    """This holds the hall's rows as one audit entry left them."""

    def __init__(self) -> None:
        # The version is read first, so a write that lands meanwhile is followed by a newer one.
        head = audit_head()
        self.version, self._seal = head.number, head.hash
        self.hall: Hall | None = hall_if_set_up()
        self.stage: Stage = the_stage()
        session = session_on_stage(self.stage)
        self.board = Board(session) if session else None

    @property
    def game(self) -> Game | None:
        games = self.board.games if self.board else []
        return next((each for each in games if each.id == self.stage.game_id), None)

    @cached_property
    def other_pots(self) -> list[LivePot]:
        """Return the pots that the session on stage does not play for."""
        assert self.board
        day = self.board.session.business_date
        return resting_pots(day, (self.hall or the_hall()).rules, but=self.board.plays)

    @cached_property
    def event_games(self) -> list[LiveEventGame]:
        assert self.board
        return live_event_games(self.board.session)

    @cached_property
    def raffles(self) -> list[LiveRaffle]:
        assert self.board
        return live_raffles(self.board.session)

    @cached_property
    def other_draws(self) -> list[LiveRaffle]:
        return draws_off_stage(self.board.session if self.board else None)

    @cached_property
    def late_ticket(self) -> AuditEntry | None:
        """Return the entry for the last ticket that won a pot late, in the session on stage."""
        assert self.board
        plays = self.board.plays.values()
        if not any(play.plan.lucky and play.status == play.Status.WON for play in plays):
            return None
        entries = AuditEntry.objects.filter(session_id=self.board.session.id)
        return entries.filter(action="ticket.presented").order_by("number").last()

    def caught_up(self) -> "SnapshotCache":
        """Return this cache if only balls and sales have been written since, or else a new one.

        Call it inside a consistent read. It goes by the audit trail, so it also follows the
        writes of other processes, and sees by the seal that a restore has replaced history.
        """
        trail = _trail_from(self.version)
        if not (
            self.board and 0 < len(trail) < MOST_ENTRIES_BEHIND and trail[0].hash == self._seal
        ):
            return SnapshotCache()
        game = self.game
        called = sold = False
        for entry in trail[1:]:
            # A link's own rows are read for each snapshot, but its message may bring a ball.
            if entry.facts.get("only_link"):
                called = True
                continue
            if "steps" in entry.facts:  # Another command joined it, and may have changed anything.
                return SnapshotCache()
            if entry.action in BALL_ACTIONS and game and entry.facts.get("game") == game.id:
                called = True
            elif entry.action in SALE_ACTIONS:
                sold = True
            elif entry.action not in IDLE_ACTIONS:
                return SnapshotCache()
        if game and called:
            self.board.games[self.board.games.index(game)] = get_game(game.id, self.board.session)
        if sold:
            self.board.add_sales(after_entry=self.version)
        if any("raffles" in entry.facts for entry in trail[1:]):
            self.raffles = live_raffles(self.board.session)
        self.version, self._seal = trail[-1].number, trail[-1].hash
        return self
