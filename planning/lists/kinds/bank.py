"""This list is a bank's statement, as Canadian banks export one."""

import re
from collections.abc import Sequence
from datetime import date
from functools import partial

from django.db.models import Count, Max

from accounting.bank.models import BankLine, BankMatch
from accounting.bank.rules import cheque_named_in
from accounting.bank.services import Additions, add_lines, additions_of
from accounting.bank.shapes import NewBankLine
from core.money import dollars
from core.questions import ask
from core.searching import plain
from core.sheets.columns import Column, Layout
from core.sheets.dates import readings
from core.sheets.files import Row
from core.sheets.numbers import is_amount
from core.sheets.records import Record
from core.words import long_date
from hall.staff.models import Staff
from planning.lists.kinds.base import Checked, ListKind, blamed_on, previewed

_COLUMNS = (
    Column(
        "day",
        "Date",
        "date posted, posting date, posted, post date, transaction date, date de l'operation, "
        "date d'operation, effective date, value date",
        holds="date",
        about="The day that the bank posted it.",
    ),
    Column(
        "description",
        "Description",
        "description 1, transaction description, details, transaction details, name, payee, "
        "libelle, particulars, narrative, transaction, operation, memo",
        about="A cheque's number is also found here.",
    ),
    Column("more", "Description 2", "sub-description, memo"),
    Column(
        "cheque_number",
        "Cheque number",
        "cheque, check number, check, chq, chq number",
        about="If the bank gives it.",
    ),
    Column(
        "amount_cents",
        "Amount",
        "transaction amount, cad, amount cad, montant",
        holds="money",
        about="Below zero if it left the bank. Or two columns: Withdrawals and Deposits.",
    ),
    Column(
        "out",
        "Withdrawals",
        "debit, debit amount, withdrawal amount, money out, funds out, paid out, out, retrait, "
        "cheques/debits, cheques & debits, withdrawals/debits",
        holds="money",
    ),
    Column(
        "in",
        "Deposits",
        "credit, credit amount, deposit amount, money in, funds in, paid in, depot, "
        "deposits/credits, deposits & credits",
        holds="money",
    ),
    Column("side", "Debit/credit", "dr/cr, transaction type, type"),
    Column("balance", "Balance", "running balance, solde", holds="money"),
    Column("us", "USD$"),
)
_BALANCE = re.compile(r"balance|\bsolde\b|\btotal")
_TAKES_OUT = ("debit", "dr", "d", "withdrawal", "retrait", "cheque")
_DESJARDINS = {"day": 3, "description": 5, "cheque_number": 6, "out": 7, "in": 8, "balance": 13}


def _cell(row: Row, at: int) -> str:
    return "".join(row.cells[at : at + 1])


def _is_dated(row: Row, at: int) -> bool:
    return bool(readings(_cell(row, at), date.max.year)) and not _cell(row, at).isdigit()


def _by_shape(rows: Sequence[Row]) -> dict[str, int] | None:
    """Find the columns of a statement that has no headings."""
    rows = [row for row in rows if any(row.cells)]
    if rows and _is_dated(rows[0], 3) and len(rows[0].cells) >= len(_DESJARDINS) + 3:
        return _DESJARDINS
    rows = [row for row in rows if readings(_cell(row, 0), date.max.year) and row.cells[1:]]
    if not rows:
        return None
    if all(is_amount(_cell(row, 1)) for row in rows):
        return {"day": 0, "amount_cents": 1, "description": 3, "more": 4} | (
            {} if any(_cell(row, 3) for row in rows) else {"description": 2}
        )
    filled = [[bool(re.search("[1-9]", _cell(row, at))) for at in (2, 3)] for row in rows]
    both = sum(all(pair) for pair in filled)
    if max(len(row.cells) for row in rows) < 4 or both > len(rows) / 2:
        return {"day": 0, "description": 1, "amount_cents": 2, "balance": 3}
    if any(re.search("[-(−]", _cell(row, 2)) for row in rows) and not any(i for _, i in filled):
        return {"day": 0, "description": 1, "amount_cents": 2}
    return {"day": 0, "description": 1, "out": 2, "in": 3, "balance": 4}


