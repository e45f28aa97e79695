"""Taking back a close that had no valid winner."""

from hall import clock
from hall.errors import Refusal
from ledger import accounts
from ledger.services import Move, post, reverse
from progressives.models import PotMove
from progressives.selectors.stakes import handed_on
from progressives.services import play as pots
from sessions.selectors.sessions import booking_for
from verification.models import Closing, Prize
from verification.selectors.table import Table


def undo_closing(table: Table, closing: Closing, reason: str) -> None:
    """An unpaid prize is cancelled, a paid one is the hall's loss, and each pot is put back."""
    closing.undone_at, closing.undo_reason = clock.now(), reason
    closing.save()
    _restore_pots(table, closing, reason)
    booking = booking_for(table.session)
    reverse(kind="reconstruction", ref=f"closing:{closing.id}", booking=booking)
    paid = closing.prizes.filter(status=Prize.Status.PAID)
    lost = sum(prize.amount_cents for prize in paid)
    post(
        kind="reconstruction",
        ref=f"reconstruction:{closing.id}",
        booking=booking,
        moves=[Move(debit=accounts.ERRORS, credit=accounts.PRIZES_OWED, cents=lost)],
    )
    closing.prizes.filter(status=Prize.Status.OWED).update(status=Prize.Status.CANCELLED)


def _restore_pots(table: Table, closing: Closing, reason: str) -> None:
    plays = {play.id: play for play in table.plays.values()}
    for move in closing.pot_moves.filter(undone_by=None).order_by("-id"):
        play = plays[move.play_id or 0]
        heir = _other_close_for(table, play.plan.code) if move.kind != PotMove.Kind.WON else None
        if heir:
            # Another closed part has completed this lucky-number pot, so its share stays in.
            move.closings.set([heir])
        else:
            pots.undo(play, move, reason)


def _other_close_for(table: Table, pot: str) -> Closing | None:
    standing = Closing.objects.filter(part__game__session=table.session, undone_at=None)
    closings = standing.select_related("part__game")
    return next((each for each in closings if pot in each.part.game.lucky_pots), None)


def require_pots_at_hand(table: Table, closing: Closing) -> None:
    """Reopening an abandoned game brings back its unfinished parts too."""
    codes = [part.pot for part in (closing.part, *table.open_parts) if part.pot]
    for play in (*(table.plays[code] for code in codes), *table.lucky_pots):
        if handed_on(play):
            raise Refusal(
                "too_late_to_reconstruct",
                f"A later session has played for the {play.plan.name}. Open a dispute instead.",
            )
