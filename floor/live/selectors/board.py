"""This module reads a session's games, prizes and pots as they are announced now."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cached_property

from django.db.models import Q, QuerySet

from core.prepared import prepared
from floor.live.shapes import GameBill, LivePart, LivePot
from games.models import Game, Part
from games.plans import sales_of
from games.prizes import Moment
from games.rules.faces import LETTERS
from games.rules.part_terms import part_terms
from hall.house_rules import HouseRules
from ledger.selectors import net_sales
from progressives.models import Pot, PotPlay
from progressives.rules.estimates import is_fixed, moves_with_sales
from progressives.rules.money import Stake, stake
from progressives.rules.plan import PotPlan
from progressives.selectors.stakes import occasion_on, plays_of, stake_of, use_capped_consolation
from sales.till.selectors.attendance import players_paid_for
from sessions.models import BingoSession
from verification.claims.selectors.game_in_play import GameInPlay


@prepared
def _games(session_id: int) -> QuerySet[Game]:
    return Game.objects.filter(session_id=session_id)


@prepared
def _parts(session_id: int) -> QuerySet[Part]:
    return Part.objects.filter(game__session_id=session_id)


class Board:
    """The board reads a whole session in a few queries, however many games it has."""

    def __init__(self, session: BingoSession) -> None:
        self.session = session
        self.games = _games(session.id)
        for game in self.games:
            game.session = session
        self.plays = plays_of(session)
        self.parts: dict[int, list[Part]] = defaultdict(list)
        for part in _parts(session.id):
            use_capped_consolation(part, self.plays)
            self.parts[part.game_id].append(part)
        # These are read only when they are needed, because most prizes depend on neither.
        self._sales: dict[str, int] | None = None
        self._attendance: int | None = None
        self._pots: dict[str, LivePot] = {}

    @property
    def sales(self) -> dict[str, int]:
        if self._sales is None:
            self._sales = net_sales(self.session.id)
        return self._sales

    @property
    def attendance(self) -> int:
        if self._attendance is None:
            self._attendance = players_paid_for(self.session)
        return self._attendance

    def add_sales(self, after_entry: int) -> None:
        """Take in the sales that have been made since that audit entry."""
        self._attendance, self._pots = None, {}
        if self._sales is not None:
            for product, cents in net_sales(self.session.id, after_entry=after_entry).items():
                self._sales[product] = self._sales.get(product, 0) + cents

    @cached_property
    def product_names(self) -> dict[str, str]:
        return dict(self.session.offers.values_list("code", "name"))

    def in_play(self, game: Game) -> GameInPlay:
        in_play = GameInPlay(game)
        in_play.parts, in_play.plays = self.parts[game.id], self.plays
        return in_play

    def _moment(self, game: Game, part: Part) -> Moment:
        """Return the point at which the part's own prize can next be won."""
        moment = game.moment(game.record.calls)
        play = self.plays[part.pot] if part.pot and not part.carry_on else None
        if play and not (play.plan.after.pays_both or play.plan.winning.exact):
            return replace(moment, call=max(moment.call, stake_of(play, self.sales).count + 1))
        return moment

    def prize_cents(self, game: Game, part: Part) -> int:
        plan = part.locked_plan
        if plan.follows_balls and part.closed_at is None and part.plays_for_own_prize:
            return plan.shown_at(self._moment(game, part))
        if part.prize_cents is not None:
            return part.prize_cents if part.won_cents is None else part.won_cents
        return plan.worth(
            sales_cents=sales_of(game.products, self.sales) if plan.follows_sales else 0,
            attendance=self.attendance if plan.follows_attendance else 0,
        )

    def bill(self, game: Game) -> GameBill:
        """Return a game as it is announced, with each part's prize as it now stands."""
        must_go = {
            code
            for code in game.lucky_pots
            if self.plays[code].must_go and self.plays[code].status != PotPlay.Status.WON
        }
        parts = [self._part(game, part, must_go) for part in self.parts[game.id]]
        return GameBill.model_validate(
            {
                "id": game.id,
                "name": game.name,
                "position": game.position,
                "colour": game.colour,
                "dual": game.dual,
                "mock": game.mock,
                "wild_ball": game.wild_ball,
                "marks": [] if game.calling.is_plain else game.calling.terms(game.record.calls),
                "unused_letters": "".join(c for c in LETTERS if c not in game.calling.letters),
                "precall_balls": game.precall_balls,
                "lucky_pots": game.lucky_pots,
                "bonus": " · ".join(game.extras),
                "parts": parts,
            }
        )

    def _part(self, game: Game, part: Part, must_go: set[str]) -> LivePart:
        plan, cents = part.locked_plan, self.prize_cents(game, part)
        terms, words, tier_ends = plan.terms(cents), "", None
        if plan.follows_balls and part.closed_at is None and part.plays_for_own_prize:
            moment = self._moment(game, part)
            terms, words = plan.terms_at(moment), plan.words_at(moment)
            tier_ends = next((call for call in plan.stops if call >= moment.call), None)
        return LivePart.model_validate(
            {
                "id": part.id,
                "pattern": part.pattern,
                "prize_cents": cents,
                "prize_terms": terms,
                "prize_words": words,
                "tier_ends": tier_ends,
                "merchandise": plan.merchandise,
                "estimate": part.prize_cents is None and plan.varies,
                "pot": part.pot or None,
                "must_go": any(map(part.is_must_go_part_of, must_go)),
                "spares_pots": part.spares_pots,
                "skips_pots": part.skips_pots,
                "closed": part.closed_at is not None,
                "carry_on": part.carry_on,
                "faces": part.faces,
                "marks": part_terms(
                    part.faces,
                    part.second_bingo_cents,
                    part.second_bingo_bp if part.prize_cents is None else 0,
                ),
            }
            | _second_bingo(part)
        )

    def pots(self) -> list[LivePot]:
        """Return the session's pots. Only those that a ball can change are worked out again."""
        playing = [
            game for game in self.games if game.status in (*Game.IN_PLAY, Game.Status.SUSPENDED)
        ]
        for game in playing:
            for code in (*game.lucky_pots, *(part.pot for part in self.parts[game.id])):
                self._pots.pop(code, None)
        self._pots = {
            code: self._pots.get(code) or self._pot(code, play) for code, play in self.plays.items()
        }
        return list(self._pots.values())

    def _pot(self, code: str, play: PotPlay) -> LivePot:
        plan = play.plan
        consolations = [
            self.prize_cents(game, part)
            for game in self.games
            for part in self.parts[game.id]
            if part.pot == code
        ]
        lucky_games = [g for g in self.games if code in g.lucky_pots and g.status in Game.IN_PLAY]
        calls = lucky_games[0].record.calls if lucky_games else ()
        lucky = plan.winning.lucky_call(play.indicator, calls)
        # A lucky-number pot is still there to be won after its share has gone in.
        live = plan.lucky and play.status == PotPlay.Status.PLAYED
        return _shown(
            plan,
            stake_of(play, self.sales),
            status="locked" if live else str(play.status),
            **({"must_go": play.must_go} if play.status == PotPlay.Status.WON else {}),
            consolation_cents=consolations[0] if consolations else None,
            estimate=self._can_change(code, play),
            indicator=play.indicator,
            lucky_number=calls[lucky - 1] if lucky else None,
        )

    def _can_change(self, code: str, play: PotPlay) -> bool:
        """Tell whether the pot may be worth something else by the time that its game starts."""
        if play.status != PotPlay.Status.ESTIMATE:
            return False
        plan, state = play.plan, play.pot.state
        if moves_with_sales(plan, state):
            return True
        raised = self.session.rules.high_consolation == "raise_the_jackpot"
        if raised and not plan.after.pays_both:
            parts = (part for parts in self.parts.values() for part in parts if part.pot == code)
            if any(part.prize_plan.varies for part in parts):
                return True
        return not is_fixed(plan, state) and play.pot_id in self._pots_played_elsewhere_first

    @cached_property
    def _pots_played_elsewhere_first(self) -> set[int]:
        """Return the ids of pots that another open session plays for now, or will play first."""
        others = PotPlay.objects.filter(session__status=BingoSession.Status.OPEN)
        earlier = Q(status=PotPlay.Status.ESTIMATE, session__starts_at__lt=self.session.starts_at)
        first = others.filter(earlier | Q(status=PotPlay.Status.LOCKED))
        return set(first.exclude(session=self.session).values_list("pot", flat=True))


