"""This is the robot caller. Each of its turns is one press on the console."""

from collections.abc import Sequence
from dataclasses import dataclass

from core import clock
from demo.robots.blower import balls_to_come, indicator_ball, prize_ball
from demo.robots.cast import Cast
from demo.robots.crowd import Crowd
from demo.robots.lull import call_lull
from demo.robots.witness import Shout
from devices.services.device import claim_bingo
from floor.calling.selectors.play import equipment_check_due, indicators_due
from floor.calling.selectors.prize_balls import prize_balls_due
from floor.calling.services import balls, games
from floor.calling.services.precall_bingo import stop_precall
from floor.calling.services.prize_balls import draw_prize_ball
from floor.stage.selectors import next_game
from games.models import Game
from games.rules.record import Entry
from games.selectors.play import game_in_play, get_game
from hall.staff.models import Staff
from links.play.selectors import game_state
from links.play.services import decisions
from sessions.models import BingoSession
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import claims
from verification.claims.shapes import CallBack, Card, FurtherFace, Proof
from verification.prizes.services.closing import close_part

MISCALL_CHANCE = 0.003
UNSIGNED_CHANCE = 0.1
NEUTRAL_PLAYER, CHECKER = "A robot player", "A robot checker"

# The seconds that each thing takes in a real hall.
BALL, PRECALL_BALL, ANNOUNCEMENT, CHECK, ASK, APPLAUSE = 10, 3, 5, 14, 3, 18


@dataclass(frozen=True)
class Turn:
    """A turn gives the game after one press, and the seconds until the next press."""

    in_play: GameInPlay
    seconds: float


def game_in_hand(session: BingoSession) -> GameInPlay | None:
    """Return the game in play, or else this session's next game."""
    game = game_in_play() or next_game(list(session.games.all()))
    return GameInPlay(game) if game else None


def _card_of(shout: Shout, same_player_as: int | None = None) -> Card:
    """Return a shout as the checker reads it. A face with no perm is read number by number."""
    call_back = None
    if any(face.no_perm for face in shout.faces):
        numbers = shout.squares if shout.no_perm else None
        call_back = CallBack(neutral_player=NEUTRAL_PLAYER, checker=CHECKER, numbers=numbers)
    others = [
        FurtherFace(
            face_number=face.face_number,
            product=face.product,
            numbers=face.squares if face.no_perm else None,
        )
        for face in shout.others
    ]
    return Card(
        face_number=shout.face_number,
        product=shout.product,
        same_player_as=same_player_as,
        call_back=call_back,
        more_faces=tuple(others),
    )


