"""These robots run Turbo Challenge and play it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime

from core import clock
from demo.robots.cast import Cast
from demo.robots.regulars import Regulars, robot_accounts, robot_devices
from games.rules.faces import check_face
from games.rules.record import BALLS
from sales.accounts.models import Device
from sales.accounts.services.dealing import dealing_by
from sessions.models import BingoSession
from turbo.models import TurboCard, TurboGame, TurboSession
from turbo.rules import GAMES, LINES, MOST_CARDS
from turbo.selectors import game_in_hand, switched_on
from turbo.services import running
from turbo.services.cards import buy_cards
from turbo.services.running import start_turbo
from turbo.services.winning import claim

Status = TurboGame.Status
# The robot caller gives a visitor all of a break but this, in which to buy for the next game.
END_OF_BREAK_SECONDS = 4
# Only an evening has time for every game. Other sessions play this many, and refund one more.
SHORT_RUN = 1


class TurboCrowd:
    def __init__(self, cast: Cast, regulars: Regulars) -> None:
        self.cast, self.regulars = cast, regulars
        # A game in play sells no more cards, so its robots' unclaimed ones are read once.
        self._unclaimed: tuple[int, list[TurboCard]] = 0, []

    def switch_on(self, session: BingoSession) -> bool:
        """Switch Turbo on, and tell whether it is on.

        This is done only once a session, so that a person can switch it off.
        """
        if not session.jurisdiction.allows_software_draw:
            return False
        if not TurboSession.objects.filter(session=session).exists() and not switched_on():
            running.switch_on(actor=self.cast.manager, session_id=session.id)
        return TurboSession.objects.filter(session=session, on=True).exists()

    def buy(self, session: BingoSession, games: Sequence[TurboGame]) -> None:
        ids = [game.id for game in games]
        bought = TurboCard.objects.filter(game__in=ids).values("account")
        for device in robot_devices(session.id).exclude(account__in=bought):
            dice = self.cast.dice("turbo cards", ids[0], device.account_id)
            cards = dice.randint(1, MOST_CARDS)
            total = cards * len(ids) * session.rules.turbo_price_cents
            self.regulars.afford(session, device.account, total)
            with dealing_by(dice):
                buy_cards(device_id=device.id, game_ids=ids, cards=cards, total_cents=total)
            self.cast.witness.bought_turbo(device.account_id, ids, cards)

    def claim(self, game: TurboGame) -> None:
        """Have every robot with a line slide its shutters and claim."""
        if self._unclaimed[0] != game.id:
            theirs = game.cards.filter(claim=None, account__in=robot_accounts())
            self._unclaimed = game.id, list(theirs)
        cards = self._unclaimed[1]
        for card in cards.copy():
            verdict = check_face(card.squares, LINES, game.calls)
            if not verdict.completed_on:
                continue
            cards.remove(card)
            if device := Device.objects.filter(account=card.account_id, ended_at=None).first():
                claim(device_id=device.id, game_id=game.id, shutters={card.id: verdict.covered})
                self.cast.witness.claimed_turbo(game.id, card.account_id, card.squares, game.calls)

    def take_step(self, game: TurboGame, due_at: datetime) -> None:
        """Take the server's next step with a seeded ball, and bring `game` up to date."""
        balls = self.cast.dice("turbo balls", game.id).sample(BALLS, len(BALLS))
        running.take_step(due_at=due_at, ball=next(iter(balls[len(game.calls) :]), None))
        game.refresh_from_db()
        if game.status in TurboGame.IN_PLAY:
            self.claim(game)
        if game.status == Status.WON:
            self.cast.witness.closed_turbo(game.id)

    def play_before(
        self,
        session: BingoSession,
        after: Callable[[float], AbstractContextManager[None]],
        *,
        brisk: bool,
    ) -> None:
        """Play games before the program begins. `after` moves the robots' clock on by seconds."""
        last = GAMES if session.session_type.code == "evening" and not brisk else SHORT_RUN
        with after(0):
            now, came = clock.now(), robot_devices(session.id).count()
            if came < session.rules.turbo_fewest_players or not self.switch_on(session):
                return
            games = list(session.turbo_games.all()[: last + 1])
            self.buy(session, games)
            start_turbo(actor=self.cast.caller)
        for game in games[:last]:
            while game.status in TurboGame.UNFINISHED and (turbo := switched_on()) and turbo.due_at:
                with after((turbo.due_at - now).total_seconds()):
                    now = turbo.due_at
                    self.take_step(game, turbo.due_at)

    def play_along(self, session: BingoSession) -> None:
        """Buy and claim beside people. Robots take half of a ball's time to see a line."""
        game = game_in_hand(session) if self.switch_on(session) else None
        turbo = switched_on()
        if game and game.status == Status.SELLING:
            self.buy(session, [game])
        elif game and turbo and turbo.due_at:
            left = (turbo.due_at - clock.now()).total_seconds()
            if game.status == Status.CLAIMED or left <= session.rules.turbo_pace_seconds / 2:
                self.claim(game)

    def holds_the_room(self, session: BingoSession) -> bool:
        """Tell whether the next main game must wait for Turbo, and start Turbo if it is due.

        Between main games, the robot caller plays any Turbo game that a person has cards for.
        """
        turbo, game = switched_on(), game_in_hand(session)
        if turbo is None or game is None or turbo.waiting == running.STOPPED_BY_STAFF:
            return False
        wanted = game.status != Status.SELLING
        wanted |= game.cards.exclude(account__in=robot_accounts()).exists()
        if turbo.due_at:
            return wanted or (turbo.due_at - clock.now()).total_seconds() > END_OF_BREAK_SECONDS
        if wanted and not (game.status == Status.SELLING and running.too_few(game)):
            start_turbo(actor=self.cast.caller)
            return True
        return False
