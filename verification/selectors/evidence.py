"""Reading a game's closes, claims and pots into the facts that its judgement works from."""

from collections.abc import Sequence
from functools import cached_property

from games.models import CallEntry, Game, Part
from games.rules.record import build_record, replay
from games.selectors.play import log_of
from progressives.models import PotMove, PotPlay
from progressives.rules.winning import lucky_call
from verification.models import Claim, Closing, Hold, PrizeLine, Purse
from verification.rules.awards import Pot
from verification.rules.judgement import Bingo, Close, Judgement, LuckyPot, PartTerms, judge_game
from verification.selectors.claims import BAD_CARD, found_bad, verdict_on, what_it_lacks
from verification.selectors.table import Table


def may_have_changed(game: Game) -> bool:
    """A game in which nothing was corrected has no need to be judged again."""
    return (
        game.log.exclude(action=CallEntry.Action.CALL).exists()
        or Claim.objects.filter(part__game=game, bad_card=True).exists()
        or Closing.objects.filter(part__game=game).exclude(doubt="", as_announced=None).exists()
    )


def pot_terms(play: PotPlay) -> Pot:
    return Pot(play.plan, play.prize_cents, play.count, play.must_go)


class Evidence:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._log = log_of(table.game)
        closings = Closing.objects.filter(part__game=table.game)
        # Release 1.0.0 kept no note of why it undid a close, so those stay undone.
        closings = closings.exclude(undone_at__isnull=False, as_announced=None)
        self.closings = list(closings.prefetch_related("purses__winners", "purses__play"))
        parts = {part.id: part for part in table.parts}
        for closing in self.closings:
            closing.part = parts[closing.part_id]
        self._closings = {closing.id: closing for closing in self.closings}
        claims = Claim.objects.filter(
            closing__in=self.closings, status__in=(Claim.Status.VALID, Claim.Status.INVALID)
        )
        self.claims = {claim.id: claim for claim in claims.select_related("dispute")}
        for claim in self.claims.values():
            claim.part = parts[claim.part_id]

    def calls_at(self, closing: Closing) -> tuple[int, ...]:
        drawn = replay(self._log, closing.turn, closed_after=closing.log_length)
        return build_record(drawn, self.table.game.wild_ball).calls

    def calls_for(self, claim: Claim) -> tuple[int, ...]:
        """A claim that was refused some balls before the close keeps its own place."""
        closing = self._closings[claim.closing_id or 0]
        if claim.turn == closing.turn:
            return self.calls_at(closing)
        return build_record(replay(self._log, claim.turn), self.table.game.wild_ball).calls

    def jackpot_of(self, part: Part) -> PotPlay | None:
        """A pot that two parts carry is played for by the first of them to close."""
        if not part.pot:
            return None
        play = self.table.plays[part.pot]
        completed = play.moves.filter(kind=PotMove.Kind.COMPLETED, undone_by=None)
        return None if completed.exclude(closings__part=part).exists() else play

    @cached_property
    def judgement(self) -> Judgement:
        closes = []
        for closing in self.closings:
            part, play = closing.part, self.jackpot_of(closing.part)
            terms = PartTerms(
                id=part.id,
                name=part.prize_plan.merchandise or part.pattern,
                prize_cents=part.prize_cents or 0,
                must_go=part.must_go,
                jackpot=pot_terms(play) if play else None,
            )
            claims = [claim for claim in self.claims.values() if claim.closing_id == closing.id]
            closes.append(Close(closing.id, terms, [self._bingo(each, claims) for each in claims]))
        return judge_game(closes, [self._lucky_pot(play) for play in self.table.lucky_pots])

    def _lucky_pot(self, play: PotPlay) -> LuckyPot:
        wins = Purse.objects.filter(play=play, at_halls_cost=False).exclude(winners=None)
        elsewhere = wins.exclude(closing__part__game=self.table.game).order_by("closing").first()
        return LuckyPot(pot_terms(play), elsewhere.closing_id if elsewhere else None)

    @cached_property
    def _bad_cards(self) -> list[Claim]:
        return list(Claim.objects.filter(part__game=self.table.game, bad_card=True))

    def _bingo(self, claim: Claim, at_the_close: Sequence[Claim]) -> Bingo:
        calls, dispute = self.calls_for(claim), getattr(claim, "dispute", None)
        verdict = verdict_on(claim, calls) if claim.squares else None
        fault = BAD_CARD if found_bad(claim, self._bad_cards) else claim.card_fault
        # A manager who knew that a face was not complete may still have made an award.
        if verdict and verdict.missing and not (dispute and dispute.completed_on is None):
            fault = fault or what_it_lacks(claim, verdict.missing)
        lucky_pots = self.table.lucky_pots
        rulings = Hold.objects.filter(prize__closing=claim.closing_id, prize__player=claim.player)
        return Bingo(
            claim=claim.id,
            face=next((id for id, each in self.claims.items() if each.same_face(claim)), claim.id),
            turn=claim.turn,
            claimed_on=len(calls),
            completed_on=verdict.completed_on if verdict else None,
            fault=fault,
            second_copy=claim.second_copy,
            stands=claim.status == Claim.Status.VALID,
            dispute_cents=dispute.award_cents if dispute else 0,
            lucky_calls={
                play.plan.code: lucky_call(play.plan, play.indicator, calls) for play in lucky_pots
            },
            tickets=frozenset(
                play.plan.code for play in lucky_pots if self._has_ticket(claim, at_the_close, play)
            ),
            disallowed=bool(lucky_pots) and rulings.filter(result=Hold.Result.DISALLOWED).exists(),
        )

    def _has_ticket(self, claim: Claim, at_the_close: Sequence[Claim], play: PotPlay) -> bool:
        """A ticket that has won stays good, though its player has since had a refund."""
        won = PrizeLine.objects.filter(purse__play=play, prize__player=claim.player)
        table = Table(self.table.game)
        table.claims, table.offers = list(at_the_close), self.table.offers
        return won.exists() or table.has_ticket(claim, play)
