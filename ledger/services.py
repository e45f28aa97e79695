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
    if changes := _shortfall(ref, moves):
        post(kind=kind, ref=ref, booking=booking, moves=changes)


def reverse(
    *, kind: str, ref: str, booking: Booking, instead: Mapping[str, str] | None = None
) -> None:
    """Undo, by new rows, whatever still stands under `ref`.

    `instead` maps an account to another that takes its place, such as the drawer that pays.
    """
    places = instead or {}
    moves = [
        Move(
            debit=places.get(m.debit, m.debit), credit=places.get(m.credit, m.credit), cents=m.cents
        )
        for m in _shortfall(ref, due=())
    ]
    post(kind=kind, ref=ref, booking=booking, moves=moves)


def _shortfall(ref: str, due: Iterable[Move]) -> list[Move]:
    """Return the moves that would make all that stands under `ref` equal to `due`."""
    posted = Transfer.objects.filter(ref=ref).order_by("id")
    undone = (Move(debit=t.debit, credit=t.credit, cents=-t.amount_cents) for t in posted)
    short: Counter[tuple[str, str]] = Counter()
    for move in (*due, *undone):
        if (move.credit, move.debit) in short:
            short[move.credit, move.debit] -= move.cents
        else:
            short[move.debit, move.credit] += move.cents
    return [Move(debit=a, credit=b, cents=cents) for (a, b), cents in short.items() if cents]
