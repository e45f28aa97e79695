"""This part of the tally books goods, deals, raffles and vouchers."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from fractions import Fraction

from demo.robots.money.witness import MoneyWitness
from demo.simulation.arithmetic import nearest, percentage
from demo.simulation.books import Books
from demo.simulation.money.diary import Diary
from hall.staff.models import Staff
from sessions.models import BingoSession, Offer
from tickets.breakopens.models import Deal
from tickets.raffles.models import RaffleRound

THE_ACE = "AS"


def _tax_rate(offer: Offer, day: date) -> int:
    begun = [(each["starts_on"], each["rate_bp"]) for each in offer.tax_changes]
    return int(max(each for each in [("", offer.tax_bp), *begun] if each[0] <= str(day))[1])


class MoneyTally(MoneyWitness):
    def __init__(self, tally: Books) -> None:
        self._tally, self._books, self._seen = tally, tally.books, tally.seen
        self.diary = Diary(tally.books)
        # Each deal's figures, under the keys that its report gives them.
        self.deals: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.tax_taken_cents = 0
        self.ticket_pots: dict[str, str] = {}  # The game that feeds each pot that is not bingo's.
        self.deposits: Counter[date] = Counter()

    def opened(self, session: BingoSession) -> None:
        self.diary.turn_to(session.business_date, session.id)
        self._day = session.business_date
        self._goods = {offer.code: offer for offer in session.offers.filter(kind="goods")}
        self._receipts: dict[int, tuple[Mapping[str, int], bool]] = {}
        self._raffle_sales: Counter[str] = Counter()

    def sold_goods(
        self, seller: Staff, receipt: int, items: Mapping[str, int], *, by_card: bool
    ) -> None:
        self._receipts[receipt] = items, by_card
        self._ring_up(seller, items, by_card, 1)
        self._seen["sales of goods"] += 1

    def took_goods_back(self, payer: Staff, receipt: int) -> None:
        self._ring_up(payer, *self._receipts.pop(receipt), -1)
        self._seen["goods taken back"] += 1

    def _ring_up(self, seller: Staff, items: Mapping[str, int], by_card: bool, sign: int) -> None:
        """Book a receipt. Its tax is rounded once, and the buyer pays only what is added."""
        exact, tax, due = Fraction(), 0, 0
        for code in sorted(items, key=lambda each: self._goods[each].tax_included):
            offer = self._goods[code]
            cents, rate = offer.price_cents * items[code], _tax_rate(offer, self._day)
            exact += Fraction(cents * rate, 100_00 + rate * offer.tax_included)
            own = nearest(exact) - tax
            before_tax = cents - own * offer.tax_included
            tax, due = tax + own, due + before_tax + own
            self._books[f"goods:{code}"] += sign * before_tax
        self._books["tax_owed"] += sign * tax
        self.tax_taken_cents += sign * tax
        if by_card:
            self._books["card"] += sign * due
        else:
            cash = nearest(due, 5)
            self._tally.take(seller, cash=sign * cash, rounding=sign * (cash - due))

    def _sell(self, deal: Deal, tickets: int) -> int:
        cents = tickets * deal.plan.price_cents
        self._books[f"break_open_sales:{deal.plan.code}"] += cents
        self.deals[str(deal)].update(sold=tickets, sales_cents=cents, win_cents=cents)
        return cents

    def _cost(self, deal: Deal, key: str, account: str, cents: int) -> None:
        self._books[account] += cents
        self.deals[str(deal)].update({key: cents, "win_cents": -cents})

    def _prize(self, deal: Deal, key: str, cents: int) -> None:
        self._cost(deal, key, f"break_open_prizes:{deal.plan.code}", cents)

    def _slip(self, cents: int) -> None:
        self._books["prizes_owed"] += cents
        self._tally.slips.append(cents)

    def _fill(self, code: str, game: str, cents: int) -> None:
        self.ticket_pots[code] = game
        self._tally.pots[code].balance_cents += cents
        self._books[f"pot:{code}"] += cents

    def _empty(self, code: str, game: str) -> int:
        cents = self._tally.pots[code].balance_cents
        self._fill(code, game, -cents)
        self._tally.tonight.board.pots_won[code] += cents
        return cents

    def _step(self, deal: Deal, pot: str, cents: int) -> None:
        self._fill(pot, "Break-opens", cents)
        self._cost(deal, "into_pots_cents", f"break_open_pots:{pot}", cents)

    def returned_deal(self, seller: Staff, deal: Deal, *, had: int, left: int, paid: int) -> None:
        self._tally.take(seller, cash=self._sell(deal, had - left) - paid)
        self._prize(deal, "winners_cents", paid)
        self._seen["turns with a deal"] += 1
        for step in deal.plan.steps if had and not left else ():
            self._step(deal, step.pot, step.step_cents)

    def sent_winner_to_desk(self, deal: Deal, cents: int) -> None:
        self._prize(deal, "winners_cents", cents)
        self._slip(cents)
        self._seen["break-open winners on slips"] += 1

    def decided_event(self, deal: Deal, jackpots: Mapping[str, int]) -> None:
        cents = deal.plan.event_prize_cents
        self._prize(deal, "event_prizes_cents", cents)
        for pot, start_cents in jackpots.items():
            cents += self._empty(pot, "Break-opens")
            self._step(deal, pot, start_cents)
            self._seen["break-open jackpots"] += 1
        self._slip(cents)
        self._seen["event prizes"] += 1

    def recounted_deal(
        self, day: date, seller: Staff, deal: Deal, session_id: int, *, more_sold: int
    ) -> None:
        """Book the further sales. Their cash was never handed in, so the seller was short."""
        with self.diary.apart(day, session_id):
            self._books[f"over_short:{seller.id}"] += self._sell(deal, more_sold)
        self._seen["deals miscounted"] += 1

    def found_missing(self, deal: Deal, tickets: int) -> None:
        self.deals[str(deal)]["missing"] += tickets
        self._seen["deals with tickets missing"] += 1

    def sold_raffle(self, seller: Staff, code: str, cents: int, *, by_card: bool) -> None:
        self._raffle_sales[code] += cents
        self._books[f"raffle_sales:{code}"] += cents
        self._tally.take(seller, cash=0 if by_card else cents, card=cents if by_card else 0)
        self._seen["raffle sales" if cents > 0 else "raffle voids"] += 1

    def drew_raffle(self, held: RaffleRound, card: str | None) -> None:
        plan, sales = held.plan, self._raffle_sales[held.plan.code]
        begun = [each for each in plan.rate_changes if each.starts_on <= self._day]
        rates = max(begun, key=lambda each: each.starts_on) if begun else plan
        prize = percentage(sales, rates.prize_bp)
        self._books[f"raffle_prizes:{plan.code}"] += prize
        self._slip(prize)
        self._seen["raffle draws"] += 1
        if plan.pot:
            share = percentage(sales, rates.pot_bp)
            self._books[f"raffle_pot_funding:{plan.pot}"] += share
            self._fill(plan.pot, "Raffles", share)
            if card == THE_ACE:
                self._slip(self._empty(plan.pot, "Raffles"))
                self._seen["aces caught"] += 1

    def paid_from_drawer(self, payer: Staff, account: str, cents: int) -> None:
        self._tally.take(payer, cash=-cents)
        self._books[account] += cents
        self._seen["vouchers"] += 1

    def paid_from_office(self, day: date, source: str, account: str, cents: int) -> None:
        is_a_cost = account.startswith(("expenses:", "running_costs:"))
        with self.diary.apart(day):
            self._books.update({source: -cents, account: cents if is_a_cost else -cents})
        self._seen["vouchers"] += 1

    def banked(self, day: date, cents: int) -> None:
        self.deposits[day] += max(cents, 0)

    def counted_safe(self, day: date, counter: Staff, cents: int) -> None:
        short = self._tally.opening_books["safe"] + self._books["safe"] - cents
        with self.diary.apart(day):
            self._books.update({"safe": -short, f"over_short:{counter.id}": short})
        self._seen["counts of the safe"] += 1

    def signed(self, day: date, owed: Mapping[str, int]) -> None:
        """Book the debts as they were shown. The tally's own statement is compared with them."""
        with self.diary.apart(day):
            self._books.update({**owed, "shared_out": -sum(owed.values())})
        self._seen["months signed"] += 1
