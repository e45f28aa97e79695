"""This module makes the pack's tables of prizes, cheques and pots."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q

from core.money import dollars
from floor.closing.shapes import ClosingSummary
from reports.framework import Cell, Table, count, moment, money, serial, text
from reports.pack.selling import NONE, People
from sessions.models import BingoSession
from verification.prizes.models.payments import Cheque, Payment
from verification.prizes.models.prizes import Prize, Purse
from verification.prizes.selectors.control_sheets import control_sheet
from verification.prizes.selectors.prizes import all_prizes, payment_of
from verification.prizes.shapes.control_sheets import PotWinner, SheetPeriod
from verification.rulings.selectors.hindsight import call_as_known


def _costs(summary: ClosingSummary) -> Table:
    return Table(
        "prizes-by-game",
        "Prizes by game",
        [text("game_or_pot", "Game or pot"), money("cost_cents", "Cost")],
        [[each.name, each.amount_cents] for each in summary.prizes],
        note="A pot is a cost as it fills. What was won from one is on its control sheet.",
        empty=NONE,
    )


def _is_later(moment: datetime | None, until: datetime) -> bool:
    """Say whether this happened after the close, and so must leave the signed pack alone."""
    return moment is not None and moment > until


def _won_on(prize: Prize, until: datetime) -> list[Cell]:
    closing = prize.closing
    if closing is None:
        return [prize.side_game, prize.side_prize, None, ""]
    lines = [line for line in prize.lines.all() if not _is_later(line.at, until)]
    pots = (line.purse.name for line in lines if line.purse.play or line.purse.kind in Purse.LINKED)
    in_error = closing.undone_at and not _is_later(closing.undone_at, until)
    names = dict.fromkeys([closing.part.pattern, *pots])  # Letter X is a pattern and a pot.
    faces = [
        number
        for c in closing.claims.all()
        if c.player == prize.player_id
        for number in c.face_numbers
    ]
    return [
        closing.part.game.name,
        ", ".join(names) + (" (in error)" if in_error else ""),
        call_as_known(closing, until),
        ", ".join(str(face) for face in faces if face),
    ]


def _means(payment: Payment) -> str:
    """Say how a slip was paid. Goods can come with money, when the same bingo won a pot."""
    if payment.method == Payment.Method.BALANCE and not payment.merchandise:
        return "To the balance"
    if not payment.merchandise:
        return payment.get_method_display()
    return f"Goods and {payment.method}" if payment.paid_cents else "Goods"


def _slip(prize: Prize, until: datetime, people: People) -> list[Cell]:
    payment = payment_of(prize)
    paid = payment if payment and payment.at <= until else None
    cancelled = prize.status == Prize.Status.CANCELLED and not _is_later(prize.cancelled_at, until)
    added_since = sum(line.amount_cents for line in prize.lines.all() if _is_later(line.at, until))
    state = "Cancelled" if cancelled else "Owed"
    if paid:
        state = f"{_means(paid)}, by {people[paid.actor_id]}" if paid.actor_id else "To the balance"
    return [
        prize.number,
        *_won_on(prize, until),
        state,
        paid.withheld_cents or None if paid else None,
        0 if cancelled else prize.amount_cents - added_since,
    ]


def _slips(session: BingoSession, until: datetime, people: People) -> Table:
    prizes = all_prizes().filter(session=session, at__lte=until)
    columns = [
        serial("slip", "Slip"),
        text("game", "Game"),
        text("for", "For"),
        serial("call", "Call"),
        text("face", "Face"),
        text("paid", "Paid"),
    ]
    rows = [_slip(prize, until, people) for prize in prizes]
    return Table(
        "prize-slips",
        "Prize slips",
        [*columns, money("withheld_cents", "Withheld"), money("prize_cents", "Prize")],
        rows,
        empty=NONE,
    )


def _cheques(session: BingoSession, until: datetime, people: People) -> Table:
    blank = Q(payment=None, remittance=None, at__gte=session.opened_at)
    paying = Q(payment__in=Payment.objects.filter(prize__session=session))
    cheques = Cheque.objects.filter(paying | blank, at__lte=until)
    rows: list[list[Cell]] = []
    for each in cheques.select_related("payment__prize"):
        spoiled = each.spoiled_at and each.spoiled_at <= until
        slip = each.payment.prize.number if each.payment else None
        state = f"Spoiled: {each.spoil_reason}" if spoiled else ""
        rows.append(
            [
                each.number,
                each.at,
                slip,
                people[each.actor_id],
                state,
                0 if spoiled else each.amount_cents,
            ]
        )
    columns = [
        serial("cheque", "Cheque"),
        moment("written_at", "Written"),
        serial("slip", "Slip"),
        text("by", "By"),
        text("remark", "Remark"),
    ]
    return Table(
        "cheques", "Cheques", [*columns, money("amount_cents", "Amount")], rows, empty=NONE
    )


def _pot_slip(winner: PotWinner, written: Collection[int]) -> str:
    if winner.cheque_number not in written:
        return str(winner.prize_number)
    cents = dollars(winner.cheque_cents or 0)
    return f"{winner.prize_number} (cheque {winner.cheque_number}, {cents})"


def _pots(session: BingoSession, written: Collection[int]) -> Table:
    """Show what each pot did. `written` has the numbers of the cheques written by the close."""
    period = SheetPeriod(first=session.business_date, last=session.business_date)
    rows: list[list[Cell]] = []
    notes = []
    for play in session.pot_plays.select_related("pot"):
        sheet, name = control_sheet(play.pot.code, period, session.closed_at), play.plan.name
        lines = [line for line in sheet.lines if line.session_id == session.id]
        for line in lines:
            changes = (
                line.added_cents,
                line.guarantee_cents,
                -line.paid_cents,
                -line.to_seed_cents,
            )
            rows.append(
                [
                    name,
                    line.count,
                    line.opening_cents,
                    *changes,
                    line.closing_cents,
                    line.seed_cents,
                ]
            )
            slips = ", ".join(_pot_slip(winner, written) for winner in line.winners)
            notes += [f"{name}: {note}" for note in line.notes]
            if slips:
                notes.append(f"{name}: won, slip {slips}.")
        if play.indicator:
            notes.append(f"{name}: indicator {play.indicator}.")
        if not lines:
            notes.append(f"{name} did not change.")
        if not sheet.agrees:
            notes.append(f"{name} DOES NOT AGREE WITH THE LEDGER.")
    amounts = [
        money("opening_cents", "Opening"),
        money("added_cents", "Added"),
        money("guarantee_cents", "Guarantee"),
        money("won_cents", "Won"),
        money("from_seed_cents", "From seed"),
        money("closing_cents", "Closing"),
        money("seed_cents", "Seed"),
    ]
    columns = [text("pot", "Pot"), count("count", "Count", summed=False), *amounts]
    return Table(
        "pot-control-sheets",
        "Pot control sheets",
        columns,
        rows,
        note=" ".join(notes),
        empty="No pot changed.",
    )


def tables(
    session: BingoSession, summary: ClosingSummary, until: datetime, people: People
) -> list[Table]:
    cheques = _cheques(session, until, people)
    return [
        _costs(summary),
        _slips(session, until, people),
        cheques,
        _pots(session, cheques.values("cheque")),
    ]