def _amount(record: Record, signed: bool) -> int | None:
    out, into = record.cents("out"), record.cents("in")
    if out and into:
        raise record.fault("it has both a withdrawal and a deposit. Check its columns.")
    if out is not None or into is not None:
        return into or -abs(out or 0)
    cents = record.cents("amount_cents")
    if cents and not signed and plain(record.text("side")) in _TAKES_OUT:
        return -cents
    return cents


def _line(record: Record, signed: bool) -> NewBankLine | None:
    """Read a row, or give None for a balance or a notice, which moves no money."""
    words = " ".join(filter(None, (record.text("description"), record.text("more"))))
    cents = _amount(record, signed)
    if cents is None and record.text("us"):
        raise record.fault("it is in U.S. dollars. Download the Canadian account alone.")
    only_a_balance = _BALANCE.search(plain(f"{record.text('day')} {words}"))
    if cents == 0 or (only_a_balance and not (cents and record.text("day"))):
        return None
    if re.fullmatch(r"(opening|closing|previous) balance|balance forward", plain(words)):
        return None
    record.require("day")
    day = record.day("day")
    if cents is None:
        raise record.fault("it has no amount. Fill it in.")
    number = re.sub(r"^[#0 ]+|[.,]0+$", "", record.text("cheque_number"))
    cheque = int(number) if number.isdecimal() and len(number) < 15 else cheque_named_in(words)
    with blamed_on(record):
        return NewBankLine.model_validate(
            {
                "day": day,
                "description": words[:200],
                "cheque_number": cheque if cents < 0 else None,
                "amount_cents": cents,
            }
        )


class BankList(ListKind):
    key = "bank"
    title = "Bank statement"
    about = (
        "Import the file as your bank gives it, with or without headings. Statements may overlap: "
        "a line that you already have is not added again."
    )
    page = "bank"
    shown = ("Date", "Description", "Cheque", "Out", "In")
    figures = ("Out", "In")

    def layout(self) -> Layout:
        needs = [("day",), ("amount_cents", "out"), ("amount_cents", "in")]
        return Layout(_COLUMNS, needs, most_rows=5_000, without_headings=_by_shape)

    def state(self) -> object:
        tables = (BankLine.objects, BankMatch.objects)
        return [each.aggregate(Count("id"), Max("id")) for each in tables]

    def check(self, actor: Staff | None, records: Sequence[Record]) -> Checked:
        signed = any((each.cents("amount_cents") or 0) < 0 for each in records)
        read = [(record, _line(record, signed)) for record in records]
        lines = [line for _, line in read if line]
        one_column = "amount_cents" in records[0].cells
        if lines and one_column and all(line.amount_cents > 0 for line in lines):
            ask("No amount is below zero, so every line is read as a deposit. Check that it is.")
        additions = additions_of(lines) if lines else Additions([], [])
        kept, matched = iter(additions.rows), {id(line) for line, _ in additions.pairs}
        rows = []
        for record, line in read:
            if line is None:
                as_typed = (record.text("day"), record.text("description"), "", "", "")
                rows.append(previewed(record, as_typed, "skipped", "It moves no money."))
                continue
            amount = dollars(abs(line.amount_cents))
            sides = (amount, "") if line.amount_cents < 0 else ("", amount)
            cells = (long_date(line.day), line.description, line.cheque_number or "", *sides)
            if row := next(kept):
                rows.append(
                    previewed(
                        record, cells, "new", "Matched." if id(row) in matched else "Left over."
                    )
                )
            else:
                rows.append(previewed(record, cells, "unchanged"))
        return Checked(rows, partial(add_lines, actor=actor, additions=additions))
