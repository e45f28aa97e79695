"""These services post to the books. They run only inside another app's command."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from core import clock, commands
from core.prepared import insert
from ledger.accounts import KINDS, kind_of
from ledger.models import Transfer


@dataclass(frozen=True)
class Booking:
    """A booking names the day on whose books a transfer falls, and the session it concerns."""

    business_date: date
    session_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Move:
    """A move is a transfer to be posted.

    Zero posts nothing, and a negative amount goes the other way.
    """

    debit: str
    credit: str
    cents: int


def post(*, kind: str, ref: str, booking: Booking, moves: Iterable[Move]) -> None:
    """Write these moves to the ledger.

    `kind` says what happened (`sale`), and `ref` names the record behind it (`sale:12`).
    """
    running = commands.current()
    transfers = [
        Transfer(
            at=clock.now(),
            entry_number=running.number,
            business_date=booking.business_date,
            session_id=booking.session_id,
            kind=kind,
            ref=ref,
            debit=move.debit if move.cents > 0 else move.credit,
            credit=move.credit if move.cents > 0 else move.debit,
            amount_cents=abs(move.cents),
        )
        for move in moves
        if move.cents
    ]
    if unknown := {kind_of(name) for t in transfers for name in (t.debit, t.credit)} - KINDS.keys():
        raise KeyError(f"Not in the chart of accounts: {unknown}")
    insert(transfers)
    running.transfers += [transfer.sealed_facts() for transfer in transfers]
    commands.note(session_id=booking.session_id)


def bring_to(*, kind: str, ref: str, booking: Booking, moves: Iterable[Move]) -> None:
    """Post whatever makes all that stands under `ref` equal to these moves."""
    short: Counter[tuple[str, str]] = Counter()
    posted = Transfer.objects.filter(ref=ref).values_list("debit", "credit", "amount_cents")
    due = [(move.debit, move.credit, move.cents) for move in moves]
    for debit, credit, cents in [*due, *((a, b, -cents) for a, b, cents in posted)]:
        if (credit, debit) in short:
            short[credit, debit] -= cents
        else:
            short[debit, credit] += cents
    if changes := [
        Move(debit=a, credit=b, cents=cents) for (a, b), cents in short.items() if cents
    ]:
        post(kind=kind, ref=ref, booking=booking, moves=changes)


def reverse(
    *, kind: str, ref: str, booking: Booking, instead: Mapping[str, str] | None = None
) -> None:
    """Undo, by new rows, whatever still stands under `ref`.

    `instead` maps an account to another that takes its place, such as the drawer that pays.
    """
    places = instead or {}
    standing: dict[tuple[str, str], int] = {}
    for transfer in Transfer.objects.filter(ref=ref).order_by("id"):
        forward, back = (transfer.debit, transfer.credit), (transfer.credit, transfer.debit)
        if back in standing:
            standing[back] -= transfer.amount_cents
        else:
            standing[forward] = standing.get(forward, 0) + transfer.amount_cents
    moves = [
        Move(debit=places.get(a, a), credit=places.get(b, b), cents=-cents)
        for (a, b), cents in standing.items()
    ]
    post(kind=kind, ref=ref, booking=booking, moves=moves)
