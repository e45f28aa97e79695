from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from core.audit.models import AuditEntry, RememberedAnswer
from hall.staff.models import WrongTries
from hall.staff.services.lockout import TRIES, TRIES_FOR_ONE_OPENER
from hall.web.throttle import WRONG_TRIES_A_MINUTE
from tests.support.staff import PASSWORD, Station, code_of, hire, last_entry


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def test_a_password_signs_in_and_is_audited(station, staff):
    assert station.sign_in("Cashier").json()["go_to"] == "/till/"
    assert station.who == "cashier"
    entry = last_entry()
    assert (entry.action, entry.actor) == ("staff.signed_in", staff["cashier"])
    assert not RememberedAnswer.objects.exists()


@pytest.mark.parametrize("address", ["sign-in/", "sign-out/", "lock/"])
def test_another_site_cannot_sign_a_browser_in_or_out(staff, address):
    browser = Client(enforce_csrf_checks=True)
    if address != "sign-in/":
        browser.force_login(staff["cashier"])
    body = {"username": "cashier", "password": PASSWORD}
    answer = browser.post(f"/api/v1/{address}", body, "application/json")
    assert code_of(answer) == (403, "csrf_failed")


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/me/?a=1", "/me/?a=1"),
        ("/", "/till/"),
        ("/staff/", "/till/"),
        ("/nowhere/", "/till/"),
        ("//example.com/me/", "/till/"),
        ("/\\example.com/me/", "/till/"),
        ("javascript:alert(1)", "/till/"),
    ],
)
def test_signing_in_leads_only_to_our_own_pages_that_they_may_use(station, wanted, reached):
    assert station.sign_in("cashier", next=wanted).json()["go_to"] == reached


def test_nothing_shows_whether_a_username_exists(station, staff):
    hire("volunteer", "runner", password=None)
    staff["caller"].is_active = False
    staff["caller"].save()
    with time_machine.travel(timezone.now(), tick=False):
        answers = [
            [station.sign_in(name, "a wrong guess").json() for _ in range(TRIES + 1)]
            for name in ("cashier", "nobody", "volunteer", "caller")
        ]
    assert answers[0] == answers[1] == answers[2] == answers[3]
    assert "nobody" not in str([*AuditEntry.objects.values(), *WrongTries.objects.values()])


def test_wrong_passwords_lock_until_time_passes(station):
    codes = [code_of(station.sign_in("cashier", "wrong"))[1] for _ in range(TRIES)]
    assert codes == ["sign_in_refused"] * (TRIES - 1) + ["locked_out"]
    assert last_entry().facts == {"username": "cashier", "secret": "password", "locked": True}
    with later(minutes=14):
        answer = station.sign_in("cashier")
        assert code_of(answer) == (429, "locked_out")
        assert 0 < int(answer["Retry-After"]) <= 60
    with later(minutes=16):
        assert station.sign_in("cashier").status_code == 200


def test_a_right_password_starts_the_count_again(station):
    for _ in range(2):
        for _ in range(TRIES - 1):
            station.sign_in("cashier", "wrong")
        assert station.sign_in("cashier").status_code == 200


def test_a_manager_unlocks_a_pin(office, staff):
    till = Station(staff["caller"])
    for _ in range(TRIES):
        till.switch("cashier", "0000")
    assert code_of(till.switch("cashier")) == (429, "locked_out")
    listed = office.get("/api/v1/staff/").json()
    assert [each["username"] for each in listed if each["locked_out"]] == ["cashier"]
    assert Station().sign_in("cashier").status_code == 200
    office.send("post", f"staff/{staff['cashier'].id}/unlock/")
    assert till.switch("cashier").status_code == 200


def test_one_address_cannot_try_name_after_name(station):
    with time_machine.travel(timezone.now(), tick=False):
        for _ in range(WRONG_TRIES_A_MINUTE + 1):
            assert station.sign_in("cashier").status_code == 200
        for number in range(WRONG_TRIES_A_MINUTE):
            assert station.sign_in(f"name{number}").status_code == 403
        assert code_of(station.sign_in("cashier")) == (429, "too_fast")
        assert Station(REMOTE_ADDR="192.0.2.7").sign_in("cashier").status_code == 200
    with later(seconds=61):
        assert station.sign_in("cashier").status_code == 200


def test_a_pin_works_only_where_somebody_has_signed_in(station):
    assert code_of(station.switch("manager")) == (403, "password_needed")
    assert station.get("/switch/").url.startswith("/sign-in/")
    station.sign_in("cashier")
    station.switch("manager")
    assert station.who == "manager"
    station.send("post", "sign-out/")
    assert code_of(station.switch("manager")) == (403, "password_needed")


def test_a_locked_station_has_nobody_signed_in(station):
    station.sign_in("cashier")
    cookie_before = station.cookies["sessionid"].value
    station.send("post", "lock/")
    assert station.who is None
    assert station.get("/me/").url == "/switch/?next=/me/"
    assert station.get("/me/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    copy = Station()
    copy.cookies["sessionid"] = cookie_before
    assert copy.who is None
    assert code_of(station.switch("caller", "0000")) == (403, "sign_in_refused")
    assert station.switch("caller").json()["go_to"] == "/console/"


def test_a_lock_lapses_overnight_or_when_its_owner_leaves(station, office, staff):
    station.sign_in("cashier")
    station.send("post", "lock/")
    other = Station(staff["caller"])
    other.send("post", "lock/")
    office.send("patch", f"staff/{staff['caller'].id}/", is_active=False)
    assert code_of(other.switch("runner")) == (403, "password_needed")
    with later(hours=17):
        assert code_of(station.switch("runner")) == (403, "password_needed")


def a_known_station(opener="cashier"):
    station = Station(REMOTE_ADDR="192.0.2.7")
    station.sign_in(opener)
    return station


def test_wrong_pins_at_one_station_lock_no_other(staff):
    here, there = a_known_station(), a_known_station()
    for _ in range(TRIES):
        there.switch("manager", "0000")
    assert here.switch("manager").status_code == 200
    assert code_of(there.switch("manager")) == (429, "locked_out")


def test_opening_more_stations_gains_a_volunteer_few_guesses(office, staff):
    for _ in range(TRIES_FOR_ONE_OPENER):
        a_known_station().switch("manager", "0000")
    assert code_of(a_known_station().switch("manager")) == (429, "locked_out")
    assert a_known_station("caller").switch("manager").status_code == 200
    listed = office.get("/api/v1/staff/").json()
    assert [each["username"] for each in listed if each["locked_out"]] == ["manager"]
