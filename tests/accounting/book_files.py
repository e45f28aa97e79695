"""Reading the bookkeeper's files back, from the descriptions of their formats alone."""

import csv
import io
import re
from collections import namedtuple
from datetime import datetime

from ledger.accounts import KINDS

Line = namedtuple("Line", "journal day account cents words")
NUMBERS = {kind: str(1000 + place) for place, kind in enumerate(KINDS)}


def map_all(hall, program="xero", **own):
    accounts = {kind: {"name": f"Hall:{kind}", "number": NUMBERS[kind]} for kind in KINDS}
    return hall.manager.put("bookkeeper/accounts/", program=program, accounts=accounts | own)


def _cents(text):
    assert re.fullmatch(r"-?\d+\.\d\d", text), text
    return int(text.replace(".", ""))


def _day(text, form):
    day = datetime.strptime(text, form).date()  # noqa: DTZ007
    assert day.strftime(form) == text
    return day


def _csv_rows(content, headings):
    first, *rows = csv.reader(io.StringIO(content.decode(), newline=""), strict=True)
    assert ",".join(first) == headings
    assert len(content.splitlines()) == len(rows) + 1
    return rows


def _quickbooks_online(content):
    headings = "Journal No.,Journal Date,Account Name,Description,Debits,Credits"
    for number, day, account, words, debit, credit in _csv_rows(content, headings):
        assert bool(debit) != bool(credit) and _cents(debit or credit) > 0
        assert ": " not in account and " :" not in account
        cents = _cents(debit) if debit else -_cents(credit)
        yield Line(number, _day(day, "%m/%d/%Y"), account, cents, words)


def _quickbooks_desktop(content):
    rows = [line.split("\t") for line in content.decode("cp1252").splitlines()]
    columns = ["TRNSTYPE", "DATE", "ACCNT", "AMOUNT", "MEMO"]
    assert rows[:3] == [["!TRNS", *columns], ["!SPL", *columns], ["!ENDTRNS"]]
    assert re.fullmatch("(TRNS(SPL)+ENDTRNS)+", "".join(row[0] for row in rows[3:]))
    assert b'"' not in content
    journal = 0
    for tag, *fields in rows[3:]:
        if tag == "ENDTRNS":
            journal += 1
            continue
        kind, day, account, amount, memo = fields
        assert kind == "GENERAL JOURNAL"
        yield Line(journal, _day(day, "%m/%d/%Y"), account, _cents(amount), memo)


def _sage_50(content):
    head = None
    for line in content.decode("cp1252").splitlines():
        if found := re.fullmatch(r'(\d\d-\d\d-\d\d),"([^"]{1,13})","([^"]{0,39})"', line):
            head = found
            continue
        account, amount = line.split(",")
        assert account.isdecimal()
        yield Line(head[2], _day(head[1], "%m-%d-%y"), account, _cents(amount), head[3])


def _xero(content):
    assert len(content.splitlines()) <= 300
    rows = _csv_rows(content, "*Narration,*Date,Description,*AccountCode,*TaxRate,*Amount")
    for narration, day, _, account, tax_rate, amount in rows:
        assert narration and account and tax_rate
        yield Line((narration, day), _day(day, "%d %b %Y"), account, _cents(amount), narration)


READERS = {
    "quickbooks_online": _quickbooks_online,
    "quickbooks_desktop": _quickbooks_desktop,
    "sage_50": _sage_50,
    "xero": _xero,
}


def read(program, content):
    """Return a file's lines, having checked that each of its journals balances."""
    lines = list(READERS[program](content))
    for journal in {line.journal for line in lines}:
        own = [line for line in lines if line.journal == journal]
        assert sum(line.cents for line in own) == 0 and len({line.day for line in own}) == 1
    assert all(line.cents and line.words[0] not in "=+-@" for line in lines)
    return lines
