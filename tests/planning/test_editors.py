from datetime import timedelta

from demo.samples import club
from demo.samples.programs import DUAL_PERM, SINGLE_PERM
from hall.house_rules import HouseRules
from tests.planning.programs import change_game, evening_prices, game_in, save, save_prices
from tests.support.hall import MONDAY, refused
from tests.support.staff import hire

TUESDAY = MONDAY + timedelta(days=1)


def test_codes_come_from_names_and_outlast_them(manager):
    made = [manager.post("products/", name=name)["code"] for name in ("Big $ Win", "Big Win", "50")]
    assert made == ["big-win", "big-win-2", "item-50"]
    assert manager.put("products/big-win/", name="Small Win", code="other")["code"] == "big-win"
    with refused("bad_input") as refusal:
        manager.post("products/", name="small win")
    assert "already a product “Small Win”" in refusal.fields["name"]
    manager.put("product-order/", order=made[::-1])
    manager.delete("products/big-win-2/")
    manager.post("products/", name="Last")
    assert [each["name"] for each in manager.get("products/")] == ["50", "Small Win", "Last"]


def test_what_is_in_use_is_not_removed(hall):
    hall.open("Matinee")
    for address, reason in {
        "products/lightning/": "played on in Lightning, in the program “Regular",
        "products/loonie-pot-ticket/": "feeds the pot “Loonie”",
        "session-types/matinee/": "has been held",
        "session-types/budget/": "only session that plays for the pot “Budget Super Jackpot”",
        "programs/budget/": "played at Budget",
        f"price-lists/{evening_prices(hall)['id']}/": "would have no prices today",
    }.items():
        with refused("in_use") as refusal:
            hall.manager.delete(address)
        assert reason in refusal.message


def test_the_sample_is_cut_down_to_one_night_without_untangling_it_first(hall):
    manager = hall.manager
    manager.post("pots/budget-super-jackpot/retire/")
    for code in ("matinee", "budget", "late-night"):
        manager.delete(f"session-types/{code}/")
    assert list(manager.get("week/")["starts"]) == ["evening"]
    assert manager.get("pots/super-jackpot/")["settings"]["session_types"] == ["evening"]
    manager.delete("programs/budget/")
    program = manager.get("programs/regular/")
    program["games"].remove(game_in(program, "Club Special"))
    save(hall, program)
    manager.delete("products/club-special/")
    assert "club-special" not in evening_prices(hall)["prices_cents"]
    assert hall.open()["name"] == "Evening"


def test_the_schedule_with_a_closed_day_and_an_event_on_it(manager):
    manager.post("session-types/", name="Evening", days=["monday", "tuesday"], starts_at="19:00")
    manager.put("week/", starts={"evening": {"tuesday": "18:30", "wednesday": "19:00"}})
    manager.post("closed-days/", date=str(TUESDAY), until=str(TUESDAY + timedelta(days=1)))
    event = {"date": str(TUESDAY), "session_type": "evening", "name": "Gala", "starts_at": "20:00"}
    event_id = manager.post("special-events/", **event)["id"]

    def week():
        return [(e["business_date"][-2:], e["name"]) for e in manager.get("schedule/", days=7)]

    assert week() == [("02", "Gala")]
    with refused("bad_input"):
        manager.post("special-events/", **event)
    with refused("bad_input"):
        manager.put("week/", starts={"evening": {"monday": "19:00+02:00"}})
    manager.delete(f"special-events/{event_id}/")
    manager.delete(f"closed-days/{manager.get('closed-days/')[0]['id']}/")
    assert week() == [("03", "Evening")]


def test_later_prices_wait_for_their_day_and_three_for_five_is_sold(hall):
    prices = evening_prices(hall)["prices_cents"] | {"6-on-regular-book": 9_00}
    offer = {"items": {"super-jackpot": 3}, "price_cents": 5_00}
    later = {"session_type": "evening", "starts_on": str(TUESDAY), "prices_cents": prices}
    saved = hall.manager.post("price-lists/", **later, packages=[offer])
    [package] = saved["packages"]
    assert package["name"] == "3 × Super Jackpot for $5"
    editor = hall.manager.client.get(f"/price-lists/{saved['id']}/").text
    assert package["name"] not in editor  # Sent back, it would still say $5 at another price.
    hall.open()
    assert hall.price("6 ON Regular Book") == 8_00
    hall.open(day=TUESDAY)
    basket = {"items": {"6-on-regular-book": 1}, "packages": {package["code"]: 1}}
    assert hall.cashier.post(hall.at("sales/"), **basket, total_cents=14_00)["total_cents"] == 14_00


def test_no_edit_reaches_a_session_that_is_open(hall):
    hall.open()

    def session():
        return hall.caller.get(hall.at("games/")), hall.cashier.get("prices/")["sessions"][0]

    before = session()
    change_game(hall, "Lightning", parts=[{"pattern": "Letter T", "prize": {"amount_cents": 5}}])
    prices = evening_prices(hall)
    prices["prices_cents"]["lightning"] = 9_99
    save_prices(hall, prices | {"packages": []})
    hall.manager.put("products/lightning/", name="Thunder", needs_book=False)
    hall.manager.put("session-types/evening/", name="Night")
    hall.manager.put("week/", starts={"evening": {"tuesday": "19:00"}})
    hall.manager.patch("house-rules/", minimum_share_cents=500_00)
    assert session() == before
    with refused("book_needed"):
        hall.sell("Lightning")
    hall.play("Lightning")
    assert hall.paymaster.get("prizes/1/")["amount_cents"] == 100_00
    hall.close()
    hall.open(day=TUESDAY)
    assert (hall.session["name"], hall.price("Thunder")) == ("Night", 9_99)
    assert hall.listed("Lightning")["parts"][0]["pattern"] == "Letter T"


