"""This module gathers a game's closes, claims and pots into the facts that `judge_game` needs."""

from collections.abc import Sequence
from functools import cached_property

from games.models import CallEntry, Game, Part
from games.rules.record import replay
from games.selectors.play import log_of
from progressives.models import PotMove, PotPlay
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import BAD_CARD, found_bad, verdict_on, what_it_lacks
from verification.claims.selectors.game_in_play import GameInPlay
from verification.prizes.models.prizes import Hold, PrizeLine, Purse
from verification.prizes.rules.awards import Pot
from verification.rulings.rules import Bingo, Close, Judgement, LuckyPot, PartTerms, judge_game


def may_have_changed(game: Game) -> bool:
    """Tell whether anything in the game was corrected. If not, it need not be judged again."""
    return (
        game.log.exclude(action=CallEntry.Action.CALL).exists()
        or Claim.objects.filter(part__game=game, bad_card=True).exists()
        or Closing.objects.filter(part__game=game).exclude(doubt="", as_announced=None).exists()
    )


def pot_terms(play: PotPlay) -> Pot:
    return Pot(play.plan, play.prize_cents, play.count, play.must_go)


class Evidence:
    """This holds what is now known of a game's closes, and the judgement that follows from it."""

    def __init__(self, in_play: GameInPlay) -> None:
        self.in_play = in_play
        self._log = log_of(in_play.game)
        closings = Closing.objects.filter(part__game=in_play.game)
        # Release 1.0.0 kept no note of why it undid a close, so those stay undone.
        closings = closings.exclude(undone_at__isnull=False, as_announced=None)
        self.closings = list(closings.prefetch_related("purses__winners", "purses__play"))
        parts = {part.id: part for part in in_play.parts}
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
        return self.in_play.game.calling.record(drawn).calls

    def calls_for(self, claim: Claim) -> tuple[int, ...]:
        """Return the calls that a claim is judged on.

        A claim that was refused some balls before the close is judged on the calls made by then.
        """
        closing = self._closings[claim.closing_id or 0]
        if claim.turn == closing.turn:
            return self.calls_at(closing)
        return self.in_play.game.calling.record(replay(self._log, claim.turn)).calls

    def jackpot_of(self, part: Part) -> PotPlay | None:
        """Return the part's pot. A pot that two parts carry belongs to the first to close."""
        if not part.pot:
            return None
        play = self.in_play.plays[part.pot]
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
                must_go_pots=list(filter(part.is_must_go_part_of, self.in_play.game.lucky_pots)),
                skips_pots=part.skips_pots,
                second_bingo_cents=part.second_bingo_cents,
                jackpot=pot_terms(play) if play else None,
            )
            claims = [claim for claim in self.claims.values() if claim.closing_id == closing.id]
            closes.append(Close(closing.id, terms, [self._bingo(each, claims) for each in claims]))
        return judge_game(closes, [self._lucky_pot(play) for play in self.in_play.lucky_pots])

    def _lucky_pot(self, play: PotPlay) -> LuckyPot:
        wins = Purse.objects.filter(play=play, at_halls_cost=False).exclude(winners=None)
        elsewhere = wins.exclude(closing__part__game=self.in_play.game).order_by("closing").first()
        return LuckyPot(pot_terms(play), elsewhere.closing_id if elsewhere else None)

    @cached_property
    def _bad_cards(self) -> list[Claim]:
        return list(Claim.objects.filter(part__game=self.in_play.game, bad_card=True))

    def _face_ids(self, claim: Claim) -> frozenset[int]:
        """Number each face by its first place among the game's. A claim with none stands alone."""
        seen = [face for each in self.claims.values() for face in each.faces]
        places = (
            next(place for place, each in enumerate(seen) if each.is_face(face))
            for face in claim.faces
        )
        return frozenset(places) or frozenset([-claim.id])

    def _bingo(self, claim: Claim, at_the_close: Sequence[Claim]) -> Bingo:
        calls, dispute = self.calls_for(claim), getattr(claim, "dispute", None)
        verdict = verdict_on(claim, calls) if claim.squares else None
        fault = BAD_CARD if found_bad(claim, self._bad_cards) else claim.card_fault
        # A manager who knew that a face was not complete may still have made an award.
        lacks = verdict and verdict.completed_on is None
        if lacks and not (dispute and dispute.completed_on is None):
            fault = fault or what_it_lacks(claim, calls)
        lucky_pots = self.in_play.lucky_pots
        game = self.in_play.game
        rulings = Hold.objects.filter(prize__closing=claim.closing_id, prize__player=claim.player)
        return Bingo(
            claim=claim.id,
            faces=self._face_ids(claim),
            turn=claim.turn,
            claimed_on=len(calls),
            completed_on=verdict.completed_on if verdict else None,
            fault=fault,
            prize_cents=claim.part.prize_at(game, calls),
            moment=game.moment(calls),
            bonus=game.bonus_for(verdict.completed_on if verdict else None, calls),
            second_copy=any(face.second_copy for face in claim.faces),
            stands=claim.status == Claim.Status.VALID,
            dispute_cents=dispute.award_cents if dispute else 0,
            lucky_calls={
                play.plan.code: play.plan.winning.lucky_call(play.indicator, calls)
                for play in lucky_pots
            },
            tickets=frozenset(
                play.plan.code for play in lucky_pots if self._has_ticket(claim, at_the_close, play)
            ),
            disallowed=bool(lucky_pots) and rulings.filter(result=Hold.Result.DISALLOWED).exists(),
        )

    def _has_ticket(self, claim: Claim, at_the_close: Sequence[Claim], play: PotPlay) -> bool:
        """Tell whether the player has the pot's ticket.

        A ticket that has won stays good, even if its player has since had a refund.
        """
        won = PrizeLine.objects.filter(purse__play=play, prize__player=claim.player)
        in_play = GameInPlay(self.in_play.game)
        in_play.claims, in_play.offers = list(at_the_close), self.in_play.offers
        return bool(play.plan.ticket) and (won.exists() or in_play.has_ticket(claim, play))
