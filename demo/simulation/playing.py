"""This part of the tally follows each game: its bingos, its corrections and its slips."""

from collections import Counter
from collections.abc import Sequence

from demo.robots.witness import Shout
from demo.simulation.arithmetic import nearest
from demo.simulation.record import TalliedRecord
from demo.simulation.rulings import GameLog
from demo.simulation.selling import Selling
from games.models import Game, Part
from hall.staff.models import Staff
from sessions.models import BingoSession


class Playing(Selling):
    def opened(self, session: BingoSession) -> None:
        super().opened(session)
        self._shouts: list[tuple[Shout, int]] = []
        self._stopped: set[int] = set()  # The games whose pre-call was stopped by a bingo.
        self._ball_due: tuple[int, str] | None = None  # After how many balls, and why.

    def drew_indicator(self, pot: str, ball: int) -> None:
        self.tonight.board.indicators[pot] = ball

    def drew_prize_ball(self, game: Game, kind: str, ball: int) -> None:
        if kind == "gold_ball":
            self.tonight.board.gold_balls.append(ball)
        else:
            self.tonight.board.super_balls[game.id] = ball

    def started(self, game: Game) -> None:
        assert game.started_at
        players = self.tonight.door.players_at(game.started_at, self._holdings())
        resumed = game.precall_balls and game.id not in self._stopped
        waits = resumed and self._rules.ball_after_precall
        self._ball_due = (len(game.drawn), "balls after a pre-call") if waits else None
        self.tonight.board.lock(game, self.tonight.sales, players)
        self._game = GameLog(game, self.tonight.board, self.books)
        self.tonight.side.follow(self._game)
        self._shouts = []
        self.seen["games"] += 1

    def stopped_precall(self, game: Game) -> None:
        self._stopped.add(game.id)
        self.seen["bingos in a pre-call"] += 1
        self.started(game)

    def miscalled(self) -> None:
        self.seen["miscalls"] += 1

    def shouted(self, shout: Shout, balls: Sequence[int]) -> None:
        self._shouts.append((shout, len(balls)))
        self.seen["shouts"] += 1

    def closed_part(self, game: Game, part: Part) -> None:
        slips = self._game.close(game, part, self._shouts)
        if slips is None:
            self._fault(f"{game.name} was closed with no winner.")
        for receipt, cents in (slips or {}).items():
            self._owe(receipt, cents)
        self._shouts = []
        self._check_ball_due(game, part)
        if game.status == Game.Status.FINISHED:
            self._played.update(self._used_up_by(game))

    def _used_up_by(self, game: Game) -> Sequence[str]:
        refundable = self._rules.bingo_in_precall == "stop_and_refund_unmarked_cards"
        return [] if refundable and game.id in self._stopped else game.products

    def put_aside(self, game: Game) -> None:
        self.tonight.side.settle(game)

    def gave_side_prize(
        self, game: Game, kind: str, *, part: int | None, receipt: int, choice: int
    ) -> None:
        if not (
            receipt in self._held and self.tonight.side.give(game, kind, part, receipt, choice)
        ):
            self._fault(f"receipt {receipt} was not due {kind} in {game.name}.")

    def paid_everyone(self) -> None:
        self._game.paid = True
        self.tonight.side.note_all_paid()

    def corrected(self, before: Sequence[int], after: Sequence[int]) -> None:
        changes = (
            at for at, (was, now) in enumerate(zip(before, after, strict=False)) if was != now
        )
        self._game.shift(next(changes, min(len(before), len(after))), len(after) - len(before))
        self.seen["corrections after a close"] += 1

    def found_bad(self, face_number: int) -> None:
        self._game.strike_out(face_number)
        self.seen["bad cards"] += 1

    def judged_again(self, game: Game) -> None:
        given = self._winnings()
        stays_over = self._game.judge_again(game)
        due = self._winnings()
        for winner in given.keys() | due.keys():
            self._settle(winner[-1], given.get(winner), due.get(winner))
        self.tonight.side.settle(game)
        self._ball_due = None
        self.seen["new rulings"] += given != due
        if stays_over != (game.status == Game.Status.FINISHED):
            self._fault(f"{game.name} should not be {game.status}.")
        if not stays_over:
            self._played.subtract(self._used_up_by(game))
            self.seen["games reopened"] += 1

    def _winnings(self) -> Counter[tuple[int, int, int]]:
        """Return the game's winnings by part, close and receipt.

        A device is one player throughout a part, but a paper player counts as a new one at each
        close.
        """
        won: Counter[tuple[int, int, int]] = Counter()
        for turn, bingos in enumerate(self._game.heard):
            for receipt, cents in bingos.won.items():
                won[bingos.part.id, 0 if receipt in self._accounts else turn, receipt] += cents
        return won

    def _settle(self, receipt: int, given: int | None, due: int | None) -> None:
        """Rewrite a slip that is unpaid. What was paid and is not due is the hall's loss."""
        if given is not None and self._game.paid:
            short = (due or 0) - given
            if short > 0:
                self._owe(receipt, short)
            else:
                self.books.update(errors=-short, prizes_owed=-short)
                self.seen["prizes paid in error"] += short < 0
            return
        if given is not None:
            self.slips.remove(given)
        if due is not None:
            self._owe(receipt, due)

    def _check_ball_due(self, game: Game, part: Part) -> None:
        balls = len(game.drawn)
        if self._ball_due and TalliedRecord(game, game.drawn).to_come:
            before, why = self._ball_due
            self.seen[why] += 1
            if balls <= before:
                self._fault(f"{game.name} was won with a ball due.")
        consolation = self.tonight.board.carry_on(part) in ("consolation", "second")
        waits = self._rules.ball_before_consolation and consolation
        self._ball_due = (balls, "balls before a consolation") if waits else None

    def _hand_over(self, cents: int) -> None:
        if cents in self.tonight.board.goods:
            self.tonight.board.goods.remove(cents)
        else:
            self._fault("nobody won the goods that were handed over.")
        self.books["merchandise"] += cents
        self.seen["prizes in goods"] += 1

    def paid(
        self, payer: Staff, cents: int, *, withheld_cents: int, by_cheque: bool, in_goods: int = 0
    ) -> None:
        if cents in self.slips:
            self.slips.remove(cents)
        else:
            self._fault(f"nobody won the {cents}¢ that was paid.")
        if in_goods:
            self._hand_over(in_goods)
        due = cents - withheld_cents - in_goods
        self.books.update(prizes_owed=-cents, withheld=withheld_cents)
        if by_cheque:
            self.books["bank"] -= due
        else:
            self.take(payer, cash=-nearest(due, 5), rounding=due - nearest(due, 5))
        self.seen["prizes"] += 1

    def paid_door_prize(self, payer: Staff, cents: int) -> None:
        self.take(payer, cash=-cents)
        self.books["prizes:door_prizes"] += cents
        self.tonight.board.prizes["door_prizes"] += cents
        self.seen["door prizes"] += 1

    def ended(self) -> None:
        for stake in self.tonight.board.stakes.values():
            stake.end()
        for due in self.tonight.side.ungiven if any(self._holdings()) else ():
            self._fault(f"nobody was given {due.kind}, which was due.")
