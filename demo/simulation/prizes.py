"""This module keeps the tally's prizes: who won each part of one session, and how much."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from demo.robots.witness import Shout
from demo.simulation.amounts import at_the_close, at_the_start, with_bonus
from demo.simulation.arithmetic import share_each
from demo.simulation.play_offs import latest_play_off
from demo.simulation.pots import Stake, TalliedPot
from demo.simulation.record import TalliedRecord
from games.models import Game, Part
from games.prizes import PrizePlan
from sessions.models import BingoSession

# Each winning card, and the call on which it was complete.
Winners = list[tuple[Shout, int]]


@dataclass(frozen=True)
class Mark:
    """A mark records how the prize board stood as a game started."""

    stakes: dict[str, Stake]
    prizes: Counter[str]
    pots_won: Counter[str]


class PrizeBoard:
    """The prize board locks and awards the prizes and pots of one session."""

    def __init__(
        self,
        session: BingoSession,
        pots: dict[str, TalliedPot],
        books: Counter[str],
        seen: Counter[str],
    ) -> None:
        self._day, self._rules = session.business_date, session.rules
        self._pots, self._books, self._seen = pots, books, seen
        self.stakes: dict[str, Stake] = {}
        self._plans: dict[int, PrizePlan] = {}
        self._locked: dict[int, int] = {}
        self._carrying_on: dict[int, str] = {}
        self._slips: Counter[int] = Counter()
        self.winners: Winners = []  # At the latest close.
        self.goods: list[int] = []  # The worth of each that a winner may take.
        self.indicators: dict[str, int] = {}
        self.gold_balls: list[int] = []
        self.super_balls: dict[int, int] = {}  # By game.
        # Before any rounding of shares: by game, and by pot.
        self.prizes: Counter[str] = Counter()
        self.pots_won: Counter[str] = Counter()
        self.read_program(session)

    def read_program(self, session: BingoSession) -> None:
        """Read the prizes beforehand, since the hall rewrites one whose pot is at its cap."""
        self._offers = {offer.code: offer for offer in session.offers.all()}
        self._terms = {play.pot.code: play.plan for play in session.pot_plays.select_related("pot")}
        parts = Part.objects.filter(game__session=session)
        self._plans = {part.id: part.prize_plan for part in parts} | self._plans

    def lock(self, game: Game, sales: Counter[str], players: int) -> None:
        parts = list(game.parts.all())
        for code in [*game.lucky_pots, *(part.pot for part in parts if part.pot)]:
            if code not in self.stakes:
                terms, closed = self._terms[code], self._closed_days()
                play_off = latest_play_off(game.session, code, terms.play_offs)
                self.stakes[code] = Stake(
                    self._pots[code], terms, self._day, closed, sales, self._books, play_off
                )
                self._note("MUST GO sessions", self.stakes[code].must_go)
        sold = max(sum(sales[code] for code in game.products), 0)
        for part in parts:
            stake = self.stakes.get(part.pot)
            if stake and stake.opened_at_cap and stake.terms.capped_consolation:
                self._plans[part.id] = stake.terms.capped_consolation
                self._note("consolations at the cap")
            self._locked[part.id] = at_the_start(self._plans[part.id], sold, players, self._seen)
            if stake:
                self._settle_high_consolation(part, stake)

    def _note(self, what: str, happened: bool = True) -> None:
        if happened:
            self._seen[what] += 1

    def _closed_days(self) -> list[date]:
        """Return the past days that had no session, if the hall leaves those out of counts."""
        if self._rules.closed_days_count:
            return []
        held = set(BingoSession.objects.values_list("business_date", flat=True))
        days = (min(held) + timedelta(days=n) for n in range((self._day - min(held)).days))
        return [day for day in days if day not in held]

    def _settle_high_consolation(self, part: Part, stake: Stake) -> None:
        rule, consolation = self._rules.high_consolation, self._locked[part.id]
        if stake.won or stake.terms.after_win == "pay_both" or consolation <= stake.prize_cents:
            return
        if rule == "raise_the_jackpot":
            stake.prize_cents = consolation
            self._note("jackpots raised")
        elif rule == "lower_the_consolation":
            self._locked[part.id] = stake.prize_cents
            self._note("consolations lowered")

    def mark(self) -> Mark:
        stakes = {code: copy(stake) for code, stake in self.stakes.items()}
        for stake in stakes.values():
            stake.pot = copy(stake.pot)
        return Mark(stakes, self.prizes.copy(), self.pots_won.copy())

    def wind_back(self, mark: Mark) -> None:
        """Put the board back as it was at the mark. This leaves the books to whoever calls it."""
        for code, stake in mark.stakes.items():
            self.stakes[code] = copy(stake)
            self.stakes[code].pot = self._pots[code] = copy(stake.pot)
        self.prizes, self.pots_won = mark.prizes.copy(), mark.pots_won.copy()
        self._carrying_on.clear()

    def carry_on(self, part: Part) -> str:
        """Return what a part that has been won is still played for, if anything."""
        return self._carrying_on.get(part.id, "")

    def close(
        self, game: Game, part: Part, shouts: Sequence[Shout], balls: Sequence[int]
    ) -> Counter[int] | None:
        """Return what each winning receipt is owed, or None if nobody had a bingo."""
        record = TalliedRecord(game, balls)
        judged = ((each, record.completed_on(each, part)) for each in shouts)
        winners = [(card, on) for card, on in judged if on is not None]
        if not winners:
            return None
        self._slips, self.winners = Counter(), winners
        self._note("bingos on several faces", part.faces > 1)
        self._note("bingos with free numbers", bool(game.free_numbers))
        self._note("bingos with no perm", any(card.no_perm for card, _ in winners))
        self._note("bingos after dead balls", record.dead_balls > 0)
        carried = self._carrying_on.pop(part.id, "")
        if part.pot and not carried:
            self._close_on_count(game, part, winners, record)
        elif carried == "second":
            self._award_prize(game, part.second_bingo_cents, winners, record)
            self._note("second bingos")
        elif carried != "pot":
            self._award_own_prize(game, part, winners, record)
        # A consolation is played first, then a second bingo, and last a pot that must go.
        if part.second_bingo_cents and carried in ("", "consolation"):
            self._carrying_on.setdefault(part.id, "second")
        for code in game.lucky_pots:
            if code not in part.skips_pots:
                self._close_on_luck(self.stakes[code], part, winners, record.calls)
        return self._slips

    def _close_on_count(
        self, game: Game, part: Part, winners: Winners, record: TalliedRecord
    ) -> None:
        stake, consolation, calls = self.stakes[part.pot], self._locked[part.id], len(record.calls)
        terms = stake.terms
        stake.complete()
        if stake.must_go:
            jackpot = winners
        elif terms.won_by == "on_count":
            jackpot = [(card, on) for card, on in winners if on == calls == stake.count]
        else:
            awake = [(card, on) for card, on in winners if on == calls or not terms.last_number]
            jackpot = awake if calls <= stake.count else []
        if not jackpot:
            if terms.early_cents is not None and calls < stake.count:
                self._award_prize(game, terms.early_cents, winners, record)
            else:
                self._award_own_prize(game, part, winners, record)
            return
        others = [each for each in winners if terms.after_win == "pay_both" or each not in jackpot]
        seeds = terms.after_win == "seed_next" and not others
        self._award_pot(stake, stake.win(consolation if seeds else 0), jackpot)
        if others:
            self._award_own_prize(game, part, others, record)
        elif terms.after_win == "carry_on":
            self._carrying_on[part.id] = "consolation"

    def _close_on_luck(self, stake: Stake, part: Part, winners: Winners, calls: list[int]) -> None:
        terms, indicator = stake.terms, self.indicators[stake.pot.code]
        stake.complete()
        if stake.won and not terms.wins_again:
            return
        must_go = stake.must_go and part.must_go and not stake.won
        after = 2 if terms.lucky_call == "after_indicator" else 1
        lucky = calls.index(indicator) + after if indicator in calls else None
        if terms.last_number and lucky != len(calls):
            lucky = None
        ticket = terms.product if terms.needs_ticket else None
        qualifiers = [
            (card, on)
            for card, on in winners
            if (must_go or on == lucky) and (not ticket or ticket in card.tickets)
        ]
        if qualifiers:
            self._award_pot(stake, stake.win(), qualifiers)
        elif must_go and terms.must_go_without_ticket == "play_on":
            self._carrying_on.setdefault(part.id, "pot")

    def _award_own_prize(
        self, game: Game, part: Part, winners: Winners, record: TalliedRecord
    ) -> None:
        """Award the part's own prize. Goods go only to somebody who has won the whole of them."""
        plan, super_ball = self._plans[part.id], self.super_balls.get(game.id, 0)
        cents = at_the_close(plan, self._locked[part.id], record.calls, super_ball, self._seen)
        won = self._award_prize(game, cents, winners, record)
        if plan.kind == "merchandise" and len(won) == 1 and won.total() >= cents:
            self.goods.append(won.total())

    def _award_prize(
        self, game: Game, cents: int, winners: Winners, record: TalliedRecord
    ) -> Counter[int]:
        """Award a prize, and return it by receipt.

        What levels and bonus balls make of an equal share is counted in the game's cost.
        """
        shares = self._shares(winners, by_face=self._rules.divide_by == "face")
        equal = self._equal_share(cents, len(shares))
        is_shared = len({card.receipt for card, _ in winners}) > 1
        no_bonus = is_shared and self._rules.bonus_needs_sole_winner
        completed_on = dict(winners)

        def worth(card: Shout) -> int:
            share = self._at_level(cents, len(shares), card)
            ball = None if no_bonus else record.ball_on(completed_on[card])
            raised = with_bonus(share, game, ball, self.gold_balls)
            self._note("wins on a bonus ball", raised > share)
            return raised

        won: Counter[int] = Counter()
        for cards in shares:
            won[cards[0].receipt] += max(map(worth, cards))
        cost = cents + won.total() - equal * len(shares)
        self.prizes[game.code] += cost
        self._books[f"prizes:{game.code}"] += cost
        self._owe(won, cost)
        return won

    def _at_level(self, cents: int, shares: int, card: Shout) -> int:
        """Return a card's share. A bingo on several faces is at the lowest of their levels."""
        offers = [self._offers[face.product] for face in card.faces]
        level, least = min((each.pay_level_bp, each.minimum_payout_cents) for each in offers)
        share = self._equal_share(Fraction(cents * level, 100_00), shares)
        if 0 < share < least:
            self._note("minimum payouts")
            return int(least)
        self._note("wins at a lower level", level < 100_00)
        self._note("wins at a higher level", level > 100_00)
        return share

    def _award_pot(self, stake: Stake, cents: int, winners: Winners) -> None:
        self.pots_won[stake.pot.code] += cents
        by_face = self._rules.divide_by == "face" and stake.terms.won_by != "lucky_number"
        shares = self._shares(winners, by_face=by_face)
        won: Counter[int] = Counter()
        for cards in shares:
            won[cards[0].receipt] += self._equal_share(cents, len(shares))
        self._owe(won, cents)

    @staticmethod
    def _shares(winners: Winners, *, by_face: bool) -> list[list[Shout]]:
        """Return the cards behind each share."""
        cards = [card for card, _ in winners]
        if by_face:
            return [[card] for card in cards]
        receipts = {card.receipt for card in cards}
        return [[card for card in cards if card.receipt == receipt] for receipt in receipts]

    def _equal_share(self, cents: Fraction | int, shares: int) -> int:
        each = share_each(cents, shares, self._rules.share_step_cents)
        return each and max(each, self._rules.minimum_share_cents)

    def _owe(self, won: Counter[int], cost: int) -> None:
        self._slips.update(won)
        self._books["share_rounding"] += won.total() - cost
        self._books["prizes_owed"] += won.total()
