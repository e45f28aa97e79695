"""These selectors work out a session's side prizes afresh, from its closes and its call logs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Max, Prefetch, QuerySet

from core.words import listed
from games.models import CallEntry, Game
from games.prizes.side import Due, GameSoFar, KingOrQueen, SidePrizePlan, Win
from games.rules.record import replay
from sales.till.selectors.receipts import held_lines
from sessions.models import BingoSession, ProductKind
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import verdict_on
from verification.prizes.models.prizes import Prize
from verification.rulings.selectors.hindsight import calls_at_close
from verification.side_prizes.models import SideAward
from verification.side_prizes.shapes import (
    DueSidePrize,
    KingState,
    SideAwardState,
    SidePrizesState,
)

OVER = (Game.Status.FINISHED, Game.Status.ABANDONED)


@dataclass(frozen=True)
class Earned:
    game: Game
    plan: SidePrizePlan
    due: Due

    @property
    def key(self) -> str:
        """Name it by what it rests on, so that a correction finds the award that was made."""
        win = self.due.win
        rests_on = [win.part_id, self.due.player] if win else []
        return "-".join(map(str, [self.plan.kind, self.game.id, *rests_on]))

    @property
    def in_doubt(self) -> bool:
        return bool(self.due.win and self.due.win.in_doubt)


@dataclass(frozen=True)
class Crown:
    closing: Closing
    win: Win


def side_awards() -> QuerySet[SideAward]:
    return SideAward.objects.select_related("game__session", "sale", "winner__dealt")


def why_forfeited(award: SideAward) -> str:
    """Say why a drawn receipt can no longer win. An abandoned session's refunds are no reason."""
    if award.sale is None:
        return ""
    if award.sale.voided_at:
        return f"Receipt {award.receipt} was voided."
    held = held_lines().filter(sale=award.sale).exclude(kind=ProductKind.GOODS)
    kept = award.game.session.abandoned or held.exists()
    return "" if kept else f"Receipt {award.receipt} was refunded."


