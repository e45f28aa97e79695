"""This module compares a game's new judgement with the results that stand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from games.models import Game, Part
from progressives.models import PotPlay
from progressives.selectors.stakes import handed_on
from sessions.models import BingoSession
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import shares_for
from verification.claims.selectors.game_in_play import GameInPlay
from verification.prizes.models.prizes import Purse
from verification.prizes.rules.awards import Award, Stage
from verification.rulings.selectors.evidence import Evidence

# What a sum is for: its kind, its pot, and for a dispute its claim. A close has one of each.
SumKey = tuple[str, str | None, int | None]


def award_key(award: Award) -> SumKey:
    return award.kind, award.pot, award.claims[0] if award.kind == "dispute" else None


def standing_purses(closing: Closing) -> dict[SumKey, Purse]:
    """Return the close's purses that have winners, except a link's.

    One that has lost its winners stays on file, empty.
    """
    found = {}
    for purse in closing.purses.all():
        if purse.kind not in Purse.LINKED and (winners := list(purse.winners.all())):
            claim = winners[0].id if purse.kind == Purse.Kind.DISPUTE else None
            found[purse.kind, purse.play.plan.code if purse.play else None, claim] = purse
    return found


def stage_of(part: Part) -> str:
    return "closed" if part.closed_at else part.carry_on


def settled_for_good(play: PotPlay) -> bool:
    """Tell whether it is too late to take any more from the pot for this session's winners."""
    return play.session.status == BingoSession.Status.CLOSED or handed_on(play)


@dataclass(frozen=True)
class Difference:
    """This holds one close's sums in cents by player, as they stand and as they are due."""

    closing: Closing
    was: dict[SumKey, dict[int, int]]
    due: dict[SumKey, dict[int, int]]


def totals(sums: Iterable[dict[int, int]]) -> Counter[int]:
    by_player: Counter[int] = Counter()
    for each in sums:
        by_player.update(each)
    return by_player


class NewRuling:
    """This works out what would change if a game were judged from its record as it is now."""

    def __init__(self, game: Game) -> None:
        self.in_play = GameInPlay(game)
        self.evidence = Evidence(self.in_play)
        self.judgement = self.evidence.judgement

    def closings_of(self, part: Part) -> list[Closing]:
        return [closing for closing in self.evidence.closings if closing.part_id == part.id]

    def winners_of(self, award: Award) -> list[Claim]:
        """Return copies of the award's claims, each with the bonus that it has truly earned."""
        winners = [copy(self.evidence.claims[claim]) for claim in award.claims]
        for claim in winners:
            claim.bonus = self.judgement.winners[claim.id].bonus
        return winners

    def _prize_differs(self, closing: Closing) -> bool:
        """Tell whether the balls now make another prize. A bonus can hide that in the shares."""
        purses = standing_purses(closing)
        return closing.part.prize_plan.follows_balls and any(
            purse.amount_cents != award.cents
            for award in self.judgement.awards[closing.id]
            if award.kind == "prize" and (purse := purses.get(award_key(award)))
        )

    def can_replay(self, part: Part) -> bool:
        """Tell whether the part can still be played again.

        Reopening an abandoned game brings back its unfinished parts too, so their pots must also
        not have been handed on.
        """
        in_play = self.in_play
        codes = [each.pot for each in (part, *in_play.open_parts) if each.pot]
        plays = [*(in_play.plays[code] for code in codes), *in_play.lucky_pots]
        return in_play.session.is_open and not any(handed_on(play) for play in plays)

    @cached_property
    def new_stages(self) -> dict[Part, Stage]:
        """Return the parts that go on to a carry-on, are played again, or need no more play."""
        live = self.in_play.game.status in (Game.Status.PLAYING, Game.Status.REOPENED)
        stages = {}
        for part in self.in_play.parts:
            stage = self.judgement.stages[part.id]
            differs = self.closings_of(part) and stage != stage_of(part)
            if differs and ((live and part.closed_at is None) or self.can_replay(part)):
                stages[part] = stage
        return stages

    @cached_property
    def differences(self) -> list[Difference]:
        found = [self.compare(closing) for closing in self.evidence.closings]
        changed = {
            each.closing: each.closing.part
            for each in found
            if each.was != each.due
            or self._prize_differs(each.closing)
            or self.judgement.stands(each.closing.id) != (each.closing.undone_at is None)
        }
        for part in self.new_stages.keys() - changed.values():
            changed[self.closings_of(part)[-1]] = part
        return [each for each in found if each.closing in changed]

    def compare(self, closing: Closing) -> Difference:
        was = {
            key: self._shares(key, purse.amount_cents, list(purse.winners.all()))
            for key, purse in standing_purses(closing).items()
        }
        due = {
            award_key(award): self._shares(award_key(award), award.cents, self.winners_of(award))
            for award in self.judgement.awards[closing.id]
        }
        return Difference(closing, was, due)

    def _shares(self, key: SumKey, cents: int, winners: Sequence[Claim]) -> dict[int, int]:
        kind, pot, _ = key
        lucky = pot is not None and self.in_play.plays[pot].plan.lucky
        shares = shares_for(kind, cents, winners, self.in_play.session.rules, one_each=lucky)
        return {player: sum(each) for player, each in shares.items()}
