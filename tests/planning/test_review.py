"""Every edit of the set-up is reviewed: for today's prices and pots, slips and broken programs."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from planning.services.setup_file import export_setup
from sessions.models import BingoSession, PriceList
from tests.planning.programs import change_game, evening_prices, game_in, save, save_prices
from tests.support.hall import MONDAY, refused
from tests.support.prizes import change_pot

BOOK = "6-on-regular-book"
NEXT_MONDAY = MONDAY + timedelta(days=7)


def asked(hall, edit):
    """The question that an edit raises. Saying no must leave everything as it was."""
    before = export_setup(), hall.manager.get("pots/")
    hall.manager.agrees = False
    with refused("confirmation_needed"):
        edit()
    hall.manager.agrees = True
    assert (export_setup(), hall.manager.get("pots/")) == before
    return hall.manager.questions.pop()


def add_prices(hall, day, **changes):
    present = evening_prices(hall)
    return hall.manager.post(
        "price-lists/",
        session_type="evening",
        starts_on=str(day),
        prices_cents=present["prices_cents"] | changes,
        packages=present["packages"],
    )


def put_pot(hall, code, **changes):
    settings = hall.manager.get(f"pots/{code}/")["settings"]
    return hall.manager.put(f"pots/{code}/", **settings | changes)


def test_dating_moving_or_removing_a_price_list_shows_todays_change_first(hall):
    add_prices(hall, NEXT_MONDAY, **{BOOK: 10_00})
    assert hall.manager.questions == []

    def backdate():
        return add_prices(hall, MONDAY - timedelta(days=30), **{BOOK: 9_00})

    assert asked(hall, backdate).splitlines() == [
        "This changes today’s prices or pots.",
        "Evening, 6 ON Regular Book: $8.00 → $9.00. From Mar 8, 2027 it is $10.00.",
    ]
    current = backdate()
    moved = current | {"starts_on": str(MONDAY + timedelta(days=1))}
    for edit in (
        lambda: save_prices(hall, moved),
        lambda: hall.manager.delete(f"price-lists/{current['id']}/"),
    ):
        assert "Evening, 6 ON Regular Book: $9.00 → $8.00." in asked(hall, edit)
    too_early = MONDAY - timedelta(days=40)
    assert "nothing will be sold at them" in asked(hall, lambda: add_prices(hall, too_early))


def test_packages_events_pots_and_house_prices_are_shown_too(hall):
    prices = evening_prices(hall)
    offer = {"name": "Trio", "items": {"super-jackpot": 3}, "price_cents": 5_00}
    with_offer = prices | {"packages": [*prices["packages"], offer]}
    assert "“Trio”: not sold → $5.00 for 3 × Super Jackpot." in asked(
        hall, lambda: save_prices(hall, with_offer)
    )
    part = {"pattern": "Letter T", "prize": {"amount_cents": 100_00}, "special_event_cents": 250_00}
    change_game(hall, "Lightning", parts=[part])
    event = {"date": str(MONDAY), "session_type": "evening", "name": "Gala", "starts_at": "20:00"}
    assert "Lightning, Letter T: $100.00 → $250.00." in asked(
        hall, lambda: hall.manager.post("special-events/", **event)
    )
    question = asked(hall, lambda: put_pot(hall, "letter-x", start_cents=150_00))
    assert "The Letter X pot: $50.00 → $150.00." in question
    assert "from now on: It starts at $150" in question
    assert "Letter X pot is retired, holding $50.00" in asked(
        hall, lambda: hall.manager.post("pots/letter-x/retire/")
    )
    assert "Evening, the Letter X pot: no longer played for." in asked(
        hall, lambda: put_pot(hall, "letter-x", places={})
    )
    assert "→ $0.75." in asked(
        hall, lambda: hall.manager.patch("house-rules/", turbo_price_cents=75)
    )


def test_a_new_name_or_an_unchanged_save_asks_nothing(hall):
    save_prices(hall, evening_prices(hall))
    put_pot(hall, "loonie", name="Lucky Loon")
    hall.manager.put("products/lightning/", name="Thunder")
    assert hall.manager.questions == []


def test_an_amount_far_from_the_likely_one_is_questioned(hall):
    for cents, words in ((80_00, "$80.00 is far from $8.00"), (80, "$0.80 is far from $8.00")):
        hall.manager.agrees = True
        prices = evening_prices(hall)["prices_cents"] | {BOOK: cents}
        draft = {"session_type": "evening", "starts_on": str(NEXT_MONDAY), "prices_cents": prices}
        assert words in asked(hall, lambda draft=draft: hall.manager.post("price-lists/", **draft))
    program = hall.manager.get("programs/regular/")
    game_in(program, "Page 2")["parts"][0]["prize"]["amount_cents"] = 5_000_00
    assert "$5,000.00 is far from $50.00" in asked(hall, lambda: save(hall, program))
    assert "$1,000.00 is far from $50.00" in asked(
        hall, lambda: put_pot(hall, "letter-x", start_cents=1_000_00)
    )
    assert "Smallest share: $500.00" in asked(
        hall, lambda: hall.manager.patch("house-rules/", minimum_share_cents=500_00)
    )


@pytest.mark.parametrize("by_a_new_list", [False, True])
def test_what_goes_on_sale_today_is_carried_into_scheduled_prices(hall, by_a_new_list):
    rise = add_prices(hall, NEXT_MONDAY, **{BOOK: 9_00})
    del rise["prices_cents"]["club-special"]
    rise = save_prices(hall, rise)
    hall.manager.post("products/", name="Extra")
    if by_a_new_list:
        add_prices(hall, MONDAY, extra=2_00)
    else:
        today = evening_prices(hall)
        today["prices_cents"]["extra"] = 2_00
        today["packages"].append({"items": {"extra": 3}, "price_cents": 5_00})
        save_prices(hall, today)
    line = "Extra: not sold → $2.00. From Mar 8, 2027 it is still $2.00."
    assert line in hall.manager.questions[-1]
    later = PriceList.objects.get(id=rise["id"])
    assert later.prices_cents == rise["prices_cents"] | {"extra": 2_00}
    assert ({"extra": 3} in [each["items"] for each in later.packages]) != by_a_new_list


def test_no_edit_breaks_a_program(hall):
    manager = hall.manager
    small = manager.post("patterns/", name="Pair", drawing={"grids": ["XX..." + "." * 20]})
    program = manager.get("programs/regular/")
    parts = [part for game in program["games"] for part in game["parts"]]
    next(part for part in parts if part["pot"] == "letter-x")["pattern"] = "Pair"
    save(hall, program)
    before = export_setup()
    redrawn = {"name": "Pair", "drawing": {"grids": ["X" * 10 + "." * 15]}}
    for reason, edit in {
        "must be won in 1 calls": lambda: put_pot(hall, "letter-x", base_count=1),
        "Pair takes 10 numbers": lambda: manager.put(f"patterns/{small['id']}/", **redrawn),
        "goes on a whole game": lambda: put_pot(
            hall, "super-jackpot", won_by="lucky_number", count_moves="never", after_win="pay_both"
        ),
    }.items():
        with refused("bad_input") as refusal:
            edit()
        assert refusal.message.startswith("That would break the program “")
        assert reason in refusal.message
    assert export_setup() == before


def test_scheduled_prices_cannot_drop_the_game_that_a_pot_must_go_on(hall):
    program = hall.manager.get("programs/regular/")
    for part in (part for game in program["games"] for part in game["parts"]):
        part["must_go"] = False
    special = game_in(program, "Club Special")
    special["lucky_pots"], special["parts"][0]["must_go"] = ["loonie"], True
    program["session_types"] = ["evening"]
    save(hall, program)
    prices = evening_prices(hall)["prices_cents"]
    del prices["club-special"]
    with refused("bad_input") as refusal:
        hall.manager.post(
            "price-lists/", session_type="evening", starts_on=str(NEXT_MONDAY), prices_cents=prices
        )
    assert "from Mar 8, 2027. The Loonie pot has no MUST GO part" in refusal.message


def test_no_session_opens_on_a_program_that_was_left_broken(hall):
    change_pot("letter-x", base_count=7)
    with refused("program_mistake") as refusal:
        hall.open()
    assert "must be won in 7 calls" in refusal.message
    assert not BingoSession.objects.exists()
    assert "has a mistake" in hall.manager.client.get("/tonight/dashboard/").text
    # The old mistake blocks no other edit, and a retired pot is no mistake until it comes back.
    add_prices(hall, NEXT_MONDAY)
    hall.manager.post("pots/letter-x/retire/")
    assert hall.open()["name"] == "Evening"
    with refused("bad_input"):
        hall.manager.post("pots/letter-x/retire/", retired=False)


def leaner_file(hall):
    """A file with no pots and a dearer book, for a hall that has since added to its set-up."""
    document = json.loads(export_setup())
    document["pots"] = []
    for game in (game for program in document["programs"] for game in program["games"]):
        game["lucky_pots"] = []
        for part in game["parts"]:
            part["pot"] = None
    for prices in document["price_lists"]:
        if prices["session_type"] == "evening":
            prices["prices_cents"][BOOK] = 9_00
    document["policies"] = document["policies"][1:]
    hall.manager.post("products/", name="Extra")
    hall.manager.post("closed-days/", date=str(NEXT_MONDAY))
    hall.manager.post("session-types/", name="Dawn", days=["monday"], starts_at="06:00")
    hall.manager.patch("house-rules/", pace_seconds=20)
    return json.dumps(document).encode()


def test_an_import_first_lists_what_it_retires_and_removes(hall):
    content = leaner_file(hall)
    before, pots = export_setup(), hall.manager.get("pots/")

    def upload(confirmed):
        file = {"file": SimpleUploadedFile("set-up.json", content)}
        headers = {"Confirmed": confirmed}
        return hall.manager.client.post("/api/v1/set-up-file/", file, headers=headers).json()

    question = upload("none")["error"]
    assert export_setup() == before
    held = sum(pot["balance_cents"] + pot["seed_cents"] for pot in pots)
    assert f"retires {len(pots)} pots holding ${held / 100:,.2f}" in question["message"]
    lines = question["details"]["lines"]
    assert all("pot is retired, holding $" in line for line in lines[: len(pots)])
    assert set(lines) >= {
        "Evening, 6 ON Regular Book: $8.00 → $9.00.",
        "The product “Extra” is removed.",
        "The session “Dawn” is removed.",
        "The closed day on Mar 8, 2027 is removed.",
        "Dawn on Mondays: 6:00 AM → not held.",
        "The house rule “Seconds between balls”: 20 → 12.",
    }
    assert any(line.startswith("The policy “") for line in lines)
    assert upload(question["details"]["question"])["changes"] == lines
    assert all(pot["retired"] for pot in hall.manager.get("pots/"))


def test_the_import_command_says_what_it_changes_and_can_rehearse(hall, tmp_path, monkeypatch):
    monkeypatch.setattr("core.management.base.migrate", lambda: None)
    file = tmp_path / "hall.json"
    file.write_bytes(leaner_file(hall))
    for flags, retired in ((["--dry-run"], False), ([], True)):
        call_command("import_setup", str(file), *flags, stdout=(said := StringIO()))
        assert "The Letter X pot is retired, holding $50.00" in said.getvalue()
        assert hall.manager.get("pots/letter-x/")["retired"] == retired