class SidePrizes:
    """This reads each fact once, and only if one of the session's side prizes needs it."""

    def __init__(self, session: BingoSession, games: Sequence[Game] | None = None) -> None:
        self.session = session
        found = session.games.exclude(side_prizes=[]) if games is None else games
        self.games = [game for game in found if game.side_prizes]

    @cached_property
    def kings_games(self) -> list[Game]:
        return [game for game in self.games if game.king_or_queen]

    @cached_property
    def awards(self) -> list[SideAward]:
        return list(side_awards().filter(game__in=self.games).prefetch_related("slips"))

    @cached_property
    def _closings(self) -> list[Closing]:
        valid = Prefetch("claims", Claim.objects.filter(status=Claim.Status.VALID))
        closings = Closing.objects.filter(part__game__session=self.session)
        closings = closings.annotate(last_position=Max("part__game__parts__position"))
        return list(closings.select_related("part__game").prefetch_related(valid).order_by("id"))

    @cached_property
    def _wins(self) -> dict[Closing, Win]:
        """Return each part's first bingo. A carry-on is no new win."""
        doubted = {each.part_id for each in self._closings if each.doubt}
        return {
            closing: Win(
                part_id=closing.part_id,
                pattern=closing.part.pattern,
                players=tuple(dict.fromkeys(claim.player for claim in closing.claims.all())),
                is_last_part=closing.part.position == closing.last_position,  # type: ignore[attr-defined]
                in_doubt=closing.part_id in doubted,
            )
            for closing in self._closings
            if not (closing.undone_at or closing.carry_on)
        }

    @cached_property
    def crown(self) -> Crown | None:
        """Return the first sole win that a ball completed. Doubt on an earlier win clouds it."""
        for closing, win in self._wins.items() if self.kings_games else ():
            if len(win.players) == 1 and (ball := _completing_ball(closing, win)):
                earlier = [each for each in self._closings if each.id < closing.id]
                if win.in_doubt or any(each.doubt for each in earlier):
                    # The room goes on with the ball that it knows, until the manager has ruled.
                    known = next((g.kings_ball for g in self.kings_games if g.kings_ball), ball)
                    return Crown(closing, replace(win, ball=known, in_doubt=True))
                return Crown(closing, replace(win, ball=ball))
        return None

    @cached_property
    def kings_balls(self) -> dict[Game, int]:
        """Return the King's ball for each marked game that had not called it before they won."""
        if not (self.crown and (ball := self.crown.win.ball)):
            return {}
        closing = self.crown.closing
        won_in = closing.part.game
        logs: dict[int, list[CallEntry]] = defaultdict(list)
        for line in CallEntry.objects.filter(game__in=[won_in, *self.kings_games]):
            logs[line.game_id].append(line)
        last_line = max((line.id for line in logs[won_in.id][: closing.log_length]), default=0)

        def called_before(game: Game) -> bool:
            log = logs[game.id]
            calls = [line for line in log if line.action == CallEntry.Action.CALL]
            turns = sum(line.id < last_line or line.at < closing.at for line in calls)
            drawn = replay([line.entry for line in log], turns) if turns else []
            return ball in game.calling.record(drawn).calls

        return {g: ball for g in self.kings_games if g != won_in and not called_before(g)}

    def _earned(self, *, unasked: bool) -> list[Earned]:
        found = []
        for game in self.games:
            for plan in game.side_prize_plans if game.turn or game.status in OVER else ():
                if unasked == (not plan.needs):
                    pays_king = unasked and game in self.kings_balls
                    so_far = GameSoFar(
                        wins=[w for each, w in self._wins.items() if each.part.game_id == game.id],
                        is_over=game.status in OVER,
                        crown=self.crown.win if pays_king and self.crown else None,
                        calls=game.record.calls,
                    )
                    found += [Earned(game, plan, due) for due in plan.due(so_far)]
        return found

    @property
    def earned(self) -> list[Earned]:
        return self._earned(unasked=True) + self._earned(unasked=False)

    @cached_property
    def ungiven(self) -> list[Earned]:
        """Return what the caller has yet to enter, including any that waits for a ruling."""
        if not (earned := self._earned(unasked=False)):
            return []
        given = {each.key for each in self.awards if each.status == SideAward.Status.STANDING}
        return [each for each in earned if each.key not in given]

    @property
    def waiting(self) -> list[Earned]:
        """Return what the caller can enter now. A draw can wait, so it comes last."""
        ready = [each for each in self.ungiven if not each.in_doubt]
        return sorted(ready, key=lambda each: each.due.win is None)

    def faces_of(self, due: Due) -> list[int]:
        return [
            number
            for closing, win in self._wins.items()
            if due.win and win.part_id == due.win.part_id
            for claim in closing.claims.all()
            if claim.player == due.player
            for number in claim.face_numbers
        ]

    def about(self, earned: Earned) -> str:
        win, faces = earned.due.win, listed([str(each) for each in self.faces_of(earned.due)])
        names = [earned.game.name, win.pattern if win else "", faces and f"face {faces}"]
        return ", ".join(filter(None, names))

    def _pattern_won(self, earned: Earned) -> str:
        """Name the pattern for the room, with its game once another game has been won since."""
        if not (win := earned.due.win):
            return ""
        is_latest = self._closings[-1].part.game_id == earned.game.id
        return win.pattern if is_latest else f"{win.pattern} in {earned.game.name}"

    def due_states(self) -> list[DueSidePrize]:
        return [
            DueSidePrize.model_validate(
                {
                    "key": each.key,
                    "kind": each.plan.kind,
                    "title": each.plan.title,
                    "game": each.game.name,
                    "about": self.about(each),
                    "needs": each.plan.needs,
                    "amounts_cents": sorted(set(each.plan.amounts)),
                    "say": each.plan.cue(self._pattern_won(each)),
                }
            )
            for each in self.waiting
        ]

    def crowning_words(self, closing_id: int) -> list[str]:
        """Return what the caller says if that close has made the King or Queen."""
        crown = self.crown
        if crown and crown.win.ball and crown.closing.id == closing_id:
            return [KingOrQueen.crowning(crown.win.ball)]
        return []

    def state(self) -> SidePrizesState:
        king, crown = None, self.crown
        if crown and crown.win.ball:
            king = KingState(
                game=crown.closing.part.game.name,
                pattern=crown.win.pattern,
                faces=self.faces_of(Due(crown.win, crown.win.players[0])),
                ball=crown.win.ball,
            )
        awards = [award_state(each) for each in self.awards]
        return SidePrizesState(king=king, due=self.due_states(), awards=awards)


def _completing_ball(closing: Closing, win: Win) -> int | None:
    """Return the ball that first completed one of the winner's cards."""
    calls = calls_at_close(closing, mended=not win.in_doubt)
    cards = [claim for claim in closing.claims.all() if claim.squares]
    completed = [on for claim in cards if (on := verdict_on(claim, calls).completed_on)]
    return calls[min(completed) - 1] if completed else None


def award_state(award: SideAward) -> SideAwardState:
    by_hand = award.status == SideAward.Status.STANDING and bool(award.plan.needs)
    return SideAwardState.model_validate(
        {
            "id": award.id,
            "kind": award.kind,
            "title": award.title,
            "game": award.game.name,
            "at": award.at,
            "amount_cents": award.amount_cents,
            "slips": [s.number for s in award.slips_that_are(Prize.Status.OWED, Prize.Status.PAID)],
            "receipt": award.receipt,
            "witness": award.witness,
            "status": award.status,
            "can_take_back": by_hand and not award.slips_that_are(Prize.Status.PAID),
            "words": award.words,
        }
    )
