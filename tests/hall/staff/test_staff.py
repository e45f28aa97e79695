import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from core.audit.models import AuditEntry, RememberedAnswer
from core.commands import command
from core.errors import NotAllowed
from hall.details.models import Hall
from hall.staff.models import Staff, Token
from hall.staff.services.approvals import check_pin, require_approval
from hall.staff.services.lockout import TRIES
from tests.support.staff import PASSWORD, PIN, Station, code_of, hire, last_entry

NEW = {"username": "Floor.2", "name": "Second Runner", "roles": ["runner", "cashier"]}
NEW_PASSWORD = "another few words"


def test_a_new_person_can_sign_in_and_no_secret_is_kept(office, station):
    answer = office.send("post", "staff/", **NEW, password=NEW_PASSWORD, pin="90210457")
    assert (answer.status_code, answer.json()["roles"]) == (201, ["cashier", "runner"])
    assert station.sign_in("floor.2", NEW_PASSWORD).json()["go_to"] == "/"
    assert station.switch("floor.2", "90210457").status_code == 200
    kept = str([list(model.objects.values()) for model in (Staff, AuditEntry, RememberedAnswer)])
    assert NEW_PASSWORD not in kept
    assert "90210457" not in kept


@pytest.mark.parametrize(
    "bad",
    [
        {"username": "CASHIER"},
        {"username": "two words"},
        {"roles": []},
        {"password": "short"},
        {"password": "Password1"},
        {"pin": "123"},
        {"pin": "12ab"},
    ],
)
def test_bad_details_are_named(office, bad):
    answer = office.send("post", "staff/", **NEW | bad)
    assert (answer.status_code, answer.json()["error"]["fields"].keys()) == (400, bad.keys())


@pytest.mark.parametrize("change", [{"is_active": False}, {"roles": ["cashier"]}])
def test_the_last_manager_who_can_sign_in_stays(office, staff, change):
    address = f"staff/{staff['manager'].id}/"
    hire("deputy", "manager", password=None)
    office.send("post", "tokens/", name="Robot", roles=["manager"])
    assert code_of(office.send("patch", address, **change)) == (409, "last_manager")
    hire("owner", "manager")
    assert office.send("patch", address, **change).status_code == 200


def test_changes_reach_somebody_who_is_signed_in(office, staff):
    till, address = Station(staff["cashier"]), f"staff/{staff['cashier'].id}/"
    office.send("patch", address, roles=["auditor"])
    assert last_entry().facts == {"username": "cashier", "changed": {"roles": ["auditor"]}}
    assert till.get("/api/v1/staff/").status_code == 200
    office.send("patch", address, is_active=False)
    assert till.who is None
    assert code_of(office.switch("cashier")) == (403, "sign_in_refused")


def test_a_reset_replaces_the_secrets_and_signs_them_out(office, staff):
    till, address = Station(staff["cashier"]), f"staff/{staff['cashier'].id}/"
    office.send("put", f"{address}password/", password=NEW_PASSWORD)
    office.send("put", f"{address}pin/", pin="8642")
    assert till.who is None
    assert [till.sign_in("cashier", p).status_code for p in (PASSWORD, NEW_PASSWORD)] == [403, 200]
    assert [till.switch("cashier", pin).status_code for pin in (PIN, "8642")] == [403, 200]


def test_changing_my_own_secrets_needs_my_password(staff):
    here, elsewhere = Station(staff["caller"]), Station(staff["caller"])
    assert here.send("put", "me/pin/", current=PIN, pin="8642").status_code == 400
    assert here.send("put", "me/pin/", current=PASSWORD, pin="8642").status_code == 204
    assert check_pin(username="caller", pin="8642") == staff["caller"]
    for current, status in (("a guess", 400), (PASSWORD, 204)):
        answer = here.send("put", "me/password/", current_password=current, password=NEW_PASSWORD)
        assert answer.status_code == status
    assert (here.who, elsewhere.who) == ("caller", None)


def test_the_recover_command_lets_a_manager_back_in(station, monkeypatch):
    monkeypatch.setattr("core.management.base.HallCommand.migrates_first", False)
    for _ in range(TRIES):
        station.sign_in("manager", "forgotten")
    with pytest.raises(CommandError, match="Managers: manager"):
        call_command("recover", "boss")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"short\n{NEW_PASSWORD}\n"))
    with pytest.raises(CommandError, match="at least 8"):
        call_command("recover", "manager")
    call_command("recover", "manager", stdout=io.StringIO())
    assert last_entry().action == "staff.recovered"
    assert station.sign_in("manager", NEW_PASSWORD).status_code == 200


def issue(office, *roles):
    issued = office.send("post", "tokens/", name="Bookkeeping", roles=roles).json()
    headers = {"Authorization": f"Bearer {issued['secret']}"}
    return issued, Client(enforce_csrf_checks=True, headers=headers)


def test_a_token_holds_its_roles_until_it_is_revoked(office):
    issued, program = issue(office, "auditor")
    assert "Bookkeeping" not in program.get("/api/v1/staff/").text
    assert program.get("/api/v1/me/").json()["name"] == "Bookkeeping"
    assert code_of(program.post("/api/v1/staff/1/unlock/")) == (403, "not_allowed")
    assert program.get("/me/").status_code == 302
    kept = [list(model.objects.values()) for model in (Token, AuditEntry, RememberedAnswer)]
    assert issued["secret"] not in str(kept) + office.get("/tokens/").text
    office.send("delete", f"tokens/{issued['token']['id']}/")
    assert code_of(program.get("/api/v1/me/")) == (401, "bad_token")


def test_a_token_writes_under_its_own_name_but_cannot_make_a_way_in(office):
    issued, program = issue(office, "manager")
    for address, body in (("staff/", NEW), ("tokens/", {"name": "Copy", "roles": ["manager"]})):
        answer = program.post(f"/api/v1/{address}", body, "application/json")
        assert code_of(answer) == (403, "not_allowed")
    assert program.delete(f"/api/v1/tokens/{issued['token']['id']}/").status_code == 200
    assert last_entry().actor.name == "Bookkeeping"


@command("test.approved")
def adjust(*, actor, approver):
    require_approval(actor=actor, approver=approver, roles=["manager", "chairperson"], of="This")


def refusal_of(**who):
    with pytest.raises(NotAllowed) as refusal:
        adjust(**who)
    return refusal.value.code, refusal.value.details


def test_an_approval_needs_somebody_else_in_the_right_role(office, staff):
    manager = staff["manager"]
    others = {"approvers": [{"username": "chairperson", "name": "Chairperson"}]}
    issue(office, "manager")
    program = Token.objects.get().program
    assert refusal_of(actor=manager, approver=None) == ("approval_needed", others)
    assert refusal_of(actor=manager, approver=manager) == ("approval_refused", others)
    assert refusal_of(actor=manager, approver=staff["caller"]) == ("approval_refused", others)
    assert refusal_of(actor=program, approver=manager) == ("approval_refused", others)
    adjust(actor=manager, approver=staff["chairperson"])
    assert last_entry().facts == {"approved_by": "chairperson"}
    Hall.objects.update(practice=True)
    assert refusal_of(actor=manager, approver=None)[1] == others | {"practice_pin": "1234"}
