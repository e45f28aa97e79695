"""Break-opens and raffles feed pots and win them through these services, in their own commands."""

from dataclasses import replace

from core.errors import Refusal
from ledger import accounts
from ledger.services import Booking, Move, post
from progressives.models import Pot, PotMove
from progressives.rules import money
from progressives.rules.state import Occasion, PotState
from progressives.services.moves import move_pot
from progressives.services.pot_play import session_playing_for

Kind = PotMove.Kind
OF_A_RAFFLE = (Kind.ACE_SHARE, Kind.ACE_WON)
# Each game has a kind of transfer that passes a pot's cost on to it, and an account that bears it.
_BEARERS = {
    "break_opens": ("deal_pot", accounts.break_open_pots),
    "raffles": ("raffle_pot", accounts.raffle_pot_funding),
}


def _move(
    pot: Pot,
    kind: PotMove.Kind,
    change: money.Change,
    booking: Booking,
    reason: str,
    undoes: PotMove | None = None,
) -> PotMove:
    """Move the pot as any move does, and pass the cost on to the break-opens or the raffle.

    The pot's control sheet then reads as usual, and bingo's win bears none of it.
    """
    move = move_pot(pot, kind, change, booking, reason=reason, undoes=undoes)
    event, account = _BEARERS["raffles" if kind in OF_A_RAFFLE else "break_opens"]
    _pass_on(move, booking, event, account(pot.code))
    return move


def pass_on_adjustment(move: PotMove, booking: Booking) -> None:
    """Put the cost of adjusting a break-open or raffle pot under its own game's win."""
    if bearer := _BEARERS.get(move.pot.plan.growing.game):
        event, account = bearer
        _pass_on(move, booking, f"{event}_adjusted", account(move.pot.code))


def _pass_on(move: PotMove, booking: Booking, event: str, cost: str) -> None:
    pot = move.pot
    moves = [
        Move(debit=cost, credit=accounts.pot_funding(pot.code), cents=move.added_cents),
        Move(debit=cost, credit=accounts.guarantees(pot.code), cents=move.guarantee_cents),
    ]
    post(kind=event, ref=f"pot_move:{move.id}", booking=booking, moves=moves)


def add_step(
    pot: Pot, cents: int, booking: Booking, reason: str, kind: PotMove.Kind = Kind.DEAL_STEP
) -> PotMove:
    """Add a step. Past the pot's cap, it goes where any other money would."""
    return _move(pot, kind, money.fill(pot.plan, pot.state, cents), booking, reason)


def win(pot: Pot, booking: Booking, reason: str, kind: PotMove.Kind = Kind.DEAL_WON) -> PotMove:
    """Move the pot's prize to prizes owed, and start its next build."""
    stake = money.stake(pot.plan, pot.state, share_cents=0, on=Occasion(booking.business_date))
    change = money.win(pot.plan, pot.state, prize_cents=stake.prize_cents)
    return _move(pot, kind, change, booking, reason)


def _without(move: PotMove) -> PotState:
    """Return the pot's figures without one move. Any made since keep their money."""
    pot = move.pot
    before = pot.moves.filter(id__lt=move.id).latest("id")
    state = replace(
        pot.state,
        balance_cents=pot.balance_cents + before.balance_cents - move.balance_cents,
        seed_cents=pot.seed_cents + before.seed_cents - move.seed_cents,
    )
    return money.without_cap_history(pot.plan, state)


def can_take_back(move: PotMove) -> bool:
    """Tell whether the pot has been neither won nor lowered since, and is not being played for."""
    state = _without(move)
    won_since = move.pot.moves.filter(id__gt=move.id, paid_cents__gt=0, undone_by=None).exists()
    lowered = min(state.balance_cents, state.seed_cents) < 0
    return not (won_since or lowered or session_playing_for(move.pot))


def take_back(move: PotMove, booking: Booking, reason: str) -> PotMove:
    if not can_take_back(move):
        raise Refusal("pot_moved_on", f"The {move.pot.name} has been paid out or lowered since.")
    change = money.Change(
        _without(move), -move.added_cents, -move.guarantee_cents, -move.paid_cents
    )
    # The ledger names a transfer after its move's kind, so this nets off what it takes back.
    return _move(move.pot, Kind(move.kind), change, booking, reason, undoes=move)
