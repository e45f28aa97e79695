"""The robot caller. Each turn is one press on the console."""

from collections.abc import Sequence
from dataclasses import dataclass

from demo.robots.blower import balls_to_come, indicator_ball
from demo.robots.cast import Cast
from demo.robots.crowd import Crowd
from demo.robots.lull import call_lull
from demo.robots.witness import Shout
from floor.selectors.play import equipment_check_due, indicators_due
from floor.selectors.stage import next_game
from floor.services import balls, games
from floor.services.device import claim_bingo
from floor.services.precall_bingo import stop_precall
from games.models import Game
from games.rules.record import BALLS, Entry, build_record
from games.selectors.play import game_in_play, get_game
from hall import clock
from sessions.models import BingoSession
from verification.models import Claim
from verification.selectors.table import Table
from verification.services import claims
from verification.services.closing import close_part
from verification.shapes.claims import Card, Proof

MISCALL_CHANCE = 0.003
UNSIGNED_CHANCE = 0.1

# The seconds that each thing takes in a real hall.
BALL, PRECALL_BALL, ANNOUNCEMENT, CHECK, ASK, APPLAUSE = 10, 3, 5, 14, 3, 18


@dataclass(frozen=True)
class Turn:
    table: Table
    seconds: float


def table_in_hand(session: BingoSession) -> Table | None:
    """The game in play, or else this session's next."""
    game = game_in_play() or next_game(list(session.games.all()))
    return Table(game) if game else None


