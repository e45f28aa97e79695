import io
import random
from collections import Counter
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from accounting.exports.journals import Journal, in_files
from accounting.exports.plans import BookkeepingPlan
from accounting.exports.programs import PROGRAMS, Xero
from accounting.exports.selectors import bookkeeping_plan
from ledger.accounts import kind_of
from ledger.models import Transfer
from planning.services.setup_file import export_setup
from tests.accounting.book_files import NUMBERS, READERS, map_all, read
from tests.accounting.books import APRIL, approved, into_april, month_end, pool, sign, spend
from tests.planning.test_setup_file import upload
from tests.reports.oversight.test_charities import add, night
from tests.support.hall import MONDAY, refused

ACCOUNTS = "bookkeeper/accounts/"


def download(hall, program, **more):
    asked = {"month": str(MONDAY), "program": program, **more}
    return hall.auditor.client.get("/api/v1/bookkeeper/file/", asked)


def a_month(hall):
    band = add(hall, "Band")
    pool(hall, session_fee_cents=1_00)
    night(hall, MONDAY, band)
    night(hall, MONDAY + timedelta(1), band, short=3_05)
    spend(hall, 2_00, category="rent", source="bank", reference="101")
    mistake = spend(hall, 7, source="bank", reference="102")
    approved(hall, f"vouchers/{mistake['id']}/reverse/", reason="A mistake.")


def test_each_file_reads_back_balances_and_agrees_with_the_ledger(hall):
    a_month(hall)
    into_april(hall)
    spend(hall, 9_00, source="bank")
    rent = {"name": "Hall : Loyer, été", "number": "5400"}
    map_all(hall, **{"running_costs:rent": rent})
    for program in READERS:
        by_name, expected, written = "quickbooks" in program, Counter(), Counter()
        for each in Transfer.objects.filter(business_date__lt=APRIL):
            for account, cents in (
                (each.debit, each.amount_cents),
                (each.credit, -each.amount_cents),
            ):
                own = f"Hall:{kind_of(account)}", NUMBERS[kind_of(account)]
                own = ("Hall:Loyer, été", "5400") if account == "running_costs:rent" else own
                expected[each.business_date, own[0] if by_name else own[1]] += cents
        lines = read(program, download(hall, program).content)
        for line in lines:
            written[line.day, line.account] += line.cents
        assert written == expected and len(lines) > 8
        at_bank = [line.cents for line in lines if line.account in ("Hall:bank", NUMBERS["bank"])]
        assert at_bank[-3:] == [-2_00, -7, 7]


def test_an_unmapped_account_stops_the_export_with_its_name(hall, tmp_path):
    spend(hall, 2_00, source="bank")
    assert not month_end(hall)["steps"][-1]["done"]
    map_all(hall, bank={"name": 'The "big" bank', "number": "A1"}, expenses={"number": "5000"})
    errors = {each: download(hall, each) for each in READERS}
    assert errors.pop("xero").status_code == 200 and month_end(hall)["steps"][-1]["done"]
    errors = {program: answer.json()["error"] for program, answer in errors.items()}
    assert {error["code"] for error in errors.values()} == {"unmapped_account"}
    assert "Give “Charities' expenses”" in errors["quickbooks_online"]["message"]
    assert "Give “Bank” a name in" in errors["quickbooks_desktop"]["message"]
    assert "Give “Bank”" in errors["sage_50"]["message"]
    with pytest.raises(CommandError, match="“Bank”"):
        call_command("export_books", "2027-03", program="sage_50", output=tmp_path)
    assert not list(tmp_path.iterdir())
    assert download(hall, "xero", month="2027-01-01").json()["error"]["code"] == "nothing_to_export"


