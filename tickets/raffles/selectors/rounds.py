"""These selectors read a session's raffles: their tickets, their prizes and their draws."""

from collections.abc import Sequence
from itertools import zip_longest

from django.db.models import QuerySet

from core.errors import NotFound, Refusal
from core.prepared import prepared
from hall.backups import numbering
from hall.staff.roles import CALLER, CASHIER, MANAGER, PAYMASTER, RUNNER
from progressives.rules import money
from progressives.rules.state import Occasion
from progressives.selectors.pots import get_pot
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session
from tickets.raffles.models import Raffle, RaffleDraw, RaffleRound, RaffleSale
from tickets.raffles.selectors.raffles import deck_in_use, get_raffle, left_in_deck
from tickets.raffles.shapes import DrawState, RaffleSaleState, RoundState

SELLERS = (CASHIER, RUNNER, MANAGER)
DRAW_HOLDERS = (CALLER, PAYMASTER, MANAGER)
Status = RaffleRound.Status


def rounds() -> QuerySet[RaffleRound]:
    related = ("raffle", "session", "prize", "pot_prize", "pot_share", "pot_win")
    return RaffleRound.objects.select_related(*related)


@prepared
def _begun(session_id: int) -> QuerySet[RaffleRound]:
    return rounds().filter(session_id=session_id)


def rounds_of(session: BingoSession) -> list[RaffleRound]:
    """Return a round for each raffle that the session sells. One with no sale yet is unsaved."""
    raffles = list(Raffle.objects.all())
    begun = {each.raffle_id: each for each in _begun(session.id)} if raffles else {}
    return [
        begun.get(raffle.id)
        or RaffleRound(raffle=raffle, session=session, frozen_settings=raffle.settings)
        for raffle in raffles
        if raffle.id in begun
        or (
            session.is_open
            and raffle.plan.is_sold_in(session.session_type.code, session.business_date)
        )
    ]


def get_round(session_id: int, code: str) -> RaffleRound:
    session, raffle = get_session(session_id), get_raffle(code)
    for each in rounds_of(session):
        if each.raffle_id == raffle.id:
            return each
    raise Refusal("not_sold", f"{session} does not sell {raffle.plan.name}.")


def sale_holding(ticket: int) -> RaffleSale | None:
    sales = RaffleSale.objects.select_related("round__session", "drawer__staff")
    sale = sales.filter(number__gte=ticket).first()
    return sale if sale and sale.first_number <= ticket else None


def why_unknown(ticket: int) -> str:
    lost = numbering.why_skipped(numbering.RAFFLE_TICKETS, ticket)
    return lost or f"Ticket {ticket} was never sold. Check the number."


def get_raffle_sale(ticket: int) -> RaffleSale:
    if sale := sale_holding(ticket):
        return sale
    raise NotFound("not_found", why_unknown(ticket))


def sale_state(sale: RaffleSale) -> RaffleSaleState:
    return RaffleSaleState(
        first_number=sale.first_number,
        number=sale.number,
        words=str(sale),
        raffle=sale.round.plan.code,
        session_id=sale.round.session_id,
        at=sale.at,
        total_cents=sale.total_cents,
        card_reference=sale.card_reference,
        voided_at=sale.voided_at,
    )


def draw_states(draws: Sequence[RaffleDraw]) -> list[DrawState]:
    """Describe one round's draws. What became of each is told by the one after it."""
    return [
        DrawState(
            ticket=draw.ticket,
            at=draw.at,
            outcome=("mistyped" if after.mistyped else "redrawn") if after else "stands",
            reason=after.reason if after else "",
            drawn_by=draw.actor.name,
            witness=draw.witness.name,
        )
        for draw, after in zip_longest(draws, draws[1:])
    ]


def draws_of(held: RaffleRound) -> list[DrawState]:
    if held.status in RaffleRound.UNDRAWN:
        return []
    return draw_states(list(held.draws.select_related("actor", "witness")))


def pot_cents(held: RaffleRound) -> int | None:
    """Return what the ace wins in this round, with the round's own share."""
    if held.pot_win:
        return held.pot_win.paid_cents
    if not held.plan.pot:
        return None
    to_come = held.rates.pot_share_from(held.sales_cents) if held.is_unfinished else 0
    pot, on = get_pot(held.plan.pot), Occasion(held.session.business_date)
    return money.stake(pot.plan, pot.state, share_cents=to_come, on=on).prize_cents


def deck_left(held: RaffleRound) -> list[str] | None:
    if not held.plan.playing.has_deck:
        return None
    return left_in_deck(held.raffle, held.deck or deck_in_use(held.raffle))


def status_of(held: RaffleRound) -> str:
    """Return the round's status. Its sales close by themselves when the session ends."""
    return Status.CLOSED if held.status == Status.SELLING and not held.is_selling else held.status


def round_state(held: RaffleRound) -> RoundState:
    plan = held.plan
    return RoundState.model_validate(
        {
            "code": plan.code,
            "name": plan.name,
            "kind": plan.kind,
            "session_id": held.session_id,
            "terms": plan.words_on(held.session.business_date),
            "bundles": plan.bundles,
            "status": str(status_of(held)),
            "tickets": held.tickets,
            "sales_cents": held.sales_cents,
            "prize_cents": held.prize_cents,
            "pot_cents": pot_cents(held),
            "cards_left": deck_left(held),
            "card": held.card,
            "draws": draws_of(held),
            "slips": [prize.number for prize in (held.prize, held.pot_prize) if prize],
        }
    )


def round_states(session: BingoSession) -> list[RoundState]:
    return [round_state(each) for each in rounds_of(session)]
