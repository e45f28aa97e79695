"""This module builds a pot's control sheet: its moves, by session, with who was paid."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import groupby

from django.db.models import CharField, Max, Min, Q, Value
from django.db.models.functions import Cast, Coalesce, Concat, NullIf

from core.database.reading import consistent_read
from core.money import dollars
from hall.details.selectors.past_names import PastNames, past_staff_names
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balances_in, balances_of
from progressives.models import Pot, PotMove, PotPlay
from progressives.selectors import history
from progressives.selectors.pots import get_pot
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from verification.prizes.models.prizes import Prize, PrizeLine
from verification.prizes.selectors.as_signed import kept_facts
from verification.prizes.selectors.prizes import payment_of, standing_number
from verification.prizes.shapes.control_sheets import (
    LONGEST_SPAN,
    ControlSheet,
    DayAdvance,
    PotWinner,
    SheetLine,
    SheetMoney,
    SheetPeriod,
)

Kind = PotMove.Kind
ByMove = dict[str, Counter[str]]
USUAL_SPAN = timedelta(days=30)
BY_A_MANAGER: dict[str, str] = {
    Kind.OPENING: "Opening figures",
    Kind.ADJUSTED: "Adjustment",
    Kind.UNREFUNDED: "Unrefunded share",
    Kind.DEAL_STEP: "Step from a break-open deal",
    Kind.DEAL_WON: "Won on a break-open deal",
    Kind.ACE_SHARE: "Share of a raffle's sales",
    Kind.ACE_WON: "Won by the ace",
}


def _money(before: PotMove | None, moves: Sequence[PotMove], booked: ByMove) -> SheetMoney:
    """Total some moves.

    The changes come from the ledger, as in the Pot histories report, and the balances come from the
    pot's own moves.
    """
    change: Counter[str] = Counter()
    for ref in {move.ref for move in moves}:
        change.update(booked.get(ref))
    opening, seed = (before.balance_cents, before.seed_cents) if before else (0, 0)
    closing, seed_after = (
        (moves[-1].balance_cents, moves[-1].seed_cents) if moves else (opening, seed)
    )
    return SheetMoney(
        opening_cents=opening,
        entered_cents=change[history.ENTERED],
        added_cents=change[history.ADDED],
        guarantee_cents=change[history.GUARANTEE],
        paid_cents=-change[history.WON],
        to_seed_cents=seed_after - seed,
        closing_cents=closing,
        seed_cents=seed_after,
    )


def _winner(prize: Prize, cents: int) -> PotWinner:
    payment = payment_of(prize)
    cheque = standing_number(payment.cheques.all()) if payment else None
    return PotWinner.model_validate(
        {
            "prize_number": prize.number,
            "share_cents": cents,
            "status": prize.status,
            "method": payment.method if payment else None,
            "withheld_cents": payment.withheld_cents if payment else 0,
            "cheque_number": cheque,
            "cheque_cents": payment.paid_cents if payment and cheque else None,
        }
    )


def _winners_by_move(
    moves: Sequence[PotMove], until: datetime | None
) -> dict[int, list[PotWinner]]:
    """Return the winners to list under each move.

    Late sales can top up a win with a further move, so a session's winners are listed once, under
    its last win.
    """
    last_win = {move.play_id: move.id for move in moves if move.kind == Kind.WON}
    lines = PrizeLine.objects.filter(purse__play__in=list(last_win))
    # A win that was taken back has no winners, whatever became of its slips.
    stands = Q(purse__at_halls_cost=False) & ~Q(purse__winners=None)
    cancelled = Q(prize__status=Prize.Status.CANCELLED)
    if until:
        kept = kept_facts(BingoSession.objects.filter(pot_plays__in=list(last_win)), until)
        won_then = [purse for facts in kept.values() for purse in facts["purses_won"]]
        stands = (stands & ~Q(purse__closing__in=kept)) | Q(purse__in=won_then)
        cancelled &= ~Q(prize__cancelled_at__gt=until)
        lines = lines.exclude(at__gt=until)
    lines = lines.filter(stands).exclude(cancelled)
    shares: dict[int, Counter[Prize]] = defaultdict(Counter)
    for line in lines.select_related("prize", "purse").prefetch_related("prize__payments__cheques"):
        shares[last_win[line.purse.play_id]][line.prize] += line.amount_cents
    return {
        move: [_winner(prize, cents) for prize, cents in prizes.items() if cents]
        for move, prizes in shares.items()
    }


def _note(move: PotMove, people: PastNames) -> str:
    if move.kind == Kind.LATE_SALES and not move.reason:
        return f"Includes {dollars(move.added_cents)} from sales that were reported late."
    if move.kind not in BY_A_MANAGER:
        return f"Put back: {move.reason}" if move.kind == Kind.UNDONE else move.reason
    entered = f"Entered by {people.before(move.actor_id, move.at)}." if move.actor_id else ""
    approver = move.approver_id
    approved = f"Approved by {people.before(approver, move.at)}." if approver else ""
    reason = f"“{move.reason}”" if move.reason else ""
    return " ".join(filter(None, (reason, entered, approved)))


def _line(
    pot: Pot,
    before: PotMove | None,
    moves: list[PotMove],
    winners: list[PotWinner],
    booked: ByMove,
    people: PastNames,
) -> SheetLine:
    first, last = moves[0], moves[-1]
    play, entered = first.play, BY_A_MANAGER.get(first.kind)
    if entered:
        count = last.count if pot.plan.counting.is_stored else None
        title = f"{entered}: {play.session}" if play else entered if before else "New pot"
    else:
        count = play.count if play and not play.plan.lucky else None
        title = f"{play.session.name}{', MUST GO' if play.must_go else ''}" if play else ""
        title = first.session.name if first.session else title
        if play and play.session.business_date != first.business_date:
            title = f"Correction to {play.session}"
    dated = last.capped_on if last.capped_on != (before and before.capped_on) else None
    return SheetLine.model_validate(
        dict(_money(before, moves, booked))
        | {
            "business_date": first.business_date,
            "kind": first.kind if entered else "session",
            "session_id": play.session_id if play else first.session_id,
            "title": title,
            "count": count,
            "capped_on": dated,
            "notes": list(dict.fromkeys(filter(None, (_note(move, people) for move in moves)))),
            "winners": winners,
        }
    )


def _line_key(move: PotMove) -> object:
    """Return the key that groups moves into lines: one for a session, one for a manager's move."""
    return (
        move.id
        if move.kind in BY_A_MANAGER
        else (move.play_id, move.session_id, move.business_date)
    )


