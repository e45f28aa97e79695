"""This module raises prizes and pots for sales reported after the prizes were announced."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from games.models import Part
from games.plans import sales_of
from ledger import accounts
from ledger.selectors import sales_before_refunds
from progressives.models import PotMove, PotPlay
from progressives.rules.consolation import jackpot_and_consolation
from progressives.selectors.stakes import plays_of
from progressives.services import pot_play
from sessions.models import BingoSession
from verification.claims.models import Closing
from verification.prizes.models.prizes import Purse
from verification.prizes.services.purses import divide, owe, place_holds


def make_whole(*, session: BingoSession, late_sales: Mapping[str, int]) -> None:
    """Give winners and pots what late sales add.

    Call this inside the command that posts the sales. `late_sales` is cents by product code.
    """
    plays = plays_of(session)

    def uncounted(products: Sequence[str], counted_cents: int, **since_the_lock: object) -> int:
        """Return how much of the late sales a locked prize has not already counted.

        A voided report stays in a locked prize, so the figures that replace it are not new.
        """
        late = sales_of(products, late_sales)
        sold = sales_before_refunds(session.id, **since_the_lock) if late else {}
        return min(late, sales_of(products, sold) - counted_cents)

    for play in plays.values():
        if play.status != PotPlay.Status.ESTIMATE:
            products = play.plan.products
            cents = uncounted(products, play.sales_cents, entry_number__gt=play.locked_entry)
            if cents > 0:
                join_closes(play, pot_play.add_late_sales(play, cents))
    locked = Part.objects.filter(game__session=session).exclude(prize_cents=None)
    for part in locked.select_related("game"):
        if part.follows_sales:
            cents = uncounted(part.game.products, part.sales_cents, at__gte=part.game.started_at)
            if cents > 0:
                _raise_prize(part, cents, plays.get(part.pot))
                reprice_second_bingo(part)


def reprice_second_bingo(part: Part) -> bool:
    """Bring a second bingo, and any winners of it, to its share. Return true if that changed."""
    was = part.second_bingo_cents
    part.price_second_bingo()
    if not (change := part.second_bingo_cents - was):
        return False
    part.save(update_fields=["second_bingo_cents"])
    change_winnings(part, Purse.Kind.SECOND, change)
    return True


def purses_won(part: Part) -> QuerySet[Purse]:
    """Return the part's purses that have winners, and that the hall does not pay as an error."""
    standing = Purse.objects.filter(closing__part=part, closing__undone_at=None)
    return standing.filter(at_halls_cost=False).exclude(winners=None)


def change_winnings(part: Part, kind: Purse.Kind, cents: int) -> bool:
    """Add to one of the part's own prizes, and book it. Return false if nobody has won it."""
    if purse := purses_won(part).filter(kind=kind).first():
        owe(purse.closing, "prize", {accounts.prizes(part.game.code): cents})
        top_up(purse, cents)
    return purse is not None


def top_up(purse: Purse, cents: int) -> None:
    purse.amount_cents += cents
    divide(purse, list(purse.winners.all()))
    place_holds(purse.closing.part)


def join_closes(play: PotPlay, moves: Sequence[PotMove]) -> None:
    """Attach each move to the close that it follows from, so that a new ruling undoes it too."""
    for move in moves:
        won = move.kind == PotMove.Kind.WON
        kind = PotMove.Kind.WON if won else PotMove.Kind.COMPLETED
        cause = play.moves.filter(kind=kind, undone_by=None).first()
        closing = Closing.objects.get(pot_moves=cause)
        closing.pot_moves.add(move)
        if won:
            purse = closing.purses.filter(play=play).exclude(winners=None).latest("id")
            top_up(purse, move.paid_cents)


def _raise_prize(part: Part, sales_cents: int, play: PotPlay | None) -> None:
    was = part.prize_cents or 0
    part.sales_cents += sales_cents
    if not part.prize_plan.follows_sales:
        part.save(update_fields=["sales_cents"])
        return
    part.prize_cents = part.prize_plan.worth(sales_cents=part.sales_cents, attendance=0)
    if play:
        jackpot_cents, capped = jackpot_and_consolation(
            play.plan,
            play.session.rules,
            jackpot_cents=play.prize_cents,
            consolation_cents=part.prize_cents,
        )
        part.prize_cents = max(capped, was)
        join_closes(play, pot_play.raise_prize(play, jackpot_cents))
    part.save()
    more = part.prize_cents - was
    if not more or change_winnings(part, Purse.Kind.PRIZE, more):
        return
    if play and play.plan.after.seeds_next_pot:
        for jackpot in purses_won(part).filter(play=play):
            jackpot.closing.pot_moves.add(pot_play.add_unplayed(play, more))
