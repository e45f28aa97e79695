"""Importing staff, the door list, products and ticket types."""

from datetime import date
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from core import commands
from core.audit.models import AuditEntry, RememberedAnswer
from core.errors import Refusal
from planning.lists.registry import LIST_KINDS
from planning.lists.services import import_list
from sales.accounts.models import Device
from sales.door.models import ExcludedPerson
from sessions.models import PriceList
from tests.support.hall import refused
from tests.support.lists import send_list
from tests.support.players import new_player

HERE = Path(__file__).parent


def run(*arguments):
    out = StringIO()
    call_command("import_list", *map(str, arguments), stdout=out)
    return out.getvalue().splitlines()[-1]


def types(hall):
    facts = ("name", "form_number", "ticket_count", "price_cents", "prizes_cents")
    found = hall.manager.get("ticket-types/")
    return [tuple(each["settings"][fact] for fact in facts) for each in found]


def test_ticket_types_are_imported_once_and_changed_by_their_profit(hall):
    before = types(hall)
    assert run("tickets", HERE / "tickets.csv", "--dry-run").endswith("Nothing was changed.")
    assert types(hall) == before
    assert run("tickets", HERE / "tickets.csv") == "3 rows read: 3 new."
    assert run("tickets", HERE / "tickets.csv") == "3 rows read: 3 unchanged."
    send_list(hall.manager, "tickets", "Jeu;Billets;Prix;Profit\nmaple cash;600;1,00 $;150")
    assert types(hall)[len(before) :] == [
        ("Lucky Loon", "LL21", 2000, 1_00, 1400_00),
        ("Maple Cash", "MC07", 600, 1_00, 450_00),
        ("Petit Trésor", "PT33", 1092, 50, 368_00),
    ]


def test_one_bad_row_refuses_the_file_and_an_unlikely_one_is_questioned(hall):
    before, entries = types(hall), AuditEntry.objects.count()
    good = "Name,Tickets,Price,Prizes\nA,100,1,70\n"
    for row, cause in (
        ("B,0,1,70", "Line 3: check “Tickets”. Enter 1 or more."),
        ("B,100,1,", "Line 3: there is nothing under “Prizes”"),
        ("a,100,1,60", "Line 3: a is already on line 2"),
    ):
        with pytest.raises(AssertionError, match=cause):
            send_list(hall.manager, "tickets", good + row)
    [caution] = send_list(hall.manager, "tickets/preview", f"{good}B,100,1,700")["cautions"]
    assert "would take $100.00 and pay $700.00" in caution
    with refused("confirmation_needed"):
        send_list(hall.manager, "tickets", f"{good}B,100,1,700", {"Confirmed": "none"})
    with refused("not_allowed"):
        send_list(hall.cashier, "tickets", good)
    assert types(hall) == before
    assert not AuditEntry.objects.filter(number__gt=entries, action="list.imported").exists()


def test_staff_are_added_once_and_the_last_manager_stays(hall):
    content = (HERE / "staff.csv").read_bytes()
    assert send_list(hall.manager, "staff", content)["new"] == 2
    assert send_list(hall.manager, "staff", content)["unchanged"] == 2
    send_list(hall.manager, "staff", 'Nom,Poste\n"SAMPLE, PAT",Caissière et vendeuse')
    staff = {each["username"]: (each["name"], each["roles"]) for each in hall.manager.get("staff/")}
    assert staff["emile.exemple"] == ("Émile Exemple", ["cashier", "caller"])
    assert staff["pat.sample"] == ("Pat Sample", ["cashier", "runner"])
    with pytest.raises(AssertionError, match=r"Line 2: .* last manager"):
        send_list(hall.manager, "staff", "Name,Role\nManager,caller")


def test_the_door_list_asks_about_dates_and_keeps_names_out_of_the_record(hall, tmp_path):
    file = tmp_path / "door.csv"
    file.write_text(
        "Nom,Prénom,DOB,Type,Until\nZebedee,Ann,02/03/1950,Self-exclusion,for life\n"
        "Gone,Bob,,Court,2020-01-01\n",
        encoding="utf-8",
    )
    with pytest.raises(CommandError, match="--date-order dmy"):
        run("door", file)
    with refused("date_order_needed"):
        send_list(hall.manager, "door", file.read_bytes())
    assert send_list(hall.manager, "door", file.read_bytes(), date_order="dmy")["new"] == 1
    assert run("door", file, "--date-order", "dmy") == "2 rows read: 1 unchanged, 1 skipped."
    held = ExcludedPerson.objects.values_list("name", "born_on", "ground", "until")
    assert list(held) == [("Ann Zebedee", date(1950, 3, 2), "self", None)]
    kept = [
        *AuditEntry.objects.values_list("facts"),
        *RememberedAnswer.objects.values_list("answer"),
    ]
    assert "Zebedee" not in str(kept)


