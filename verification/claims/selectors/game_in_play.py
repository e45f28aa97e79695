"""This module reads the game that the caller is playing."""

import math
from collections.abc import Sequence
from functools import cached_property

from django.db.models import QuerySet

from core.errors import Refusal
from core.prepared import prepared
from games.linking import procedure_of
from games.models import Game, Part
from games.rules.record import BALLS
from games.selectors.play import parts_of
from hall.provinces.jurisdictions import Jurisdiction
from progressives.models import PotPlay
from progressives.rules.mechanisms.winning import Ruling
from progressives.selectors.stakes import handed_on, plays_of
from sales.till.selectors.receipts import Holdings, holdings
from sessions.models import BingoSession, Offer
from verification.claims.models import Claim
from verification.claims.rules.procedure import Position, Step, next_step


@prepared
def _open_claims(game_id: int, turn: int) -> QuerySet[Claim]:
    return Claim.objects.filter(part__game=game_id, closing=None, turn=turn)


class GameInPlay:
    """This holds a game with its parts, open claims and pots, and reads each only once."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def session(self) -> BingoSession:
        return self.game.session

    @cached_property
    def procedure(self) -> Jurisdiction:
        """Return the province whose way of closing applies. In a linked game it is the host's."""
        return procedure_of(self.game)

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.game)

    @cached_property
    def plays(self) -> dict[str, PotPlay]:
        return plays_of(self.session)

    @cached_property
    def offers(self) -> dict[str, Offer]:
        return {offer.code: offer for offer in self.session.offers.all()}

    @cached_property
    def claims(self) -> list[Claim]:
        """Return the claims made since the last ball, on parts that have not closed since."""
        claims = _open_claims(self.game.id, self.game.turn)
        parts = {part.id: part for part in self.parts}
        for claim in claims:
            claim.part = parts[claim.part_id]
        return claims

    @property
    def calls(self) -> tuple[int, ...]:
        return self.game.record.calls

    @property
    def standing(self) -> list[Claim]:
        """Return the claims that hold up play, which are those unchecked or valid."""
        return [claim for claim in self.claims if claim.status in Claim.STANDING]

    @property
    def open_parts(self) -> list[Part]:
        return [part for part in self.parts if part.closed_at is None]

    @property
    def part(self) -> Part | None:
        """Return the first open part that has a bingo on it, or else the first open part."""
        claimed = {claim.part_id for claim in self.standing}
        return min(self.open_parts, key=lambda part: part.id not in claimed, default=None)

    def count_pot(self, part: Part) -> PotPlay | None:
        """Return the pot that this part can still win by the count, if there is one."""
        play = self.plays[part.pot] if part.pot and not part.carry_on else None
        return play if play and play.status == PotPlay.Status.LOCKED else None

    @property
    def lucky_pots(self) -> list[PotPlay]:
        return [self.plays[code] for code in self.game.lucky_pots]

    def lucky_pots_on(self, part: Part) -> list[PotPlay]:
        """Return the game's lucky-number pots that can be won on this part."""
        return [self.plays[code] for code in self.game.lucky_pots if code not in part.skips_pots]

    @property
    def count_reached(self) -> PotPlay | None:
        """Return the pot whose count has been reached, if the caller has yet to ask for claims."""
        for part in self.open_parts:
            play = self.count_pot(part)
            if (
                play
                and not play.must_go
                and self.game.asked_on_call < play.count <= len(self.calls)
            ):
                return play
        return None

    def first_call_for_prize(self, part: Part) -> int:
        """Return the earliest call on which a bingo takes the part's own prize, and not its pot."""
        play = self.count_pot(part)
        if play is None or play.plan.after.pays_both or play.plan.winning.exact:
            return 0
        return len(BALLS) + 1 if play.must_go else play.count + 1

    @property
    def tier_ends(self) -> list[tuple[Part, int]]:
        """List the last call of each tier that an open part can pay."""
        return [
            (part, call)
            for part in self.open_parts
            if part.plays_for_own_prize
            for call in part.stops
            if call >= self.first_call_for_prize(part)
        ]

    @property
    def tier_reached(self) -> tuple[Part, int] | None:
        """Return a part and the call that ends its tier, if the caller has yet to ask there."""
        for part, call in self.tier_ends:
            if self.game.asked_on_call < call <= len(self.calls):
                return part, call
        return None

    @property
    def step(self) -> Step:
        statuses = [claim.status for claim in self.claims]
        position = Position(
            unchecked=statuses.count(Claim.Status.UNCHECKED),
            valid=statuses.count(Claim.Status.VALID),
            asks=self.game.asks,
            sealed=self.game.sealed,
            stopped=self.game.ask_due or bool(self.count_reached or self.tier_reached),
        )
        return next_step(self.procedure, position)

    def must_go_here(self, play: PotPlay, part: Part) -> bool:
        marked = part.is_must_go_part_of(play.pot.code)
        return play.must_go and marked and play.status != PotPlay.Status.WON

    def _receipts_of(self, claim: Claim) -> list[int]:
        theirs = [claim, *(each for each in self.claims if each.player == claim.player)]
        return sorted({number for each in theirs for number in each.receipts})

    def held_by(self, claim: Claim) -> Holdings | None:
        """Return what the claim's player bought, by the receipts shown for any of their faces."""
        numbers = self._receipts_of(claim)
        if not numbers:
            return None
        try:
            return holdings(self.session.id, numbers)
        except Refusal:  # A receipt has been voided since it was shown.
            return None

    def _tickets_taken(self, claim: Claim, ticket: str) -> int:
        """Count the tickets on the player's receipts that earlier winners of the part showed."""
        earlier = [
            each
            for each in self.claims
            if each.part_id == claim.part_id
            and each.status == Claim.Status.VALID
            and each.player != claim.player
            and (each.verified_entry or 0) < (claim.verified_entry or math.inf)
        ]
        taken = 0
        for number in self._receipts_of(claim):
            if rivals := {each.player for each in earlier if number in each.receipts}:
                taken += min(len(rivals), holdings(self.session.id, [number]).products[ticket])
        return taken

    def has_ticket(self, claim: Claim, play: PotPlay) -> bool:
        held, ticket = self.held_by(claim), play.plan.ticket or ""
        if not (held and held.has_regular_book):
            return False
        if held.products[ticket] <= self._tickets_taken(claim, ticket):
            return False
        if held.book_seen or self.session.rules.partial_books_win_lucky_pots:
            return True
        return any(not self.offers[code].partial for code in held.books)

    def luck(self, claim: Claim, play: PotPlay, calls: Sequence[int]) -> Ruling:
        """Rule on whether a claim wins a lucky-number pot."""
        if play.status == PotPlay.Status.WON and not play.plan.wins_again:
            return Ruling("misses", "It has already been won in this session.")
        if handed_on(play):
            return Ruling("misses", "A later session is now playing for it.")
        return play.plan.winning.rule_on_luck(
            lucky=play.plan.winning.lucky_call(play.indicator, calls),
            must_go=self.must_go_here(play, claim.part),
            completed_on=claim.completed_on or 0,
            claimed_on=claim.claimed_on,
            has_ticket=self.has_ticket(claim, play),
        )

    def rulings(self, claim: Claim) -> dict[PotPlay, Ruling]:
        """Return whether a valid claim that is not yet closed wins each pot in play."""
        if claim.status != Claim.Status.VALID or claim.completed_on is None:
            return {}
        lucky_pots = self.lucky_pots_on(claim.part)
        rulings = {play: self.luck(claim, play, self.calls) for play in lucky_pots}
        if play := self.count_pot(claim.part):
            rulings[play] = play.plan.winning.rule_on_count(
                count=play.count,
                must_go=play.must_go,
                completed_on=claim.completed_on,
                claimed_on=claim.claimed_on,
            )
        return rulings
