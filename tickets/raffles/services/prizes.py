"""These commands put a raffle's prize on a slip, play its card, and take either back."""

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from hall.staff.models import Staff
from ledger import accounts
from ledger.services import Move, post
from progressives.models import PotMove
from progressives.selectors.pots import get_pot
from progressives.services import ticket_moves
from sessions.selectors.sessions import booking_for
from tickets.raffles.models import RaffleRound
from tickets.raffles.rules.cards import DECK, THE_ACE
from tickets.raffles.selectors.raffles import deck_in_use, left_in_deck
from tickets.raffles.selectors.rounds import pot_cents
from tickets.raffles.services.drawing import PRIZE, THE_POT, round_at, slip_words, witness_of
from verification.prizes.models.prizes import Prize
from verification.prizes.rules.shares import holds_on
from verification.prizes.services.payouts import require_owed
from verification.prizes.services.side_prizes import award_side_prize

Status, Kind = RaffleRound.Status, PotMove.Kind


@command("raffle.awarded", urgent=True)
def award(
    *, actor: Staff, approver: Staff | None, session_id: int, code: str, card: str | None = None
) -> RaffleRound:
    """Give the prize to the ticket that was drawn last. In Catch the Ace, it also picks a card."""
    held = round_at(session_id, code, Status.DRAWN)
    if bool(card) != held.plan.playing.has_deck:
        raise BadInput.at("card", f"{held} has no cards." if card else "Choose the card picked.")
    pot_won = (pot_cents(held) or 0) if card == THE_ACE else 0
    held.prize = _slip(held, PRIZE, held.prize_cents, pot_won_cents=pot_won)
    _book_prize(held, held.prize_cents)
    if card and held.plan.pot:
        held.deck = deck_in_use(held.raffle)
        _require_in_deck(held, card)
        witness_of(f"The {DECK[card].lower()}", actor, approver)
        share, booking = held.rates.pot_share_from(held.sales_cents), booking_for(held.session)
        held.pot_share = ticket_moves.add_step(
            get_pot(held.plan.pot), share, booking, f"Sold in {held.session}.", Kind.ACE_SHARE
        )
        _play(held, card)
    held.status = Status.AWARDED
    held.save()
    note(amount_cents=held.prize_cents, prize=_slip_numbers(held))
    return held


def _slip_numbers(held: RaffleRound) -> list[int]:
    return [prize.number for prize in (held.prize, held.pot_prize) if prize]


def _slip(held: RaffleRound, what: str, cents: int, *, pot_won_cents: int) -> Prize | None:
    """Make one of the winner's slips. Each is held on all that the winner takes."""
    if not cents:
        return None
    session = held.session
    holds = holds_on(
        session.jurisdiction,
        session.rules,
        total_cents=held.prize_cents + pot_won_cents,
        largest_purse_cents=max(held.prize_cents, pot_won_cents),
        shares_a_pot=bool(pot_won_cents),
        ticket_unsigned=False,
    )
    what = slip_words(what, held.draws.latest("id").ticket)
    return award_side_prize(session, game=held.plan.name, what=what, cents=cents, holds=holds)


def _book_prize(held: RaffleRound, cents: int) -> None:
    cost = accounts.raffle_prizes(held.plan.code)
    move = Move(debit=cost, credit=accounts.PRIZES_OWED, cents=cents)
    booking = booking_for(held.session)
    post(kind="raffle_prize", ref=f"raffle:{held.id}", booking=booking, moves=[move])


def _require_in_deck(held: RaffleRound, card: str) -> None:
    assert held.deck
    if card not in left_in_deck(held.raffle, held.deck):
        message = f"The {DECK[card].lower()} has been taken out of the deck already."
        raise Refusal("card_gone", message, fields={"card": message})


def _play(held: RaffleRound, card: str) -> None:
    held.card = card
    note(card=card)
    if card == THE_ACE and held.plan.pot:
        pot, reason = get_pot(held.plan.pot), f"The ace was caught in {held.session}."
        held.pot_win = ticket_moves.win(pot, booking_for(held.session), reason, Kind.ACE_WON)
        cents = held.pot_win.paid_cents
        held.pot_prize = _slip(held, THE_POT, cents, pot_won_cents=cents)


def _cancel(prize: Prize | None) -> None:
    if prize:
        require_owed(prize.number)
        prize.status, prize.cancelled_at = Prize.Status.CANCELLED, clock.now()
        prize.save(update_fields=["status", "cancelled_at"])


def _take_back(held: RaffleRound, move: PotMove | None, reason: str) -> None:
    if move:
        ticket_moves.take_back(move, booking_for(held.session), reason)


def _unplay(held: RaffleRound) -> None:
    _cancel(held.pot_prize)
    _take_back(held, held.pot_win, "The ace had not been caught.")
    held.card, held.pot_win, held.pot_prize = "", None, None


def _require_last_card(held: RaffleRound) -> None:
    """Refuse to change whether the ace was caught, once a later draw has relied on that."""
    later = held.raffle.rounds.filter(pot_share__gt=held.pot_share_id or 0).first()
    if held.pot_share_id and later:
        raise Refusal("pot_moved_on", f"Another card has been picked since, in {later.session}.")


@command("raffle.card_corrected", urgent=True)
def correct_card(
    *, actor: Staff, approver: Staff | None, session_id: int, code: str, card: str, reason: str
) -> RaffleRound:
    """Put right a card that was entered wrongly. The week's own prize stands."""
    held = round_at(session_id, code, Status.AWARDED)
    if not held.card:
        raise BadInput.at("card", f"{held} has no cards.")
    _require_in_deck(held, card)
    if THE_ACE in (card, held.card):
        _require_last_card(held)
    note(was_card=held.card)
    _unplay(held)
    witness_of(f"Changing the card to the {DECK[card].lower()}", actor, approver)
    _play(held, card)
    held.save()
    note(prize=_slip_numbers(held))
    return held


@command("raffle.taken_back", urgent=True)
def take_back_award(
    *, actor: Staff, approver: Staff | None, session_id: int, code: str, reason: str
) -> RaffleRound:
    """Cancel a winner's unpaid slips, so that the raffle can be awarded or drawn again."""
    held = round_at(session_id, code, Status.AWARDED)
    _require_last_card(held)
    note(prize=_slip_numbers(held))
    _cancel(held.prize)
    _book_prize(held, -held.prize_cents)
    _unplay(held)
    _take_back(held, held.pot_share, "The raffle's prize was taken back.")
    witness_of(f"Taking back the prize of {held}", actor, approver)
    held.status, held.prize, held.pot_share, held.deck = Status.DRAWN, None, None, None
    held.save()
    return held
