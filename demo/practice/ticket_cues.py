"""This module words the cues of somebody who is learning to sell break-opens or raffle tickets."""

from core.money import dollars
from demo.robots.cast import Cast
from demo.robots.money.deals import nights_trade
from demo.shapes import PracticeCue
from hall.staff.credentials import PRACTICE_PIN
from hall.staff.models import Staff
from sessions.models import BingoSession
from tickets.breakopens.models import Deal
from tickets.breakopens.selectors.deals import turns_out
from tickets.breakopens.selectors.events import deciding_game, events_due
from tickets.raffles.models import RaffleRound
from tickets.raffles.rules.cards import DECK
from tickets.raffles.selectors.raffles import deck_in_use, left_in_deck
from tickets.raffles.selectors.rounds import rounds_of

Status = RaffleRound.Status
WITNESS = f"The chairperson's PIN is {PRACTICE_PIN}."


def at_break_opens(cast: Cast, learner: Staff) -> PracticeCue:
    if turn := turns_out().filter(drawer__staff=learner).first():
        if turn.deal.plan.deciding.needs_game and not deciding_game(turn.deal):
            return PracticeCue(heading=f"{turn.deal} needs a game", note="Choose one to come.")
        trade = nights_trade(turn, cast.dice("deal", turn.id))
        items = [f"{trade.unsold:,} tickets left", f"{dollars(trade.winners_cents)} of winners"]
        return PracticeCue(heading=f"You count {turn.deal}", items=items, note="Return it.")
    for deal in events_due():
        if deal.status != Deal.Status.OUT:
            game = deciding_game(deal)
            balls = ", ".join(map(str, game.record.calls[:3])) if game else ""
            said = f"Balls {balls}" if game else f"No. {100 + deal.id} is under the seal"
            return PracticeCue(heading=f"{deal} has a winner", items=[said])
    if stocked := Deal.objects.filter(status=Deal.Status.IN_STOCK).first():
        return PracticeCue(heading="Take a deal", items=[f"Serial {stocked.serial}"])
    return PracticeCue(heading="The store has no deal", note="A manager can receive some.")


def at_raffles(cast: Cast, session: BingoSession) -> PracticeCue:
    rounds = rounds_of(session)
    for held in (each for each in rounds if each.status in (Status.CLOSED, Status.DRAWN)):
        dice = cast.dice("drum", held.id)
        if held.status == Status.CLOSED and (sale := held.sales.filter(voided_at=None).last()):
            said = [f"Ticket {dice.choice(sale.numbers)}"]
            return PracticeCue(heading=f"For {held}, the drum gives", items=said, note=WITNESS)
        if held.status == Status.DRAWN:
            cards = left_in_deck(held.raffle, deck_in_use(held.raffle))
            said = [DECK[dice.choice(cards)]] if held.plan.playing.has_deck else []
            return PracticeCue(heading=f"The winner of {held} is here", items=said, note=WITNESS)
    if selling := [each for each in rounds if each.is_selling]:
        dice = cast.dice("raffle buyer", session.id, sum(each.tickets for each in selling))
        held = dice.choice(selling)
        said = [str(held), dice.choice(held.plan.bundles).words]
        return PracticeCue(heading="Next buyer", items=said, note="Or close the sales, and draw.")
    return PracticeCue(heading="No raffle is on sale")