def test_the_second_of_two_managers_is_told_and_overwrites_nothing(hall):
    theirs = hall.manager.get("programs/regular/")
    first = change_game(hall, "Lightning", colour="white")
    game_in(theirs, "Page 1")["name"] = "Opener"
    with refused("changed_meanwhile") as refusal:
        save(hall, theirs)
    assert hall.manager.get("programs/regular/") == first
    saved = save(hall, theirs | {"version": refusal.details["version"]})
    assert game_in(saved, "Opener")["code"] == "page-1"


def test_every_other_editor_tells_the_second_manager_too(hall):
    manager, drawing = hall.manager, {"grids": ["XX" + "." * 23]}
    pattern = manager.post("patterns/", name="Pair", drawing=drawing)
    prices, pot = evening_prices(hall), manager.get("pots/loonie/")
    product, policy = manager.get("products/")[0], manager.get("policies/")[0]
    dated = {key: prices[key] for key in ("session_type", "starts_on")}
    for page, address, read, change in [
        ("/products/", f"products/{product['code']}/", product, lambda n: {"name": f"Book {n}"}),
        (
            "",
            f"price-lists/{prices['id']}/",
            prices,
            lambda n: dated | {"prices_cents": {"bonanza": n}},
        ),
        (
            "/schedule/",
            "week/",
            manager.get("week/"),
            lambda n: {"starts": {"evening": {"monday": f"19:0{n}"}}},
        ),
        ("", "house-rules/", manager.get("house-rules/"), lambda n: {"pace_seconds": 5 + n}),
        (
            "/policies/",
            f"policies/{policy['key']}/",
            policy,
            lambda n: {"title": "Doors", "text": str(n)},
        ),
        ("", f"patterns/{pattern['id']}/", pattern, lambda n: {"name": str(n), "drawing": drawing}),
        ("/pots/loonie/edit/", "pots/loonie/", pot, lambda n: pot["settings"] | {"share_bp": n}),
    ]:
        send = manager.patch if address == "house-rules/" else manager.put
        assert read["version"] in manager.client.get(page or f"/{address}").text
        first = send(address, **change(1), version=read["version"])
        with refused("changed_meanwhile") as refusal:
            send(address, **change(2), version=read["version"])
        assert refusal.details["version"] == first["version"]
        assert send(address, **change(2), version=first["version"]) != first


def test_an_error_blocks_saving_and_a_warning_does_not(hall):
    with refused("program_mistake") as refusal:
        change_game(hall, "Page 3", wild_ball=3)
    assert refusal.message.startswith("Page 3: Wild numbers would use up the count")
    assert game_in(change_game(hall, "Page 3", colour="blue"), "Page 3")["colour"] == "blue"


def test_house_rules_are_listed_changed_and_fixed_by_the_province(manager):
    changed = manager.patch("house-rules/", software_draw=True, divide_by="face")
    assert [rule["name"] for rule in changed["rules"]] == list(HouseRules.model_fields)
    page = manager.client.get("/house-rules/").text
    assert [name for name in HouseRules.model_fields if f'name="{name}"' not in page] == []
    manager.put("hall-details/", **manager.get("hall-details/") | {"jurisdiction": "alberta"})
    rules = {rule["name"]: rule for rule in manager.patch("house-rules/", pace_seconds=9)["rules"]}
    assert (rules["software_draw"]["value"], rules["software_draw"]["fixed"]) == (False, True)
    assert rules["divide_by"]["value"] == "face"
    with refused("bad_input"):
        manager.patch("house-rules/", software_draw=True)


def test_a_session_fixes_the_province_and_while_open_the_time_zone(hall):
    hall.open()
    details = hall.manager.get("hall-details/")
    with refused("province_fixed"):
        hall.manager.put("hall-details/", **details | {"jurisdiction": "alberta"})
    with refused("session_unclosed"):
        hall.manager.put("hall-details/", **details | {"time_zone": "America/Winnipeg"})


def test_a_new_hall_can_start_from_the_weekly_club(manager):
    # Drawing the full perms would take seconds.
    for name, dual in ((SINGLE_PERM, False), (DUAL_PERM, True)):
        manager.post("perms/generate/", name=name, count=60, dual=dual)
    assert "From a small club" in manager.client.get("/first-steps/").text
    manager.post("sample-set-up/?club=true")
    assert [each["code"] for each in manager.get("session-types/")] == [club.NIGHT]


def test_the_sample_loads_once_under_the_halls_own_name(manager):
    assert "Carry on setting up" in manager.client.get("/").text
    manager.post("sample-set-up/")
    assert not manager.get("first-steps/")["ready"]
    assert "No paper matches “Sample”" in manager.client.get("/first-steps/").text
    hire("chairperson")
    assert manager.get("first-steps/")["ready"]
    assert manager.get("hall-details/")["name"] == "Test Hall"
    assert "Carry on setting up" not in manager.client.get("/").text
    with refused("already_set_up"):
        manager.post("sample-set-up/")
