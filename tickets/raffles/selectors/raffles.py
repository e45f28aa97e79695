"""These selectors read the raffles that the hall has set up, and their decks."""

from core.errors import find
from sessions.selectors.schedule import business_date_now
from tickets.raffles.models import Raffle
from tickets.raffles.rules.cards import THE_ACE, cards_left
from tickets.raffles.rules.plan import RafflePlan
from tickets.raffles.shapes import RaffleState


def get_raffle(code: str) -> Raffle:
    return find(Raffle.objects.all(), "such raffle", code=code)


def raffle_plans() -> list[RafflePlan]:
    return [each.plan for each in Raffle.objects.all()]


def raffle_state(raffle: Raffle) -> RaffleState:
    terms = raffle.plan.words_on(business_date_now())
    return RaffleState(code=raffle.code, settings=raffle.plan, terms=terms, version=raffle.version)


def deck_in_use(raffle: Raffle) -> int:
    return raffle.rounds.filter(card=THE_ACE).count() + 1


def left_in_deck(raffle: Raffle, deck: int) -> list[str]:
    picked = raffle.rounds.filter(deck=deck).values_list("card", flat=True)
    return cards_left({*picked, *(raffle.plan.cards_gone if deck == 1 else ())})