def _second_bingo(part: Part) -> dict[str, object]:
    """Return what replaces a part's own prize while it is played for its second bingo."""
    if part.carry_on != Part.CarryOn.SECOND:
        return {}
    return {
        "prize_cents": part.second_bingo_cents,
        "prize_terms": "Second bingo",
        "prize_words": "",
        "merchandise": "",
        "marks": part_terms(part.faces, 0),
    }


def resting_pots(day: date, rules: HouseRules, *, but: Iterable[str]) -> list[LivePot]:
    """Return the pots as they stand between their sessions, except those in `but`."""
    pots = []
    for pot in Pot.objects.filter(retired=False).exclude(code__in=list(but)):
        if pot.plan.winning.of_side_game:  # Its game shows it, while that is on.
            continue
        standing = stake(pot.plan, pot.state, share_cents=0, on=occasion_on(pot, day, rules))
        pots.append(_shown(pot.plan, standing, status="estimate", tonight=False))
    return pots


def _shown(plan: PotPlan, staked: Stake, **facts: object) -> LivePot:
    return LivePot.model_validate(
        {
            "code": plan.code,
            "name": plan.name,
            "won_by": plan.won_by,
            "terms": plan.wording.posted.format(count=staked.count),
            "console_terms": plan.wording.console.format(count=staked.count),
            "pays_both": plan.after.pays_both,
            "wins_again": plan.wins_again,
            "early_cents": plan.early_cents,
            "prize_cents": staked.prize_cents,
            "count": staked.count if plan.counted else None,
            "last_number": plan.last_number,
            "no_ticket": plan.lucky and not plan.ticket,
            "hot_ball": plan.lucky and plan.lucky_call == "indicator",
            "must_go": staked.must_go,
            "consolation_cents": None,
            **facts,
        }
    )
