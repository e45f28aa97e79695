"""This module makes faults come to light after a game: a wrong record, or a bad card."""

from random import Random

from demo.robots.blower import balls_to_come
from demo.robots.cast import Cast
from demo.robots.paymaster import Paymaster
from floor.calling.services.balls import correct_ball
from floor.calling.services.prize_balls import draw_prize_ball
from floor.calling.services.rulings import apply_ruling, record_bad_card
from games.models import Game
from games.rules.record import BALLS, Entry
from games.selectors.play import get_game
from links.play.models import LinkedGame
from links.play.selectors import game_state
from links.play.services import decisions
from sessions.models import BingoSession
from verification.claims.models import Claim, Closing

MISHAP_CHANCE = 0.04  # For each game.
ALREADY_PAID_CHANCE = 0.5
SUPER_BALL_CHANCE = 0.5  # The ball that was misread is the one drawn before the game.
KINDS = ("bad card", "replace", "insert", "remove")


class Mishaps:
    def __init__(self, cast: Cast, paymaster: Paymaster) -> None:
        self.cast, self._paymaster = cast, paymaster

    def befall(self, game: Game) -> Game:
        """Now and then, find a fault in a finished game and have it put right."""
        dice = self.cast.dice("mishap", game.id)
        if game.status != Game.Status.FINISHED or dice.random() >= MISHAP_CHANCE:
            return game
        winners = Claim.objects.filter(part__game=game, status=Claim.Status.VALID).order_by("id")
        # The tally takes a device's win as paid at the close, so one that is held is paid first.
        if dice.random() < ALREADY_PAID_CHANCE or winners.exclude(dealt=None).exists():
            self._paymaster.pay_queue(game.session)
            self.cast.witness.paid_everyone()
        kind, winner = dice.choice(KINDS), dice.choice(list(winners))
        if kind == "bad card" and not winner.dealt_id and winner.face_number:
            reason = "The card had been altered."
            face = dice.choice(winner.face_numbers) if winner.more_faces else winner.face_number
            record_bad_card(
                actor=self.cast.manager,
                approver=None,
                claim_id=winner.id,
                reason=reason,
                face_number=face,
            )
            self.cast.witness.found_bad(face)
        elif kind == "replace" and game.super_ball and dice.random() < SUPER_BALL_CHANCE:
            self._mend_super_ball(game, dice)
        elif entry := self._correction(game, kind, dice):
            mended = correct_ball(actor=self.cast.caller, game_id=game.id, entry=entry)
            self.cast.witness.corrected(game.drawn, mended.game.drawn)
        self.rule(game.session)
        game = get_game(game.id)
        self.cast.witness.judged_again(game)
        return game

    def _mend_super_ball(self, game: Game, dice: Random) -> None:
        if game.session.rules.software_draw:
            return
        ball = dice.choice([each for each in BALLS if each != game.super_ball])
        draw_prize_ball(
            actor=self.cast.manager,
            game_id=game.id,
            kind="super_ball",
            ball=ball,
            replaces=game.super_ball,
        )
        self.cast.witness.drew_prize_ball(game, "super_ball", ball)

    def _correction(self, game: Game, kind: str, dice: Random) -> Entry | None:
        if game.session.rules.software_draw or not game.drawn:
            return None
        ball, to_come = dice.choice(game.drawn), balls_to_come(self.cast, game)
        if kind == "remove" or not to_come:
            return Entry("remove", ball)
        if kind == "insert":
            return Entry("insert", to_come[0], ball, after_close=True)
        return Entry("replace", ball, to_come[0])

    def rule(self, session: BingoSession) -> None:
        """Have the robot manager apply the first new ruling that is waiting."""
        in_doubt = Closing.objects.filter(part__game__session=session).exclude(doubt="")
        if game_id := in_doubt.values_list("part__game", flat=True).first():
            apply_ruling(actor=self.cast.manager, approver=None, game_id=game_id)
        for linked in LinkedGame.objects.filter(stored_notice__in_doubt=True):
            if "apply_ruling" in game_state(linked.game_id).choices:
                decisions.apply_ruling(
                    actor=self.cast.manager, approver=None, game_id=linked.game_id
                )
