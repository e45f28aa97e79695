"""These commands keep a statement's lines and match them to the books. They post nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from accounting.bank import rules
from accounting.bank.models import BankLine, BankMatch, MatchedEntry
from accounting.bank.selectors.entries import bank_entries
from accounting.bank.selectors.matches import bank_lines, unmatched
from accounting.bank.shapes import (
    BankEntry,
    BankLineVoucher,
    ListedBankLine,
    NewBankLine,
    NewBankMatch,
)
from accounting.expenses.services import pay_expense, receive_income
from accounting.expenses.shapes import NewExpense, NewIncome
from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.money import dollars
from core.prepared import insert
from core.questions import ask
from core.words import long_date
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from ledger.models import Transfer


class Additions(NamedTuple):
    """`rows` has a statement's lines, unsaved, with None for each that is already held."""

    rows: list[BankLine | None]
    pairs: list[tuple[BankLine, BankEntry]]


def additions_of(lines: Sequence[NewBankLine]) -> Additions:
    """Find the lines that are new, and what can be matched. This is slow, and writes nothing."""
    first, last = min(each.day for each in lines), max(each.day for each in lines)
    if last > the_hall().today():
        ask(f"The statement runs to {long_date(last)}, which has not come. Check its dates.")
    new = rules.are_new(lines, bank_lines(day__range=(first, last)))
    rows = [BankLine(**dict(line)) if keep else None for line, keep in zip(lines, new, strict=True)]
    left = sorted([*BankLine.objects.filter(match=None), *filter(None, rows)], key=lambda x: x.day)
    # A new line has no id yet, so each is known by its place.
    listed = [
        ListedBankLine(
            id=place,
            day=row.day,
            description=row.description,
            cheque_number=row.cheque_number,
            amount_cents=row.amount_cents,
        )
        for place, row in enumerate(left)
    ]
    found = rules.pairs(listed, unmatched(bank_entries()))
    return Additions(rows, [(left[line.id], entry) for line, entry in found])


@command("bank.lines_added")
def add_lines(*, actor: Staff | None, additions: Additions) -> None:
    """Save what `additions_of` found. No line or match may have changed since."""
    rows, pairs = list(filter(None, additions.rows)), additions.pairs
    matches = BankMatch.objects.bulk_create(BankMatch(at=clock.now(), by_hand=False) for _ in pairs)
    for (line, _), match in zip(pairs, matches, strict=True):
        line.match_id = match.id
    insert(rows)
    BankLine.objects.bulk_update([line for line, _ in pairs if line.id], ["match"])
    insert([MatchedEntry(match_id=line.match_id, transfer_id=entry.id) for line, entry in pairs])
    days = [row.day for row in rows]
    note(first=min(days, default=None), last=max(days, default=None), count=len(rows))
    note(entries=[entry.id for _, entry in pairs])


@command("bank.matched")
def match_what_fits(*, actor: Staff | None) -> int:
    found = rules.pairs(bank_lines(match=None), unmatched(bank_entries()))
    for line, entry in found:
        _join([line.id], [entry.id], by_hand=False)
    note(pairs=[[line.id, entry.id] for line, entry in found])
    return len(found)


def _join(
    line_ids: Sequence[int], entry_ids: Sequence[int], *, by_hand: bool, reason: str = ""
) -> None:
    match = BankMatch.objects.create(at=clock.now(), by_hand=by_hand, reason=reason)
    BankLine.objects.filter(id__in=line_ids).update(match=match)
    MatchedEntry.objects.bulk_create(
        MatchedEntry(match=match, transfer_id=each) for each in entry_ids
    )


def _not_left() -> Refusal:
    return Refusal("not_left_over", "Some of that is no longer left over. Reload the page.")


def _lines_left(line_ids: Sequence[int]) -> list[ListedBankLine]:
    lines = bank_lines(id__in=line_ids, match=None)
    if len(lines) < len(set(line_ids)):
        raise _not_left()
    return lines


@command("bank.matched_by_hand")
def match_by_hand(*, actor: Staff, asked: NewBankMatch) -> int:
    """Match lines to entries of the same sum, or set one side's aside. Return how many in all."""
    lines = _lines_left(asked.line_ids)
    entries = [each for each in unmatched(bank_entries()) if each.id in asked.entry_ids]
    if len(entries) < len(set(asked.entry_ids)):
        raise _not_left()
    if not (lines or entries):
        raise BadInput("bad_input", "Tick what belongs together.")
    at_bank = sum(each.amount_cents for each in lines)
    in_books = sum(each.amount_cents for each in entries)
    if lines and entries and at_bank != in_books:
        raise Refusal(
            "amounts_differ",
            f"The bank has {dollars(at_bank)}, and the books have {dollars(in_books)}. Enter the "
            f"{dollars(abs(at_bank - in_books))} as an expense or as income, and tick that too.",
        )
    if not (lines and entries) and not asked.reason:
        raise BadInput.at("reason", "Tick something on each side, or say why this is set aside.")
    line_ids, entry_ids = [each.id for each in lines], [each.id for each in entries]
    _join(line_ids, entry_ids, by_hand=True, reason=asked.reason)
    note(lines=line_ids, entries=entry_ids, amount_cents=at_bank or in_books, reason=asked.reason)
    return len(lines) + len(entries)


@command("bank.unmatched")
def undo_match(*, actor: Staff, match_id: int) -> None:
    match = find(BankMatch.objects.all(), "such match", id=match_id)
    note(lines=[each.id for each in match.lines.all()])
    note(entries=[each.transfer_id for each in match.entries.all()])
    match.delete()


@command("bank.lines_removed")
def remove_lines(*, actor: Staff, line_ids: Sequence[int]) -> int:
    """Remove unmatched lines that came from the wrong file, or were read with the wrong dates."""
    lines = _lines_left(line_ids)
    if not lines:
        raise BadInput("bad_input", "Tick the statement's lines that you want to remove.")
    BankLine.objects.filter(id__in=line_ids).delete()
    note(lines=[each.model_dump(exclude={"description"}) for each in lines])
    return len(lines)


@command("bank.line_entered")
def enter_line(
    *, actor: Staff, approver: Staff | None, line_id: int, asked: BankLineVoucher
) -> int:
    """Make a voucher of a line that the books lack, match the two, and return its number."""
    find(BankLine.objects.all(), "such line of a statement", id=line_id)
    [line] = _lines_left([line_id])
    if any(each.amount_cents == line.amount_cents for each in unmatched(bank_entries())):
        ask(
            f"The books already have {dollars(abs(line.amount_cents))} that is not matched. "
            "If that is this line, go back and match the two.",
            yes="It is another",
        )
    facts = {
        "category": asked.category,
        "payee": asked.payee,
        "source": "bank",
        "amount_cents": abs(line.amount_cents),
        "reference": str(line.cheque_number or f"Statement, {long_date(line.day)}"),
        "remark": line.description,
    }
    if line.amount_cents < 0:
        expense = NewExpense.model_validate(facts)
        voucher = pay_expense(actor=actor, approver=approver, asked=expense)
    else:
        income = NewIncome.model_validate(facts)
        voucher = receive_income(actor=actor, approver=approver, asked=income)
    _join([line.id], [Transfer.objects.get(ref=voucher.ref).id], by_hand=True)
    note(lines=[line.id], voucher=voucher.id)
    return voucher.id
