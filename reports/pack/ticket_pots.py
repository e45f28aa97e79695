"""This module makes the pack's table of what break-opens and raffles did to pots."""

from ledger.models import Transfer
from progressives.models import PotMove
from progressives.selectors.history import pot_names_between
from reports.framework import Cell, Table, money, text
from sessions.models import BingoSession

Kind = PotMove.Kind
BY_TICKETS = (Kind.DEAL_STEP, Kind.DEAL_WON, Kind.ACE_SHARE, Kind.ACE_WON)


def tables(session: BingoSession, last_entry: int) -> list[Table]:
    # Such a move names no session, but its transfers do.
    booked = Transfer.objects.filter(
        session_id=session.id, entry_number__lte=last_entry, ref__startswith="pot_move:"
    )
    ids = {int(ref.partition(":")[2]) for ref in booked.values_list("ref", flat=True)}
    moves = PotMove.objects.filter(id__in=ids, kind__in=BY_TICKETS).select_related("pot")
    if not moves:
        return []
    names = pot_names_between(session.business_date, session.business_date)
    rows: list[list[Cell]] = [
        [
            names[move.pot.code],
            move.reason,
            move.added_cents + move.guarantee_cents,
            -move.paid_cents,
            move.balance_cents,
        ]
        for move in moves
    ]
    columns = [
        text("pot", "Pot"),
        text("what", "What"),
        money("added_cents", "Added"),
        money("won_cents", "Won"),
        money("stands_at_cents", "Stands at", summed=False),
    ]
    return [Table("ticket-pots", "Pots of break-opens and raffles", columns, rows)]
