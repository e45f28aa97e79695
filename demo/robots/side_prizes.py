"""The robot caller enters the side prizes that wait for a count of hands, a draw or a pick."""

from demo.robots.cast import Cast
from demo.robots.crowd import first_receipt
from floor.calling.services.door_prizes import receipts_of_players
from floor.calling.services.side_prizes import give_side_prize
from sessions.models import BingoSession
from verification.claims.models import Claim
from verification.side_prizes.selectors import Earned, SidePrizes
from verification.side_prizes.shapes import SidePrizeEntry

NEIGHBOURS = (0, 1, 2, 2, 2)
WITNESS = "A robot player"


def give_side_prizes(cast: Cast, session: BingoSession) -> None:
    for earned in SidePrizes(session).waiting:
        if earned.plan.needs != "draw" or receipts_of_players(session):
            _give(cast, session, earned)


def entry_for(cast: Cast, earned: Earned) -> SidePrizeEntry:
    """Return what the room has to tell the caller about a side prize."""
    dice, plan = cast.dice("side prize", earned.key), earned.plan
    if plan.needs == "neighbours":
        return SidePrizeEntry(key=earned.key, neighbours=dice.choice(NEIGHBOURS))
    if plan.needs == "pick":
        cents = dice.choice(plan.amounts)
        return SidePrizeEntry(key=earned.key, amount_cents=cents, witness=WITNESS)
    return SidePrizeEntry(key=earned.key)


def _give(cast: Cast, session: BingoSession, earned: Earned) -> None:
    dice, plan, win = cast.dice("side prize", earned.key), earned.plan, earned.due.win
    entry = entry_for(cast, earned)
    award = give_side_prize(actor=cast.caller, session_id=session.id, entry=entry, pick=dice.choice)
    cast.witness.gave_side_prize(
        earned.game,
        plan.kind,
        part=win.part_id if win else None,
        receipt=award.receipt or _receipt_of(earned.due.player),
        choice=entry.neighbours or entry.amount_cents or 0,
    )


def _receipt_of(player: int | None) -> int:
    """Return a winner's first receipt, or 0 if a person took the bingo without one."""
    claim = Claim.objects.get(id=player or 0)
    return first_receipt(claim.dealt.line.sale) if claim.dealt else min(claim.receipts, default=0)
