"""This selector words a session's raffles for the monitors."""

from django.db.models import QuerySet

from core.prepared import prepared
from core.words import counted
from sessions.models import BingoSession
from tickets.raffles.models import RaffleRound
from tickets.raffles.rules.cards import DECK
from tickets.raffles.selectors.rounds import deck_left, pot_cents, rounds, rounds_of, status_of
from tickets.raffles.shapes import LiveRaffle

Status = RaffleRound.Status
TERMS: dict[str, str] = {
    Status.SELLING: "{prices}",
    Status.CLOSED: "Sales are closed",
    Status.DRAWN: "Who has ticket {ticket}?",
    Status.AWARDED: "Won by ticket {ticket}",
    Status.CANCELLED: "Cancelled: ask for a refund",
}


def live_raffles(session: BingoSession) -> list[LiveRaffle]:
    return [_live(each) for each in rounds_of(session) if each.is_selling or each.tickets]


@prepared
def _drawn() -> QuerySet[RaffleRound]:
    return rounds().filter(status__in=(Status.DRAWN, Status.AWARDED), session__closed_at=None)


def draws_off_stage(on_stage: BingoSession | None) -> list[LiveRaffle]:
    """Return the draws of other unclosed sessions. A raffle is often drawn after play has ended."""
    return [_live(each) for each in _drawn() if each.session != on_stage]


def _live(held: RaffleRound) -> LiveRaffle:
    status, left = status_of(held), deck_left(held)
    draw = held.draws.last() if status in (Status.DRAWN, Status.AWARDED) else None
    ticket = draw.ticket if draw else None
    cards = "" if left is None else f"{counted(len(left), 'card')} left"
    if held.card:
        cards = "The ace is caught!" if held.pot_win else f"{DECK[held.card]}: {cards}"
    return LiveRaffle.model_validate(
        {
            "name": held.plan.name,
            "status": str(status),
            "prize_cents": 0 if status == Status.CANCELLED else held.prize_cents,
            "terms": TERMS[status].format(prices=held.plan.prices, ticket=ticket),
            "ticket": ticket,
            "changed_at": held.prize.at if held.prize else draw and draw.at,
            "pot": held.plan.pot,
            "pot_cents": pot_cents(held),
            "pot_terms": cards,
        }
    )
