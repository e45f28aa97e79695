"""Matching a bank's statements to the books."""

from datetime import date, timedelta

import pytest

from accounting.bank.rules import pairs
from accounting.bank.shapes import BankEntry, ListedBankLine
from ledger.selectors import balance
from tests.accounting.books import approved, into_april, month_end, spend
from tests.reports.month import play_month
from tests.support.hall import MONDAY, refused
from tests.support.lists import send_list

HEADINGS = "Date,Description,Amount\n"
EXPORTS = [
    "03/15/2027,CHQ#00101-4411,250.00,,4750.00\n03/16/2027,DEPOSIT,,1200.50,5950.50",
    "2027-03-15,CHEQUE 101,250.00,\n2027-03-16,DEPOSIT,,1200.50",
    '3/15/2027,-250.00,-,"Cheque","101"\n3/16/2027,1200.50,-,"Deposit",""',
    "Account Type,Account Number,Transaction Date,Cheque Number,Description 1,Description 2,"
    "CAD$,USD$\nChequing,1-2,3/15/2027,101,Cheque,,-250.00,,\nChequing,1-2,3/16/2027,,Dep,,1200.5,,",
    "Valid as of 20270401:\n\nCard,Transaction Type,Date Posted, Transaction Amount,Description\n"
    "'5',DEBIT,20270315,-250.0,[CK]NO.101\n'5',CREDIT,20270316,1200.5,[CD]",
    "Date;Description;Débit;Crédit;Solde\n2027-03-14;Solde d'ouverture;;;5000\n"
    "2027-03-15;Chèque no 101;250,00;0;4750\n2027-03-16;Dépôt;0;1 200,50;5950,50",
    '"Caisse","123","EOP","2027/03/15",00001,"Chèque","101",250.00,"","","","","",4750.00\n'
    '"Caisse","123","EOP","2027/03/16",00002,"Dépôt","","",1200.50,"","","","",5950.50',
    "Date,Details,Type,Amount\n15-Mar-27,Check 101,DR,250\n16-Mar-27,Deposit,CR,1200.50",
    "2027-03-15,CHEQUE 101,-250.00,4750\n2027-03-16,DEPOSIT,1200.50,5950.50",
]


def bank(hall):
    return hall.auditor.get("bank/", month=str(MONDAY))


def left(hall):
    found = bank(hall)
    return [
        [each["amount_cents"] for each in found[side]] for side in ("lines_left", "entries_left")
    ]


def step(hall):
    return next(each for each in month_end(hall)["steps"] if each["code"] == "bank")


def test_each_banks_export_gives_the_same_lines(hall):
    for export in EXPORTS:
        rows = send_list(hall.manager, "bank/preview", export)["rows"]
        read = [(row["cells"][0], *row["cells"][2:]) for row in rows if row["outcome"] == "new"]
        assert read == [
            ("Mar 15, 2027", "101", "$250.00", ""),
            ("Mar 16, 2027", "", "", "$1,200.50"),
        ], export
    with pytest.raises(AssertionError, match=r"Line 2: “25O.00”.* not a number"):
        send_list(hall.manager, "bank", "2027-03-15,A,1.00,\n2027-03-16,B,25O.00,")


def test_overlapping_statements_add_each_line_once_and_keep_twins(hall):
    fee = "2027-03-02,FEE,-5.00\n"
    assert send_list(hall.manager, "bank", HEADINGS + fee * 2)["new"] == 2
    later = send_list(hall.manager, "bank", f"{HEADINGS}{fee * 3}2027-03-03,FEE,-5.00")
    assert (later["new"], later["unchanged"]) == (2, 2)
    wrong = [each["id"] for each in bank(hall)["lines_left"][1:]]
    hall.manager.post("bank/lines/remove/", line_ids=wrong)
    assert left(hall) == [[-5_00], []]


def test_a_month_is_matched_and_what_is_left_is_settled_by_hand(hall):
    hall.manager.post("safe/counts/", pieces={"2000": 100})
    for notes in (10, 3, 4):
        hall.manager.post("safe/deposits/", pieces={"2000": notes})
    for number in ("101", "102"):
        spend(hall, 250_00, category="rent", source="bank", reference=number)
    mistake = spend(hall, 9_00, source="bank")
    approved(hall, f"vouchers/{mistake['id']}/reverse/", reason="Twice.")
    into_april(hall)
    assert "has not been imported" in step(hall)["detail"]
    statement = (
        "2027-03-02,DEPOSIT,200\n2027-03-02,DEPOSIT,140\n2027-03-20,CHQ 102,-250\n"
        "2027-03-21,CARDS,33\n2027-03-31,FEE,-4.95"
    )
    send_list(hall.manager, "bank", HEADINGS + statement)
    assert left(hall) == [[140_00, 33_00, -4_95], [60_00, 80_00, -250_00]]
    assert "Never reached the bank: $60.00 on Mar 1" in step(hall)["detail"]
    both, cards, fee = (each["id"] for each in bank(hall)["lines_left"])
    sixty, eighty, cheque = bank(hall)["entries_left"]
    assert cheque["cheque_number"] == 101
    with refused("amounts_differ"):
        hall.manager.post("bank/matches/", line_ids=[both], entry_ids=[sixty["id"]])
    hall.manager.post("bank/matches/", line_ids=[both], entry_ids=[sixty["id"], eighty["id"]])
    with refused("bad_input"):
        hall.manager.post("bank/matches/", line_ids=[cards])
    hall.manager.post("bank/matches/", line_ids=[cards], reason="Card takings.")
    charge = {"category": "administration", "payee": "The bank"}
    with refused("approval_needed"):
        hall.manager.post(f"bank/lines/{fee}/voucher/", **charge)
    assert approved(hall, f"bank/lines/{fee}/voucher/", **charge)["out_cents"] == 4_95
    with refused("not_left_over"):
        approved(hall, f"bank/lines/{fee}/voucher/", **charge)
    assert left(hall) == [[], [-250_00]] and step(hall)["done"]
    hall.manager.delete(f"bank/matches/{bank(hall)['matches'][0]['id']}/")
    assert not step(hall)["done"]
    assert hall.manager.post("bank/matching/") == {"count": 1}
    hall.assert_books_are_sound()


def test_prize_cheques_remittances_and_us_deposits_are_in_the_books_whole(hall):
    play_month(hall)
    hall.set_rules(us_rate_cents=135_00)
    hall.manager.post("safe/us-cash/counts/", us_cents=20_00)
    hall.manager.post("safe/us-cash/deposits/", us_cents=20_00, banked_cents=27_31)
    spoiled = {"number": 1, "reason": "Torn.", "replacement_number": 31}
    hall.paymaster.post("cheques/spoil/", **spoiled)
    entries = bank(hall)["entries_left"]
    assert sum(each["amount_cents"] for each in entries) == balance("bank")
    assert {8, 31} <= {each["cheque_number"] for each in entries}
    send_list(hall.manager, "bank", f"{HEADINGS}2027-03-25,CHQ 31,-40\n2027-04-02,FX,27.31")
    assert left(hall)[0] == []


def test_the_deposit_that_is_left_over_is_the_one_that_the_bank_lacks():
    def facts(day):
        when = date(2027, 3, 1) + timedelta(day)
        return {"id": day, "day": when, "description": "", "cheque_number": None, "amount_cents": 5}

    entries = [BankEntry(**facts(day), by_voucher=False) for day in (0, 3, 6)]
    lines = [ListedBankLine(**facts(day)) for day in (1, 7, 40)]
    assert [(line.id, entry.id) for line, entry in pairs(lines, entries)] == [(1, 0), (7, 6)]
