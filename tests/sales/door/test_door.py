from datetime import timedelta

import pytest

from core.audit.models import AuditEntry, RememberedAnswer
from core.commands import command
from sales.accounts.models import PlayerAccount
from sales.accounts.services.players import FROM_ACCOUNT, close_account
from tests.support.hall import MONDAY, refused
from tests.support.players import PLAYER_PIN, new_player

DAY_SECONDS = 24 * 60 * 60


def test_staff_check_a_name_until_the_exclusion_ends(hall):
    def found(name):
        return [person["name"] for person in hall.cashier.get("exclusions/", name=name)]

    hall.manager.post("exclusions/", name="Zoé O'Test", ground="self", until="2027-03-01")
    barred = hall.manager.post("exclusions/", name="Sample Name", ground="hall")
    with refused("bad_input"):
        hall.manager.post("exclusions/", name="Past", ground="hall", until="2027-02-28")
    assert found("otest zoe") == ["Zoé O'Test"]
    page = hall.runner.client.get("/door/").text
    assert "March 1, 2009" in page and "Sample Name" in page
    assert "Self-excluded" not in page
    hall.wait(DAY_SECONDS)
    assert found("") == ["Sample Name"]
    hall.manager.post(f"exclusions/{barred['id']}/end/", reason="Lifted for Sample NAME")
    assert found("") == []
    kept = str([*AuditEntry.objects.values("facts"), *RememberedAnswer.objects.values("answer")])
    assert "sample name" not in kept.lower() and "Lifted for … …" in kept


def test_a_misspelt_name_still_finds_an_excluded_person(hall):
    hall.manager.post("exclusions/", name="Catherine Example", ground="self")
    found = [hall.cashier.get("exclusions/", name=name) for name in ("Katherine Exampel", "Karl")]
    assert list(map(len, found)) == [1, 0]


def exclude(hall, name="Ed Example", **more):
    facts = {"ground": "self", "born_on": "1950-03-07", "until": "2028-03-01"} | more
    return hall.manager.post("exclusions/", name=name, **facts)["id"]


def test_the_door_finds_the_name_that_an_id_shows(hall):
    exclude(hall, "Robert Sample")
    for name in ("Robert James Sample", "Mr Robert Sample", "Bob Sample", "SAMPLE, R.", "samp"):
        assert len(hall.cashier.get("exclusions/", name=name)) == 1
        assert "may be on the list" in hall.cashier.client.get("/door/", {"name": name}).text
    assert "Not on the list" in hall.cashier.client.get("/door/", {"name": "Alice Sample"}).text


@pytest.mark.parametrize("born_on", ["1950-03-07", "1950-07-03"])
def test_a_manager_decides_before_a_near_match_opens_an_account(hall, born_on):
    exclusion = exclude(hall)
    edward = {"name": "Edward Example", "born_on": born_on, "pin": PLAYER_PIN}
    for who in (hall.cashier, hall.manager):
        with refused("manager_must_decide"):
            who.post("accounts/", **edward)
    edward["decision"] = "Edward's licence has another address"
    with refused("approval_needed"):
        hall.cashier.post("accounts/", **edward)
    assert not PlayerAccount.objects.exists()
    assert hall.cashier.post("accounts/", **edward, approval=hall.manager.approval)["barred"] == ""
    step = AuditEntry.objects.get(action="account.opened").facts["steps"][0]
    assert (step["exclusion"], step["approved_by"]) == (exclusion, "manager")
    assert (step["decision"], step["reason"]) == (
        "somebody else",
        "…'s licence has another address",
    )
    with refused("excluded"):
        hall.manager.post("accounts/", **edward | {"name": "Ed Example", "born_on": "1950-03-07"})


def test_a_new_exclusion_reaches_the_accounts_that_are_already_open(hall):
    hall.open()
    same, cleared, confirmed, stranger = (
        new_player(hall, name=name, born_on=born_on)
        for name, born_on in (
            ("EXAMPLE, Ed", "1950-03-07"),
            ("Edward Example", "1950-03-08"),
            ("Eddie Example", "1951-03-07"),
            ("Edward Example", "1984-12-25"),
        )
    )
    exclusion = exclude(hall)
    stranger.buy()
    with refused("device_ended"):
        same.buy()
    with refused("excluded"):
        cleared.buy()
    door = hall.manager.client.get("/door/").text
    assert [each.code in door for each in (same, cleared, stranger)] == [False, True, False]

    def decide(player, same_person, who=hall.manager):
        facts = {"exclusion_id": exclusion, "same_person": same_person, "reason": "Saw the ID"}
        who.post(player.at("exclusion-decisions/"), **facts)

    with refused("approval_needed"):
        decide(cleared, False, hall.cashier)
    decide(cleared, False)
    cleared.buy()
    decide(confirmed, True)
    for player in (same, confirmed):
        with refused("nothing_to_decide"):
            decide(player, False)
        with refused("excluded"):
            player.buy_at_till()


def test_a_nickname_is_no_way_to_a_second_account(hall):
    new_player(hall, name="Robert Sample", limit_cents=10_00)
    with refused("manager_must_decide"):
        new_player(hall, name="Bob Sample", born_on="1950-01-06")
    new_player(hall, name="Bob Sample", decision="Twins", approval=hall.manager.approval)


def test_nothing_shortens_a_self_exclusion(hall):
    player = new_player(hall, name="Ed Example", born_on="1950-03-07")
    exclusion = exclude(hall, until="2027-03-31", description=FROM_ACCOUNT)
    assert "Nobody can shorten it" in hall.manager.questions[-1]
    endless = exclude(hall, "Zelda Quill", until=None)
    assert (
        "No last day was entered. Is Zelda Quill to be excluded for life?"
        in hall.manager.questions[-1]
    )
    hall.cashier.post(player.at("exclusion/"), days=1, pin=PLAYER_PIN)
    hall.cashier.post(player.at("cash-out/"), pin=PLAYER_PIN)
    command("accounts.purged")(close_account)(PlayerAccount.objects.get())
    hall.wait(30 * DAY_SECONDS)
    for each in (exclusion, endless):
        with refused("self_exclusion_stands"):
            hall.manager.post(f"exclusions/{each}/end/", reason="They asked")
    assert hall.cashier.get("exclusions/", name="Ed")[0]["until"] == "2027-03-31"
    hall.wait(DAY_SECONDS)
    hall.manager.post(f"exclusions/{exclusion}/end/", reason="It has run out")


def test_a_limit_is_on_what_is_spent_today_whichever_session_it_is_for(hall):
    hall.open()
    player = new_player(hall, limit_cents=hall.price("6 ON Regular Book"))
    player.buy()
    tomorrow = str(MONDAY + timedelta(days=1))
    hall.session = hall.manager.post("sessions/", session_type="evening", business_date=tomorrow)
    for buy in (player.buy, player.buy_at_till):
        with refused("over_limit"):
            buy()
    hall.wait(DAY_SECONDS)
    player.buy()
    with refused("over_limit"):
        hall.cashier.post(player.at("instant-games/"), pin=PLAYER_PIN, amount_cents=1, game="Tap")


def test_what_was_bought_ahead_counts_on_the_day_that_it_was_bought(hall):
    hall.open()
    tomorrow = str(MONDAY + timedelta(days=1))
    hall.session = hall.manager.post("sessions/", session_type="evening", business_date=tomorrow)
    player = new_player(hall)
    paid = player.buy()["total_cents"]
    assert hall.cashier.get(player.at())["spent_today_cents"] == paid
    hall.wait(DAY_SECONDS)
    assert hall.cashier.get(player.at())["spent_today_cents"] == 0