def _not_played(pot: Pot, first: date, last: date) -> list[tuple[datetime, PotPlay, str]]:
    """Return the sessions that ended without completing the pot's game, with when and how."""
    plays = pot.plays.filter(
        status__in=(PotPlay.Status.ESTIMATE, PotPlay.Status.LOCKED),
        # As a join, SQLite would walk every play that the pot has ever had.
        session__in=BingoSession.objects.filter(business_date__range=(first, last)),
    )
    return [
        (play.session.ended_at, play, "abandoned" if play.locked_entry else "not played")
        for play in plays.select_related("session").order_by("session__ended_at", "id")
        if play.session.ended_at
    ]


def _unmoved(standing: PotMove | None, play: PotPlay, how: str) -> SheetLine:
    """Return the line for a session in which the pot did not move."""
    return SheetLine(
        **dict(_money(standing, [], {})),
        business_date=play.session.business_date,
        kind="not_completed",
        session_id=play.session_id,
        title=play.session.name,
        count=None,
        capped_on=None,
        notes=[f"Its game was {how}, so the pot did not move."],
        winners=[],
    )


def _lines(
    pot: Pot,
    before: PotMove | None,
    moves: list[PotMove],
    not_played: list[tuple[datetime, PotPlay, str]],
    booked: ByMove,
    until: datetime | None,
) -> Iterator[SheetLine]:
    people = past_staff_names()
    winners, waiting = _winners_by_move(moves, until), deque(not_played)
    for _, group in groupby(moves, _line_key):
        line_moves = list(group)
        while waiting and before and waiting[0][0] < line_moves[0].at:
            yield _unmoved(before, *waiting.popleft()[1:])
        # A pot is made with a first move, which says nothing if the hall put nothing in.
        if before or line_moves[0].added_cents:
            won = [winner for move in line_moves for winner in winners.get(move.id, [])]
            yield _line(pot, before, line_moves, won, booked, people)
        before = line_moves[-1]
    yield from (_unmoved(before, play, how) for _, play, how in waiting)


def _in_ledger(pot: Pot, through: int) -> tuple[int, int]:
    """Return the ledger's balances for the pot and its seed, just after the move `through`."""
    held, seed = accounts.pot(pot.code), accounts.seed(pot.code)
    later = pot.moves.filter(id__gt=through).values(
        ref=Coalesce(
            NullIf("game_ref", Value("")), Concat(Value("pot_move:"), Cast("id", CharField()))
        )
    )
    totals = balances_of(held, seed)
    totals.subtract(balances_in(Transfer.objects.filter(ref__in=later)))
    return totals[held], totals[seed]


def _latest_day(pot: Pot, first: date | None) -> date:
    moved = pot.moves.latest("business_date").business_date
    opened = pot.plays.aggregate(day=Max("session__business_date", default=moved))["day"]
    last = max(business_date_now(), moved, opened, first or moved)
    return min(last, first + LONGEST_SPAN) if first else last


def control_sheet(code: str, period: SheetPeriod, until: datetime | None = None) -> ControlSheet:
    """Return a pot's control sheet. `until` leaves out the moves and rulings made after it."""
    with consistent_read():
        pot = get_pot(code)
        last = period.last or _latest_day(pot, period.first)
        first = period.first or last - USUAL_SPAN
        # Sessions may be played out of date order, so the sheet is cut by move and never skips one.
        made = pot.moves.filter(at__lte=until) if until else pot.moves.all()
        ends = made.aggregate(
            start=Min("id", filter=Q(business_date__gte=first)),
            end=Max("id", filter=Q(business_date__lte=last), default=0),
        )
        end = ends["end"]
        start = min(ends["start"] or end + 1, end + 1)
        moves = list(
            pot.moves.filter(id__range=(start, end)).select_related("play__session", "session")
        )
        brought_forward = pot.moves.filter(id__lt=start).last()
        days = [first, last, *(move.business_date for move in moves)]
        changes = history.pot_changes([pot.code], min(days), max(days), "ref")
        by_move = {ref: change for (ref, _), change in changes.items()}
        not_played = _not_played(pot, first, last)
        lines = list(_lines(pot, brought_forward, moves, not_played, by_move, until))
        totals = _money(brought_forward, moves, by_move)
        booked, booked_seed = _in_ledger(pot, end)
        advances = pot.advances.filter(day__range=(first, last))
        return ControlSheet(
            pot=pot.code,
            name=history.pot_names_between(first, last)[pot.code],
            first=first,
            last=last,
            lines=lines,
            advances=[DayAdvance.model_validate(each) for each in advances],
            totals=totals,
            ledger_cents=booked,
            ledger_seed_cents=booked_seed,
            agrees=(booked, booked_seed) == (totals.closing_cents, totals.seed_cents),
        )
