"""Nothing outlives a person's removal, their loss of a role, or their old password."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from core.errors import NotAllowed
from hall.staff.models import Staff
from hall.staff.services.approvals import check_pin, require_approval
from hall.staff.services.staff import change_staff, set_password
from tests.support.hall import refused
from tests.support.players import Player, new_player
from tests.support.staff import PASSWORD, PIN, Station, code_of, last_entry


def issue(manager):
    issued = manager.post("tokens/", name="Bookkeeping", roles=["manager"])
    return issued["token"]["id"], Client(headers={"Authorization": f"Bearer {issued['secret']}"})


def works(program):
    return {200: True, 401: False}[program.get("/api/v1/backups/").status_code]


def leave_and_return(person):
    for is_active in (False, True):
        change_staff(actor=None, staff_id=person.id, is_active=is_active)


def new_password(person):
    set_password(actor=None, staff_id=person.id, password="four other plain words")


@pytest.mark.parametrize("change", [{"is_active": False}, {"roles": ["cashier"]}])
def test_a_token_ends_with_its_manager_unless_another_takes_it_over(hall, change):
    leaver = hall.hire("leaver", "manager")
    (_, left), (handed_id, handed), (_, others) = issue(leaver), issue(leaver), issue(hall.manager)
    taken = hall.manager.post(f"tokens/{handed_id}/take-over/")
    assert taken["keeper"]["username"] == "manager"
    hall.manager.patch(f"staff/{leaver.staff.id}/", **change)
    assert "tokens end with Leaver" in hall.manager.questions[-1]
    assert last_entry().facts["tokens_revoked"] == ["Bookkeeping"]
    hall.manager.patch(f"staff/{leaver.staff.id}/", is_active=True, roles=["manager"])
    assert [works(left), works(handed), works(others)] == [False, True, True]
    change_staff(actor=None, staff_id=hall.manager.staff.id, **change)
    assert not works(handed)


def test_an_upgrade_ends_the_tokens_of_managers_who_had_already_left(hall):
    leaver = hall.hire("leaver", "manager")
    (_, left), (_, kept) = issue(leaver), issue(hall.manager)
    Staff.objects.filter(id=leaver.staff.id).update(is_active=False)
    import_module("hall.migrations.0004_end_tokens_left_behind").end_tokens(apps, None)
    assert [works(left), works(kept)] == [False, True]


def test_somebody_who_is_reactivated_signs_in_again(staff, station):
    station.sign_in("cashier")
    leave_and_return(staff["cashier"])
    assert station.who is None
    station.sign_in("cashier")
    assert station.who == "cashier"


@pytest.mark.parametrize("ending", [leave_and_return, new_password])
def test_stations_that_they_opened_or_locked_stop_taking_pins(staff, ending):
    locked, handed_on, handed_on_and_locked, taken_and_locked, others = (
        Station() for _ in range(5)
    )
    for each in (locked, handed_on, handed_on_and_locked):
        each.sign_in("cashier")
    for each in (taken_and_locked, others):
        each.sign_in("runner")
    handed_on.switch("caller")
    handed_on_and_locked.switch("caller")
    taken_and_locked.switch("cashier")
    for each in (locked, handed_on_and_locked, taken_and_locked, others):
        each.send("post", "lock/")
    ending(staff["cashier"])
    assert handed_on.who == "caller"
    for each in (locked, handed_on, handed_on_and_locked, taken_and_locked):
        assert code_of(each.switch("manager")) == (403, "password_needed")
    assert others.switch("manager").status_code == 200


def test_the_station_where_a_password_is_changed_still_takes_pins(station):
    station.sign_in("cashier")
    station.send("put", "me/password/", current_password=PASSWORD, password="a new long phrase")
    assert station.switch("caller").status_code == 200


@pytest.mark.parametrize("change", [{"is_active": False}, {"roles": ["runner"]}])
def test_an_approval_that_waits_for_its_turn_ends_with_the_approver(staff, change):
    approver = check_pin(username="paymaster", pin=PIN)
    change_staff(actor=None, staff_id=approver.id, **change)
    with pytest.raises(NotAllowed, match="second person"):
        require_approval(actor=staff["cashier"], approver=approver, roles=["paymaster"], of="It")


def test_a_pairing_code_ends_with_the_cashier_who_showed_it(hall):
    player = new_player(hall, paired=False)
    code = player.pairing_code()
    hall.manager.patch(f"staff/{hall.cashier.staff.id}/", is_active=False)
    with refused("bad_pairing_code"):
        Player(hall, player.code).post("play/pair/", code=code)
