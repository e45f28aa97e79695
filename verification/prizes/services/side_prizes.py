"""Prizes from outside the program are made here. They are numbered, held and paid as any other."""

from collections.abc import Sequence

from core import clock
from sessions.models import BingoSession
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.selectors.prizes import next_prize_number
from verification.prizes.services.payouts import credit_prize


def award_side_prize(
    session: BingoSession,
    *,
    game: str,
    what: str,
    cents: int,
    holds: Sequence[str],
    goods: bool = False,
    account_id: int | None = None,
) -> Prize:
    """Make the slip for a side game's prize. The game has already booked it to prizes owed."""
    prize = Prize.objects.create(
        number=next_prize_number(),
        session=session,
        side_game=game,
        side_prize=what,
        side_goods=goods,
        account_id=account_id,
        at=clock.now(),
        amount_cents=cents,
    )
    Hold.objects.bulk_create(Hold(prize=prize, kind=kind) for kind in holds)
    if account_id:
        credit_prize(prize, account_id)
    return prize