def test_a_payee_stays_text_in_every_file(hall):
    spend(hall, 2_00, source="bank", reference="=1+1", payee='@"Zoë"\u2028Dvořák 李, ' + "x" * 30)
    map_all(hall)
    words = {each: read(each, download(hall, each).content)[-1].words for each in READERS}
    assert words["quickbooks_online"].startswith('Expense =1+1, @"Zoë" Dvořák 李, xx')
    assert words["xero"].startswith('BH270301-01 Expense =1+1, @"Zoë" Dvořák 李, xx')
    assert words["quickbooks_desktop"].startswith("BH270301-01 Expense =1+1, @'Zoë' Dvorák ?, xx")
    assert words["sage_50"] == "Expense =1+1, @'Zoë' Dvorák ?, xxxxxxxx"
    plan = bookkeeping_plan()
    journal = Journal("BH1", MONDAY, 'Expense\t1\r\n"ENDTRNS＂', {"bank": -1, "safe": 1})
    for key, program in PROGRAMS.items():
        assert len(read(key, program.write([journal], plan))) == 2


def test_a_signed_months_file_never_changes(hall):
    a_month(hall)
    into_april(hall)
    hall.manager.put(ACCOUNTS, accounts={kind: {"name": kind} for kind in NUMBERS})
    names = download(hall, "quickbooks_online").content
    sign(hall)
    assert download(hall, "xero").status_code == 409
    map_all(hall)
    numbers = download(hall, "xero").content
    map_all(hall, sales={"name": "Takings", "number": "4999"})
    spend(hall, 9_00, source="bank")
    assert download(hall, "quickbooks_online").content == names
    assert download(hall, "xero").content == numbers
    again = download(hall, "xero", remap="true")
    assert again.content == numbers.replace(f",{NUMBERS['sales']},".encode(), b",4999,") != numbers
    assert b"xero-remapped.csv" in hall.auditor.client.get("/bookkeeper/?month=2027-03-01").content


def test_xeros_limit_makes_files_that_each_balance():
    rng = random.Random(1)
    journals = []
    for place, size in enumerate([298, 1, 700, *(rng.randint(1, 40) for _ in range(40))]):
        debits = {f"sales:p{n}": rng.choice([-1, 1]) * rng.randint(1, 9999) for n in range(size)}
        journals.append(
            Journal(f"BH{place}", MONDAY, "Day", debits | {"safe": -sum(debits.values())})
        )
    numbers = {key: str(place) for place, key in enumerate(journals[2].debits)}
    plan = BookkeepingPlan(accounts={key: {"number": number} for key, number in numbers.items()})
    expected, written = Counter(), Counter()
    for journal in journals:
        expected.update({numbers[key]: cents for key, cents in journal.debits.items()})
    for part in in_files(journals, Xero.most_lines):
        for line in read("xero", Xero().write(part, plan)):
            written[line.account] += line.cents
    assert written == expected


def test_several_files_come_singly_zipped_or_from_the_command(hall, tmp_path, monkeypatch):
    monkeypatch.setattr(Xero, "most_lines", 4)
    a_month(hall)
    map_all(hall)
    listed = hall.auditor.get("bookkeeper/files/", month=str(MONDAY))["files"]
    archive = ZipFile(io.BytesIO(download(hall, "xero").content))
    call_command("export_books", "2027-03", output=tmp_path, stdout=io.StringIO())
    assert archive.namelist() == [file["name"] for file in listed] and len(listed) > 1
    for file in listed:
        content = hall.auditor.client.get(file["url"]).content
        assert content == archive.read(file["name"]) == (tmp_path / file["name"]).read_bytes()
        assert len(read("xero", content)) == file["lines"]
    assert download(hall, "xero", part=len(listed) + 1).status_code == 404


def test_the_mapping_refuses_bad_accounts_and_stale_saves_and_travels(hall):
    stale = hall.manager.get(ACCOUNTS)["version"]
    saved = map_all(hall)
    with refused("changed_meanwhile"):
        hall.manager.put(ACCOUNTS, version=stale)
    bad = [{"bank": {"name": name}} for name in ("=A1", "+A", "-A", "@A", "A:", "A\u200bB")]
    for accounts in [*bad, {"bank": {"number": "1,2"}}, {"nothing": {}}, {"drawer:1": {}}]:
        with refused("bad_input"):
            hall.manager.put(ACCOUNTS, accounts=accounts)
    in_file = export_setup()
    hall.manager.put(ACCOUNTS, version=saved["version"], accounts={"bank": {"name": "Other"}})
    assert "“Bank” is replaced" in upload(hall.manager, in_file).text
    assert hall.manager.get(ACCOUNTS) == saved
