"""This robot sells break-open deals on the floor, and now and then miscounts one."""

from collections.abc import Sequence
from random import Random

from django.db.models import Max

from demo.robots.cast import Cast
from games.models import Game
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from tickets.breakopens.models import Deal, DealCount
from tickets.breakopens.rules.plan import TicketPlan
from tickets.breakopens.selectors.deals import counts, figures_of, turns_out
from tickets.breakopens.selectors.events import deciding_game, events_due, is_due, pots_to_win
from tickets.breakopens.selectors.types import ticket_plans
from tickets.breakopens.services.prizes import choose_game, decide_event, record_winner
from tickets.breakopens.services.selling import correct_count, return_deal, take_deal
from tickets.breakopens.services.stock import count_in_store, receive_deals
from tickets.breakopens.shapes import (
    CountCorrection,
    DealReturn,
    DealStoreCount,
    DealWinner,
    EventDecision,
)

DEALS_A_DELIVERY = 3
NIGHTS_A_DEAL = (2, 5)
LARGE_WINNER_CENTS = 250_00
LARGE_WINNER_CHANCE = 0.3
JACKPOT_CHANCE = 0.25
MISCOUNT_CHANCE = 0.15
MISSING_CHANCE = 0.08
MOST_TICKETS_OUT = 20
BALLS_ON_A_TICKET = 3


def nights_trade(turn: DealCount, dice: Random) -> DealReturn:
    """Make up what is left of a deal at the end of a turn, and the winners that were paid.

    An event deal sells out in a night, unless the game that it is played on was never begun.
    """
    deal, plan, had = turn.deal, turn.deal.plan, turn.tickets_before
    game = deciding_game(deal)
    if plan.deciding.needs_game and not (game and game.drawn):
        return DealReturn(unsold=had, winners_cents=0)
    usual = dice.randint(*(plan.ticket_count // nights for nights in reversed(NIGHTS_A_DEAL)))
    sold = had if plan.deciding.has_prize else min(usual, had)
    unpaid = plan.prizes_cents - figures_of(deal.entries.all()).instants_cents
    luck = dice.uniform(0.6, 1.5) if sold < had else 1
    winners = min(round(unpaid * sold / had * luck / 1_00) * 1_00, unpaid)
    return DealReturn(unsold=had - sold, winners_cents=winners)


class DealSeller:
    def __init__(self, cast: Cast) -> None:
        self.cast, self.actor, self._told = cast, cast.runner, cast.witness.money

    def take_out(self, session: BingoSession) -> None:
        """Take one deal of each type, once a session."""
        if counts().filter(drawer__session=session, drawer__staff=self.actor).exists():
            return
        last_game = session.games.filter(status=Game.Status.WAITING, precall_balls=0).last()
        for plan in ticket_plans():
            if plan.retired or (plan.deciding.needs_game and last_game is None):
                continue
            deal = self._next_of(plan)
            self._recount(deal, session)
            take_deal(actor=self.actor, deal_id=deal.id, session_id=session.id)
            if plan.deciding.needs_game and last_game:
                choose_game(actor=self.actor, deal_id=deal.id, game_id=last_game.id)

    def stock_the_store(self) -> None:
        """See that a person who sells the deals has a new one to take."""
        if not Deal.objects.filter(status=Deal.Status.IN_STOCK).exists():
            for plan in ticket_plans():
                if not plan.retired:
                    self._receive(plan)

    def _receive(self, plan: TicketPlan) -> Sequence[Deal]:
        first = (Deal.objects.aggregate(last=Max("id"))["last"] or 0) + 1
        serials = [f"P{first + place:06}" for place in range(DEALS_A_DELIVERY)]
        return receive_deals(actor=self.cast.manager, ticket_type=plan.code, serials=serials)

    def _next_of(self, plan: TicketPlan) -> Deal:
        """Return the oldest deal in the store. One more is always left there for a person."""
        theirs = Deal.objects.filter(ticket_type__code=plan.code)
        in_store = theirs.filter(status__in=(Deal.Status.IN_STOCK, Deal.Status.OPEN))
        ready = [deal for deal in in_store.filter(decided_at=None) if not is_due(deal)]
        if len(ready) < 2:
            ready += self._receive(plan)
        return ready[0]

    def _recount(self, deal: Deal, session: BingoSession) -> None:
        """Now and then, find that a deal holds fewer tickets than its last seller counted."""
        last = counts().filter(deal=deal, drawer__staff=self.actor).last()
        if not (last and last.drawer and last.drawer.closed_at and last == deal.counts.last()):
            return
        dice = self.cast.dice("recount", deal.id, session.id)
        roll, fewer = dice.random(), dice.randint(1, MOST_TICKETS_OUT)
        if fewer >= deal.tickets_left:
            return
        left, manager = deal.tickets_left - fewer, self.cast.manager
        if roll < MISCOUNT_CHANCE:
            right = CountCorrection(
                unsold=left, winners_cents=last.winners_cents, reason="A bundle was miscounted."
            )
            correct_count(actor=manager, approver=None, count_id=last.id, right=right)
            self._told.recounted_deal(
                business_date_now(), self.actor, deal, last.drawer.session_id, more_sold=fewer
            )
        elif roll < MISCOUNT_CHANCE + MISSING_CHANCE:
            found = DealStoreCount(tickets=left, reason="A spot check.")
            witness = self.cast.chairperson
            count_in_store(actor=manager, approver=witness, deal_id=deal.id, counted=found)
            self._told.found_missing(deal, fewer)

    def bring_back(self, session: BingoSession, *, robots_only: bool) -> None:
        """Return the deals that are out. The manager returns any that a person has left."""
        turns = turns_out().filter(drawer__session=session)
        for turn in turns.filter(drawer__staff=self.actor) if robots_only else turns:
            self._return(turn, session)

    def _return(self, turn: DealCount, session: BingoSession) -> None:
        assert turn.drawer
        deal, seller, dice = turn.deal, turn.drawer.staff, self.cast.dice("deal", turn.id)
        by = seller if seller == self.actor else self.cast.manager
        trade = nights_trade(turn, dice)
        paid = trade.winners_cents
        if paid > LARGE_WINNER_CENTS and dice.random() < LARGE_WINNER_CHANCE:
            winner = DealWinner(session_id=session.id, amount_cents=LARGE_WINNER_CENTS)
            record_winner(actor=by, deal_id=deal.id, winner=winner)
            self._told.sent_winner_to_desk(deal, LARGE_WINNER_CENTS)
            paid -= LARGE_WINNER_CENTS
        counted = DealReturn(unsold=trade.unsold, winners_cents=paid)
        return_deal(actor=by, deal_id=deal.id, counted=counted)
        self._told.returned_deal(
            seller, deal, had=turn.tickets_before, left=trade.unsold, paid=paid
        )

    def decide_events(self, session: BingoSession) -> None:
        for deal in events_due():
            dice, game = self.cast.dice("event", deal.id), deciding_game(deal)
            if deal.status == Deal.Status.OUT or (deal.plan.deciding.needs_game and not game):
                continue
            jackpots = pots_to_win(deal) if dice.random() < JACKPOT_CHANCE else []
            decision = EventDecision(
                session_id=session.id,
                winning_ticket="" if game else str(dice.randint(101, 999)),
                balls=tuple(game.record.calls[-BALLS_ON_A_TICKET:]) if game else (),
                pots=tuple(pot.code for pot in jackpots),
            )
            decide_event(actor=self.cast.manager, deal_id=deal.id, decision=decision)
            self._told.decided_event(deal, {pot.code: pot.plan.start_cents for pot in jackpots})