class Caller:
    def __init__(self, cast: Cast, crowd: Crowd) -> None:
        self.cast, self.crowd, self.actor = cast, crowd, cast.caller
        self._miscall: tuple[int, Entry] | None = None
        # The game whose pre-call was stopped, and the card that has yet to be read for it.
        self._unread: tuple[int, Shout] | None = None

    def take_turn(self, in_play: GameInPlay) -> Turn:
        game = in_play.game
        if game.status in Game.TO_COME:
            return self._begin(in_play)
        if game.auto_call_seconds:  # Left running by a person.
            return Turn(balls.set_auto_call(actor=self.actor, game_id=game.id, seconds=None), ASK)
        if game.wait_until and game.wait_until > clock.now():
            return Turn(in_play, (game.wait_until - clock.now()).total_seconds())
        if correction := self._correction_due(game):
            return Turn(
                balls.correct_ball(actor=self.actor, game_id=game.id, entry=correction), BALL
            )
        if shout := self._shout_in_precall(in_play, game.drawn):
            return self._stop_precall(in_play, shout)
        heard = [] if game.sealed else self.crowd.shouts(in_play)
        if shouts := [each for each in heard if (game.id, each) != self._unread]:
            device = shouts[0].device
            return (
                self._press(in_play, device, shouts) if device else self._take(in_play, shouts[0])
            )
        if game.link and (turn := self._link_turn(in_play)):
            return turn
        match in_play.step:
            case "verify":
                return self._verify(in_play)
            case "ask":
                return Turn(claims.ask_for_claims(actor=self.actor, game_id=game.id), ASK)
            case "close":
                return self._close(in_play)
        return self._call(in_play)

    def _link_turn(self, in_play: GameInPlay) -> Turn | None:
        """Take the link's step, or return None if the next step is the game's ordinary one."""
        game_id, state = in_play.game.id, game_state(in_play.game.id)
        match state.step:
            case "lock":
                decisions.lock_prizes(actor=self.actor, game_id=game_id)
            case "no_bingo":
                decisions.answer_no_bingo(actor=self.actor, game_id=game_id, stop=state.stop)
            case "close_link":
                decisions.close_prizes(actor=self.actor, game_id=game_id)
            case "own" if state.own_blower or in_play.step != "call":
                return None
        return Turn(GameInPlay(get_game(game_id)), ASK)

    def _begin(self, in_play: GameInPlay) -> Turn:
        session = in_play.session
        if equipment_check_due(session):
            session.equipment_check = games.check_equipment(
                actor=self.actor,
                approver=self.cast.chairperson,
                session_id=session.id,
                player="A robot player",
            )
            return Turn(in_play, ANNOUNCEMENT)
        if plays := indicators_due(in_play):
            pot = plays[0].plan.code
            ball = (
                None if session.rules.software_draw else indicator_ball(self.cast, session.id, pot)
            )
            drawn = games.draw_indicator(
                actor=self.actor, session_id=session.id, pot=pot, ball=ball
            )
            self.cast.witness.drew_indicator(pot, drawn.indicator or 0)
            return Turn(GameInPlay(in_play.game), ANNOUNCEMENT)
        if balls_due := prize_balls_due(in_play):
            due, game, software = balls_due[0], in_play.game, session.rules.software_draw
            ball = None if software else prize_ball(self.cast, game, due.kind)
            in_play = draw_prize_ball(actor=self.actor, game_id=game.id, kind=due.kind, ball=ball)
            game = in_play.game
            ball = game.gold_balls[-1] if due.kind == "gold_ball" else game.super_ball
            self.cast.witness.drew_prize_ball(game, due.kind, ball or 0)
            return Turn(in_play, ANNOUNCEMENT)
        in_play = games.start_game(actor=self.actor, game_id=in_play.game.id)
        if in_play.game.status == Game.Status.PLAYING:
            self.cast.witness.started(in_play.game)
        return Turn(in_play, ANNOUNCEMENT)

    def _shout_in_precall(self, in_play: GameInPlay, drawn: Sequence[int]) -> Shout | None:
        game, rule = in_play.game, in_play.session.rules.bingo_in_precall
        if game.status != Game.Status.PRECALL or rule == "wait_until_it_resumes":
            return None
        return self.crowd.room(game).first_to_shout(game, in_play.parts[0], drawn)

    def _stop_precall(self, in_play: GameInPlay, shout: Shout) -> Turn:
        in_play = stop_precall(actor=self.actor, game_id=in_play.game.id, card=_card_of(shout))
        self._unread = in_play.game.id, shout
        self.cast.witness.stopped_precall(in_play.game)
        self.cast.witness.shouted(shout, in_play.game.drawn)
        return Turn(in_play, CHECK)

    def _call(self, in_play: GameInPlay) -> Turn:
        game, rules = in_play.game, in_play.session.rules
        if not game.to_come:
            reason = "Every ball was called, and nobody had a bingo."
            given_up = games.abandon_game(
                actor=self.cast.manager, approver=None, game_id=game.id, reason=reason
            )
            return Turn(given_up, ANNOUNCEMENT)
        pace = PRECALL_BALL if game.status == Game.Status.PRECALL else BALL
        ball = None if rules.software_draw or game.showing else self._read_ball(game)
        if rules.show_before_call and not game.showing:
            return Turn(balls.show_ball(actor=self.actor, game_id=game.id, ball=ball), pace)
        number = len(in_play.calls) + 1
        called = balls.call_ball(actor=self.actor, game_id=game.id, call_number=number, ball=ball)
        return Turn(called, 1 if rules.show_before_call else pace)

    def _read_ball(self, game: Game) -> int:
        """Return the next ball. Now and then it is misread, and corrected on the next turn."""
        true, *others = balls_to_come(self.cast, game)
        if others and game.status == Game.Status.PLAYING and self._misreads(game, game.turn):
            self._miscall = game.id, Entry("replace", others[-1], true)
            self.cast.witness.miscalled()
            return others[-1]
        return true

    def _misreads(self, game: Game, turn: int) -> bool:
        return self.cast.dice("miscall", game.id, turn).random() < MISCALL_CHANCE

    def hurry(self, in_play: GameInPlay) -> Turn | None:
        """Call every ball up to the next on which something happens.

        Use this only with no people.
        """
        game, rules = in_play.game, in_play.session.rules
        by_hand = rules.software_draw or rules.show_before_call or game.ball_due or self._miscall
        waiting = game.wait_until and game.wait_until > clock.now()
        if by_hand or waiting or game.status not in Game.IN_PLAY or in_play.step != "call":
            return None
        lull = self._lull(in_play)
        if len(lull) < 2:
            return None
        pace = PRECALL_BALL if game.status == Game.Status.PRECALL else BALL
        game = call_lull(actor=self.actor, game_id=game.id, balls=lull, seconds_apart=pace)
        return Turn(GameInPlay(game), pace * len(lull))

    def _lull(self, in_play: GameInPlay) -> list[int]:
        """Return the coming balls that bring no shout, no stop, no prize and no miscall."""
        game, part = in_play.game, in_play.part
        to_come = balls_to_come(self.cast, game)
        if game.status == Game.Status.PRECALL:
            lull = [] if game.wild_ball else to_come[: game.precall_balls - len(game.drawn) - 1]
            for quiet in range(len(lull) + 1):
                if self._shout_in_precall(in_play, [*game.drawn, *lull[:quiet]]):
                    return lull[: max(quiet - 1, 0)]
            return lull
        room, drawn = self.crowd.room(game), list(game.drawn)
        if part is None or not room.stays_quiet(game, part, drawn):
            return []
        pots = filter(None, map(in_play.count_pot, in_play.open_parts))
        stops = [*(pot.count for pot in pots), *(call for _, call in in_play.tier_ends)]
        for ball in to_come:
            after = [*drawn, ball]
            calls = game.calling.record(after).calls
            if any(len(in_play.calls) < stop <= len(calls) for stop in stops):
                break
            if game.kings_ball in calls[len(in_play.calls) :] or not game.calling.to_come(calls):
                break
            if self._misreads(game, len(drawn)):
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

    def _read_out(self, in_play: GameInPlay, shout: Shout) -> tuple[Card, Proof]:
        same = next((each.id for each in in_play.standing if shout.receipt in each.receipts), None)
        signed = self.cast.dice("signed", shout.receipt).random() >= UNSIGNED_CHANCE
        return _card_of(shout, same), Proof(receipts=(str(shout.receipt),), ticket_signed=signed)

    def _official_for(self, card: Card) -> Staff | None:
        return self.cast.manager if card.call_back else None

    def _take(self, in_play: GameInPlay, shout: Shout) -> Turn:
        card, proof = self._read_out(in_play, shout)
        in_play, _ = claims.declare_claim(
            actor=self.actor,
            game_id=in_play.game.id,
            card=card,
            proof=proof,
            approver=self._official_for(card),
        )
        self.cast.witness.shouted(shout, in_play.game.drawn)
        return Turn(in_play, CHECK)

    def _press(self, in_play: GameInPlay, device: int, shouts: list[Shout]) -> Turn:
        """Press a device's BINGO button, which claims all of its winning faces at once."""
        claim_bingo(device_id=device, game_id=in_play.game.id, calls=in_play.calls)
        for shout in shouts:
            if shout.device == device:
                self.cast.witness.shouted(shout, in_play.game.drawn)
        return Turn(GameInPlay(get_game(in_play.game.id)), ANNOUNCEMENT)

    def _verify(self, in_play: GameInPlay) -> Turn:
        """Verify the next unchecked claim, or withdraw it if no card can be found for it.

        A claim has no card if its shout stopped the pre-call, or if a person took it and then left.
        """
        claim = next(each for each in in_play.claims if each.status == Claim.Status.UNCHECKED)
        if not claim.squares and (unread := self._unread) and unread[0] == in_play.game.id:
            card, proof = self._read_out(in_play, unread[1])
            self._unread = None
            in_play, _ = claims.verify_claim(
                actor=self.actor,
                claim_id=claim.id,
                card=card,
                proof=proof,
                approver=self._official_for(card),
            )
            return Turn(in_play, CHECK)
        settle = claims.verify_claim if claim.squares else claims.withdraw_claim
        return Turn(settle(actor=self.actor, claim_id=claim.id)[0], CHECK)

    def _close(self, in_play: GameInPlay) -> Turn:
        in_play, closing = close_part(actor=self.actor, game_id=in_play.game.id)
        if closing is None:
            return Turn(in_play, ASK)
        self.cast.witness.closed_part(in_play.game, closing.part)
        return Turn(in_play, APPLAUSE)
