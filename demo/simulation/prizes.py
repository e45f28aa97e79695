"""This module keeps the tally's prizes: who won each part of one session, and how much."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from demo.robots.witness import Shout
from demo.simulation.arithmetic import completed_on, percentage, record_of, share_each
from demo.simulation.pots import Stake, TalliedPot
from games.models import Game, Part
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
        self._offers = {offer.code: offer for offer in session.offers.all()}
        self._terms = {play.pot.code: play.plan for play in session.pot_plays.select_related("pot")}
        self.stakes: dict[str, Stake] = {}
        self._locked: dict[int, int] = {}
        self._carrying_on: dict[int, str] = {}
        self._slips: Counter[int] = Counter()
        self.winning_cards: list[Shout] = []  # At the latest close.
        self.goods: list[int] = []  # The worth of each that a winner may take.
        self.indicators: dict[str, int] = {}
        # Before any rounding of shares: by game, and by pot.
        self.prizes: Counter[str] = Counter()
        self.pots_won: Counter[str] = Counter()

    def lock(self, game: Game, sales: Counter[str], players: int) -> None:
        parts = list(game.parts.all())
        for part in parts:
            plan = part.prize_plan
            cents = plan.amount_cents
            if plan.kind == "share":
                share = percentage(sum(sales[code] for code in game.products), plan.share_bp)
                if share < cents:
                    self._seen["guarantees met"] += 1
                cents = max(cents, share)
            elif plan.kind == "attendance":
                steps = [(step.from_players, step.amount_cents) for step in plan.steps]
                cents = max(step for step in [(0, cents), *steps] if step[0] <= players)[1]
                self._seen["prizes by attendance"] += 1
            self._locked[part.id] = cents
        for code in [*game.lucky_pots, *(part.pot for part in parts if part.pot)]:
            if code not in self.stakes:
                terms = self._terms[code]
                pot, closed = self._pots[code], self._closed_days()
                self.stakes[code] = Stake(pot, terms, self._day, closed, sales, self._books)
        for part in parts:
            if part.pot:
                self._settle_high_consolation(part, self.stakes[part.pot])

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
            self._seen["jackpots raised"] += 1
        elif rule == "lower_the_consolation":
            self._locked[part.id] = stake.prize_cents
            self._seen["consolations lowered"] += 1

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
        record = record_of(balls, game.wild_ball)
        winners = [(each, on) for each in shouts if (on := completed_on(each, part.ways, record))]
        if not winners:
            return None
        self._slips, self.winning_cards = Counter(), [card for card, _ in winners]
        carried = self._carrying_on.pop(part.id, "")
        if part.pot and not carried:
            self._close_on_count(game, part, winners, len(record))
        elif carried != "pot":
            self._award_own_prize(game, part, winners)
        for code in game.lucky_pots:
            self._close_on_luck(self.stakes[code], part, winners, record)
        return self._slips

    def _close_on_count(self, game: Game, part: Part, winners: Winners, calls: int) -> None:
        stake, consolation = self.stakes[part.pot], self._locked[part.id]
        terms = stake.terms
        stake.complete()
        if terms.won_by == "on_count" and not stake.must_go:
            jackpot = [(card, on) for card, on in winners if on == calls == stake.count]
        else:
            jackpot = winners if stake.must_go or calls <= stake.count else []
        if not jackpot:
            stake.go_unwon()
            if terms.early_cents is not None and calls < stake.count:
                self._award_prize(game, terms.early_cents, winners)
            else:
                self._award_own_prize(game, part, winners)
            return
        others = [each for each in winners if terms.after_win == "pay_both" or each not in jackpot]
        seeds = terms.after_win == "seed_next" and not others
        self._award_pot(stake, stake.win(consolation if seeds else 0), jackpot)
        if others:
            self._award_own_prize(game, part, others)
        elif terms.after_win == "carry_on":
            self._carrying_on[part.id] = "consolation"

    def _close_on_luck(self, stake: Stake, part: Part, winners: Winners, record: list[int]) -> None:
        terms, indicator = stake.terms, self.indicators[stake.pot.code]
        stake.complete()
        if stake.won and not terms.wins_again:
            return
        must_go = stake.must_go and part.must_go and not stake.won
        after = 2 if terms.lucky_call == "after_indicator" else 1
        lucky = record.index(indicator) + after if indicator in record else None
        qualifiers = [
            (card, on)
            for card, on in winners
            if (must_go or on == lucky) and (card.has_ticket or not terms.product)
        ]
        if qualifiers:
            self._award_pot(stake, stake.win(), qualifiers)
        elif must_go and terms.must_go_without_ticket == "play_on":
            self._carrying_on[part.id] = "pot"

    def _award_own_prize(self, game: Game, part: Part, winners: Winners) -> None:
        """Award the part's own prize. Goods go only to somebody who has won the whole of them."""
        cents = self._locked[part.id]
        won = self._award_prize(game, cents, winners)
        if part.prize_plan.kind == "merchandise" and len(won) == 1 and won.total() >= cents:
            self.goods.append(won.total())

    def _award_prize(self, game: Game, cents: int, winners: Winners) -> Counter[int]:
        """Award a prize, and return it by receipt.

        What a pay level takes off an equal share is not counted in the game's cost.
        """
        shares = self._shares(winners, by_face=self._rules.divide_by == "face")
        equal = self._equal_share(cents, len(shares))
        won: Counter[int] = Counter()
        for cards in shares:
            won[cards[0].receipt] += max(self._at_level(cents, len(shares), each) for each in cards)
        cost = cents + won.total() - equal * len(shares)
        self.prizes[game.code] += cost
        self._books[f"prizes:{game.code}"] += cost
        self._owe(won, cost)
        return won

    def _at_level(self, cents: int, shares: int, card: Shout) -> int:
        offer = self._offers[card.product]
        share = self._equal_share(Fraction(cents * offer.pay_level_bp, 100_00), shares)
        if 0 < share < offer.minimum_payout_cents:
            self._seen["minimum payouts"] += 1
            return offer.minimum_payout_cents
        if offer.pay_level_bp < 100_00:
            self._seen["wins at a lower level"] += 1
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
