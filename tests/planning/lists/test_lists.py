"""Importing staff, the door list, products and ticket types."""

from datetime import date
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from core.audit.models import AuditEntry, RememberedAnswer
from planning.lists.registry import LIST_KINDS
from sales.door.models import ExcludedPerson
from sessions.models import PriceList
from tests.support.hall import refused
from tests.support.lists import send_list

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


def test_every_heading_of_each_blank_example_is_read(hall):
    for key, kind in LIST_KINDS.items():
        blank = hall.manager.client.get(f"/api/v1/lists/{key}/example/").content
        headings = blank.decode("utf-8-sig").strip().split(",")
        places = kind.layout().places(headings)
        assert len(places) == len(headings) and not kind.layout().lacking(places)
        assert hall.manager.client.get(f"/import/{key}/").status_code == 200