def test_a_self_exclusion_is_for_life_only_where_the_file_says_so(hall, tmp_path):
    file = tmp_path / "door.csv"
    for heading, cell in (("Until", ""), ("Until", "n/a"), ("Lifted on", "2030-01-01")):
        file.write_text(f"Name,Type,{heading}\nAl Barred,Hall,\nAnn Example,Self,{cell}\n")
        with pytest.raises(CommandError, match="Line 3: this self-exclusion has no last day"):
            run("door", file)
    assert not ExcludedPerson.objects.exists()


def test_an_imported_exclusion_shuts_out_its_player_and_no_other(hall):
    hall.open()
    for name in ("Zed Barred", "Ann Example"):
        new_player(hall, name=name)
    send_list(hall.manager, "door", "Name,Born,Type\nZed Barred,1950-06-01,Court")
    assert [each.account.name for each in Device.objects.in_use()] == ["Ann Example"]


def test_only_the_saving_takes_the_write_lock_and_it_notices_a_change(hall, monkeypatch):
    files = {
        "staff": "Name,Role\nAl New,caller",
        "door": "Name\nAl Barred",
        "products": "Name,Kind,Price\nTea,goods,2",
        "tickets": "Name,Tickets,Price,Prizes\nA,100,1,70",
        "bank": "Date,Amount\n2027-02-01,-5",
    }
    for key, content in files.items():
        kind = LIST_KINDS[key]

        def overtaken(actor, records, check=kind.check, key=key, content=content):
            checked = check(actor, records)
            monkeypatch.undo()
            import_list(actor=None, kind=LIST_KINDS[key], content=content.encode())
            return checked

        hall.manager.get("staff/")  # Signing in is a write.
        monkeypatch.setattr(commands, "take_lock", lambda _: pytest.fail("It took the lock."))
        assert send_list(hall.manager, f"{key}/preview", content)["new"] == 1
        monkeypatch.setattr(kind, "check", overtaken)
        with pytest.raises(Refusal, match="Someone changed this list"):
            import_list(actor=None, kind=kind, content=content.encode())


def test_products_are_priced_from_today_and_a_barcode_gets_its_zero_back(hall):
    old = list(PriceList.objects.values_list("id", "prices_cents"))
    content = (
        "Item,Type,Price,Evening,HST,UPC\n"
        "Blue dauber,Goods,$2.00,2.25,13%,36000291452\n"
        "6 ON Regular Book,,,$17,,\n"
    )
    preview = send_list(hall.manager, "products/preview", content)
    assert [row["outcome"] for row in preview["rows"]] == ["new", "changed"]
    assert "This changes today’s prices or pots." in preview["cautions"]
    send_list(hall.manager, "products", content)
    assert send_list(hall.manager, "products", content)["unchanged"] == 2
    assert list(PriceList.objects.values_list("id", "prices_cents"))[: len(old)] == old
    [dauber] = [each for each in hall.manager.get("products/") if each["name"] == "Blue dauber"]
    assert (dauber["barcode"], dauber["tax_bp"]) == ("036000291452", 13_00)
    hall.open()
    assert (hall.price("Blue dauber"), hall.price("6 ON Regular Book")) == (2_25, 17_00)


def test_a_canteen_of_150_goods_fits_one_price_list_and_one_sale(hall):
    rows = "".join(f"Snack {n},Goods,1.00\n" for n in range(150))
    send_list(hall.manager, "products", f"Item,Type,Evening\n{rows}")
    hall.open()
    items = {f"snack-{n}": 1 for n in range(150)}
    receipt = hall.cashier.post(hall.at("sales/"), items=items, total_cents=150_00)
    assert len(receipt["lines"]) == 150


def test_a_cheque_keeps_its_number_when_a_spreadsheet_gives_it_decimals(hall):
    preview = send_list(hall.manager, "bank/preview", "Date,Cheque,Amount\n2027-02-01,0101.0,-5")
    assert preview["rows"][0]["cells"][2] == "101"


def test_every_heading_of_each_blank_example_is_read(hall):
    for key, kind in LIST_KINDS.items():
        blank = hall.manager.client.get(f"/api/v1/lists/{key}/example/").content
        headings = blank.decode("utf-8-sig").strip().split(",")
        places = kind.layout().places(headings)
        assert len(places) == len(headings) and not kind.layout().lacking(places)
        assert hall.manager.client.get(f"/import/{key}/").status_code == 200