class Caller:
    def __init__(self, cast: Cast, crowd: Crowd) -> None:
        self.cast, self.crowd, self.actor = cast, crowd, cast.caller
        self._miscall: tuple[int, Entry] | None = None
        # The game whose pre-call was stopped, and the card that has yet to be read for it.
        self._unread: tuple[int, Shout] | None = None

    def take_turn(self, table: Table) -> Turn:
        game = table.game
        if game.status in Game.TO_COME:
            return self._begin(table)
        if game.auto_call_seconds:  # Left running by a person.
            return Turn(balls.set_auto_call(actor=self.actor, game_id=game.id, seconds=None), ASK)
        if game.wait_until and game.wait_until > clock.now():
            return Turn(table, (game.wait_until - clock.now()).total_seconds())
        if correction := self._correction_due(game):
            return Turn(
                balls.correct_ball(actor=self.actor, game_id=game.id, entry=correction), BALL
            )
        if shout := self._shout_in_precall(table, game.drawn):
            return self._stop_precall(table, shout)
        heard = [] if game.sealed else self.crowd.shouts(table)
        if shouts := [each for each in heard if (game.id, each) != self._unread]:
            device = shouts[0].device
            return self._press(table, device, shouts) if device else self._take(table, shouts[0])
        match table.step:
            case "verify":
                return self._verify(table)
            case "ask":
                return Turn(claims.ask_for_claims(actor=self.actor, game_id=game.id), ASK)
            case "close":
                return self._close(table)
        return self._call(table)

    def _begin(self, table: Table) -> Turn:
        session = table.session
        if equipment_check_due(session):
            session.equipment_check = games.check_equipment(
                actor=self.actor,
                approver=self.cast.chairperson,
                session_id=session.id,
                player="A robot player",
            )
            return Turn(table, ANNOUNCEMENT)
        for play in indicators_due(table):
            pot = play.plan.code
            ball = (
                None if session.rules.software_draw else indicator_ball(self.cast, session.id, pot)
            )
            drawn = games.draw_indicator(
                actor=self.actor, session_id=session.id, pot=pot, ball=ball
            )
            self.cast.witness.drew_indicator(pot, drawn.indicator or 0)
            return Turn(Table(table.game), ANNOUNCEMENT)
        table = games.start_game(actor=self.actor, game_id=table.game.id)
        if table.game.status == Game.Status.PLAYING:
            self.cast.witness.started(table.game)
        return Turn(table, ANNOUNCEMENT)

    def _shout_in_precall(self, table: Table, drawn: Sequence[int]) -> Shout | None:
        game, rule = table.game, table.session.rules.bingo_in_precall
        if game.status != Game.Status.PRECALL or rule == "wait_until_it_resumes":
            return None
        return self.crowd.room(game).first_to_shout(game, table.parts[0], drawn)

    def _stop_precall(self, table: Table, shout: Shout) -> Turn:
        card = Card(face_number=shout.face_number, product=shout.product)
        table = stop_precall(actor=self.actor, game_id=table.game.id, card=card)
        self._unread = table.game.id, shout
        self.cast.witness.stopped_precall(table.game)
        self.cast.witness.shouted(shout, table.game.drawn)
        return Turn(table, CHECK)

    def _call(self, table: Table) -> Turn:
        game, rules = table.game, table.session.rules
        if len(table.calls) == len(BALLS):
            reason = "Every ball was called, and nobody had a bingo."
            given_up = games.abandon_game(
                actor=self.cast.manager, approver=None, game_id=game.id, reason=reason
            )
            return Turn(given_up, ANNOUNCEMENT)
        pace = PRECALL_BALL if game.status == Game.Status.PRECALL else BALL
        ball = None if rules.software_draw or game.showing else self._read_ball(game)
        if rules.show_before_call and not game.showing:
            return Turn(balls.show_ball(actor=self.actor, game_id=game.id, ball=ball), pace)
        number = len(table.calls) + 1
        called = balls.call_ball(actor=self.actor, game_id=game.id, call_number=number, ball=ball)
        return Turn(called, 1 if rules.show_before_call else pace)

    def _read_ball(self, game: Game) -> int:
        """Now and then it misreads one, and puts that right on its next turn."""
        true, *others = balls_to_come(self.cast, game)
        if others and game.status == Game.Status.PLAYING and self._misreads(game, game.turn):
            self._miscall = game.id, Entry("replace", others[-1], true)
            self.cast.witness.miscalled()
            return others[-1]
        return true

    def _misreads(self, game: Game, turn: int) -> bool:
        return self.cast.dice("miscall", game.id, turn).random() < MISCALL_CHANCE

    def hurry(self, table: Table) -> Turn | None:
        """Call every ball up to the next on which something happens. Not with people about."""
        game, rules = table.game, table.session.rules
        by_hand = rules.software_draw or rules.show_before_call or game.ball_due or self._miscall
        waiting = game.wait_until and game.wait_until > clock.now()
        if by_hand or waiting or game.status not in Game.IN_PLAY or table.step != "call":
            return None
        lull = self._lull(table)
        if len(lull) < 2:
            return None
        pace = PRECALL_BALL if game.status == Game.Status.PRECALL else BALL
        game = call_lull(actor=self.actor, game_id=game.id, balls=lull, seconds_apart=pace)
        return Turn(Table(game), pace * len(lull))

    def _lull(self, table: Table) -> list[int]:
        game, part = table.game, table.part
        to_come = balls_to_come(self.cast, game)
        if game.status == Game.Status.PRECALL:
            lull = [] if game.wild_ball else to_come[: game.precall_balls - len(game.drawn) - 1]
            for quiet in range(len(lull) + 1):
                if self._shout_in_precall(table, [*game.drawn, *lull[:quiet]]):
                    return lull[: max(quiet - 1, 0)]
            return lull
        room, drawn = self.crowd.room(game), list(game.drawn)
        if part is None or not room.stays_quiet(game, part, drawn):
            return []
        pots = filter(None, map(table.count_pot, table.open_parts))
        stop = min((pot.count for pot in pots if pot.count > len(table.calls)), default=len(BALLS))
        for ball in to_come:
            after = [*drawn, ball]
            reaches_stop = len(build_record(after, game.wild_ball).calls) >= stop
            if reaches_stop or self._misreads(game, len(drawn)):
                break
            if not room.stays_quiet(game, part, after):
                break
            drawn = after
        return drawn[len(game.drawn) :]

    def _correction_due(self, game: Game) -> Entry | None:
        if self._miscall is None or game.showing:
            return None
        (game_id, entry), self._miscall = self._miscall, None
        uncorrected = entry.ball in game.drawn and entry.other not in game.drawn
        return entry if game_id == game.id and uncorrected else None

    def _read_out(self, table: Table, shout: Shout) -> tuple[Card, Proof]:
        same = next((each.id for each in table.standing if shout.receipt in each.receipts), None)
        signed = self.cast.dice("signed", shout.receipt).random() >= UNSIGNED_CHANCE
        return (
            Card(face_number=shout.face_number, product=shout.product, same_player_as=same),
            Proof(receipts=(str(shout.receipt),), ticket_signed=signed),
        )

    def _take(self, table: Table, shout: Shout) -> Turn:
        card, proof = self._read_out(table, shout)
        table, _ = claims.declare_claim(
            actor=self.actor, game_id=table.game.id, card=card, proof=proof
        )
        self.cast.witness.shouted(shout, table.game.drawn)
        return Turn(table, CHECK)

    def _press(self, table: Table, device: int, shouts: list[Shout]) -> Turn:
        """One press of a device's BINGO button claims all of its winning faces."""
        claim_bingo(device_id=device, game_id=table.game.id, calls=table.calls)
        for shout in shouts:
            if shout.device == device:
                self.cast.witness.shouted(shout, table.game.drawn)
        return Turn(Table(get_game(table.game.id)), ANNOUNCEMENT)

    def _verify(self, table: Table) -> Turn:
        """A shout with no card stopped the pre-call, or was left by a person who has gone."""
        claim = next(each for each in table.claims if each.status == Claim.Status.UNCHECKED)
        if not claim.squares and (unread := self._unread) and unread[0] == table.game.id:
            card, proof = self._read_out(table, unread[1])
            self._unread = None
            table, _ = claims.verify_claim(
                actor=self.actor, claim_id=claim.id, card=card, proof=proof
            )
            return Turn(table, CHECK)
        settle = claims.verify_claim if claim.squares else claims.withdraw_claim
        return Turn(settle(actor=self.actor, claim_id=claim.id)[0], CHECK)

    def _close(self, table: Table) -> Turn:
        table, closing = close_part(actor=self.actor, game_id=table.game.id)
        if closing is None:
            return Turn(table, ASK)
        self.cast.witness.closed_part(table.game, closing.part)
        return Turn(table, APPLAUSE)
