"""A province that is only a module and a place in the registry runs a hall."""

import pytest
from pytest_django.asserts import assertInHTML

from demo.samples import programs
from games.services.perms import import_perm
from hall.details.selectors.hall import the_hall
from hall.details.services.setup import setup_code
from hall.provinces.registry import JURISDICTIONS
from hall.staff.roles import STAFF
from hall.time_zones import zone_choices
from tests.hall.provinces.north_shore import NORTH_SHORE
from tests.support.faces import RULEBOOK
from tests.support.hall import SampleHall, refused
from tests.support.prizes import set_prize, slips
from tests.support.staff import PASSWORD, PIN, Station


@pytest.fixture(autouse=True)
def registered(db, clock, monkeypatch):
    monkeypatch.setitem(JURISDICTIONS, NORTH_SHORE.code, NORTH_SHORE)


def set_up(jurisdiction):
    hall = {"name": "Shore Hall", "time_zone": "America/Regina", "jurisdiction": jurisdiction}
    manager = {"username": "boss", "name": "The Boss", "password": PASSWORD, "pin": PIN}
    return Station().send("post", "set-up/", code=setup_code(), hall=hall, manager=manager)


class ShoreHall(SampleHall):
    """It is founded and given the sample through the API, as a new hall would be."""

    def __init__(self, clock):
        assert set_up(NORTH_SHORE.code).status_code < 300
        self.clock, self.jurisdiction, self.zone = clock, NORTH_SHORE.code, the_hall().zone
        for role in STAFF:
            setattr(self, role, self.hire(role.value, role.value))
        for name, file in ((programs.SINGLE_PERM, "faces"), (programs.DUAL_PERM, "dual_faces")):
            import_perm(actor=None, name=name, content=(RULEBOOK / f"{file}.csv").read_bytes())
        self.manager.post("sample-set-up/")


def test_a_new_hall_is_offered_it_with_its_time_zone():
    page = Station().get("/set-up/").text
    assertInHTML('<option value="north_shore">North Shore</option>', page)
    assert '"north_shore": "America/Regina"' in page
    assert list(zone_choices().values())[:5] == [
        "Ontario (Eastern)",
        "Alberta",
        "North Shore (Central)",
        "Northwestern Ontario (Central)",
        "Atikokan (no clock changes)",
    ]
    error = set_up("south_shore").json()["error"]
    assert error["message"] == "Choose Ontario, Alberta or North Shore."


def test_its_game_closes_and_its_prize_is_held_as_its_module_says(clock):
    hall = ShoreHall(clock)
    set_prize("mini-1", kind="fixed", amount_cents=20_00)
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    hall.claim(1)
    with refused("ask_first"):
        hall.caller.post(hall.in_game("close-part/"))
    hall.ask()
    hall.wait(9)
    with refused("too_soon"):
        hall.caller.post(hall.in_game("close-part/"))
    hall.wait(1)
    (number,) = slips(hall.caller.post(hall.in_game("close-part/"))["closing"])
    prize = hall.paymaster.get(f"prizes/{number}/")
    assert (prize["amount_cents"], prize["holds"]) == (20_00, ["signature"])
    hall.assert_books_are_sound()


def test_its_house_rules_clauses_guide_and_menus_follow_its_module(clock):
    hall = ShoreHall(clock)
    with refused() as refusal:
        hall.manager.patch("house-rules/", hold_from_cents=500_00)
    assert "North Shore lets no hall change" in refusal.message
    with refused() as refusal:
        hall.manager.put("policies/clause-7-a/", title="Snow days", text="We close at ___ below.")
    assert "Fill in each ___" in refusal.message
    hall.manager.put("policies/clause-7-a/", title="Snow days", text="We close at 40 below.")

    guide = hall.manager.client.get("/guide/").text
    for words in (
        "21 or older",
        "asks once for other winners",
        "Snow days (7 a)",
        "winner to sign",
    ):
        assert words in guide
    reports = hall.manager.client.get("/reports/").text
    assert '"/reports/sales/"' in reports
    for address in ("/reports/fro/", "/reports/turbo/", "/withheld/", "/turbo/"):
        assert f'"{address}"' not in reports
