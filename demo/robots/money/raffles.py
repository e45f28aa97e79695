"""These robots sell raffle tickets at the till and on the floor, and hold the draws."""

from demo.robots.cast import Cast
from sessions.models import BingoSession
from tickets.raffles.models import RaffleRound
from tickets.raffles.selectors.raffles import deck_in_use, left_in_deck
from tickets.raffles.selectors.rounds import rounds_of
from tickets.raffles.services.drawing import cancel_round, close_sales, record_draw
from tickets.raffles.services.prizes import award
from tickets.raffles.services.selling import sell_tickets, void_tickets
from tickets.raffles.shapes import NewDraw, NewRaffleSale, RaffleVoid

PLAYERS_A_BUYER = 4
FEWEST_BUYERS = 4
CARD_CHANCE = 0.15
VOID_CHANCE = 0.05
REDRAW_CHANCE = 0.15

Status = RaffleRound.Status


class RaffleSellers:
    def __init__(self, cast: Cast, players: int) -> None:
        self.cast, self._told = cast, cast.witness.money
        self._buyers = max(players // PLAYERS_A_BUYER, FEWEST_BUYERS)

    def sell(self, session: BingoSession) -> None:
        sellers = (self.cast.cashier, self.cast.runner)
        for held in rounds_of(session):
            begun = held.id and held.sales.filter(drawer__staff__in=sellers).exists()
            for place in range(self._buyers if held.is_selling and not begun else 0):
                self._sell_one(held, place)

    def _sell_one(self, held: RaffleRound, place: int) -> None:
        session_id, plan = held.session_id, held.plan
        dice = self.cast.dice("raffle", session_id, plan.code, place)
        seller = dice.choice((self.cast.cashier, self.cast.runner))
        bundle, quantity = dice.choice(plan.bundles), dice.choice((1, 1, 2))
        by_card = seller == self.cast.cashier and dice.random() < CARD_CHANCE
        asked = NewRaffleSale(
            bundle=bundle.tickets,
            quantity=quantity,
            total_cents=bundle.price_cents * quantity,
            card_reference=f"T{session_id}-{place}" if by_card else "",
        )
        sale = sell_tickets(actor=seller, session_id=session_id, code=plan.code, asked=asked)
        self._told.sold_raffle(seller, plan.code, asked.total_cents, by_card=by_card)
        if dice.random() < VOID_CHANCE:
            why = RaffleVoid(reason="The wrong bundle.")
            void_tickets(actor=seller, approver=None, ticket=sale.number, asked=why)
            self._told.sold_raffle(seller, plan.code, -asked.total_cents, by_card=by_card)

    def draw(self, session: BingoSession) -> None:
        """Take each raffle on from wherever it stands, to its winner's slip."""
        for held in session.raffle_rounds.exclude(status__in=(Status.AWARDED, Status.CANCELLED)):
            caller, witness, code = self.cast.caller, self.cast.chairperson, held.plan.code
            dice = self.cast.dice("draw", session.id, code)
            stubs = [
                number for sale in held.sales.filter(voided_at=None) for number in sale.numbers
            ]
            if not stubs:
                why = "No ticket was sold."
                cancel_round(
                    actor=caller, approver=witness, session_id=session.id, code=code, reason=why
                )
                continue
            if held.is_selling:
                close_sales(actor=caller, session_id=session.id, code=code)
            draws = 0 if held.status == Status.DRAWN else 1 + (dice.random() < REDRAW_CHANCE)
            for again, ticket in enumerate(dice.sample(stubs, min(draws, len(stubs)))):
                asked = NewDraw(ticket=ticket, reason="Nobody came forward." if again else "")
                record_draw(
                    actor=caller, approver=witness, session_id=session.id, code=code, asked=asked
                )
            card = None
            if held.plan.playing.has_deck:
                card = dice.choice(left_in_deck(held.raffle, deck_in_use(held.raffle)))
            award(actor=caller, approver=witness, session_id=session.id, code=code, card=card)
            self._told.drew_raffle(held, card)
