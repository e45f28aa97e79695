"""A pot changes in only one way: by a line on its control sheet, with its ledger transfers."""

from dataclasses import asdict
from typing import Any

from core import clock, commands
from ledger import accounts
from ledger.services import Booking, Move, post
from progressives.models import Pot, PotMove
from progressives.rules.money import Change


def move_pot(
    pot: Pot, kind: PotMove.Kind, change: Change, booking: Booking, **details: Any
) -> PotMove:
    to_seed = change.state.seed_cents - pot.seed_cents
    assert change.state.balance_cents + to_seed - pot.balance_cents == (
        change.added_cents + change.guarantee_cents - change.paid_cents
    )
    figures = asdict(change.state)
    move = PotMove.objects.create(
        pot=pot,
        kind=kind,
        at=clock.now(),
        business_date=booking.business_date,
        actor=commands.current().actor,
        added_cents=change.added_cents,
        guarantee_cents=change.guarantee_cents,
        paid_cents=change.paid_cents,
        **figures,
        **details,
    )
    held = accounts.pot(pot.code)
    source = accounts.OPENING if kind == PotMove.Kind.OPENING else accounts.pot_funding(pot.code)
    post(
        kind=f"pot_{kind}",
        ref=move.ref,
        booking=booking,
        moves=[
            Move(debit=source, credit=held, cents=change.added_cents),
            Move(debit=accounts.guarantees(pot.code), credit=held, cents=change.guarantee_cents),
            Move(debit=held, credit=accounts.PRIZES_OWED, cents=change.paid_cents),
            Move(debit=held, credit=accounts.seed(pot.code), cents=to_seed),
        ],
    )
    for name, value in figures.items():
        setattr(pot, name, value)
    pot.save(update_fields=list(figures))
    return move
