import pytest

from hall.details.selectors.hall import the_hall
from reports.pack import pack_of
from sessions.models import BingoSession
from tests.support.amendments import amend, amend_game, drop_game, games_of, refund
from tests.support.hall import refused
from tests.support.players import new_player

BOOK = "6 ON Regular Book"


@pytest.fixture
def hall(hall):
    hall.open()
    return hall


def test_what_was_sold_keeps_its_price(hall):
    book = hall.sell()
    was = hall.price("Share The Wealth")
    early = hall.sell("Share The Wealth", 2, book_seen=True)
    made = amend(hall, prices_cents={"share-the-wealth": 2_50})
    [told] = made["changes"]
    assert told.startswith("Share The Wealth now costs $2.50 (was ")
    assert hall.snapshot["announcement"] == told
    assert hall.snapshot["session"]["amendments"] == 1
    assert hall.sell("Share The Wealth", 2, book_seen=True)["total_cents"] == 5_00
    assert refund(hall, early, "Share The Wealth") == was
    won = hall.play("Share The Wealth", [book])
    assert won[0]["winnings"][0]["amount_cents"] == (was + 5_00) // 2
    hall.close()
    table = pack_of(BingoSession.objects.get(), the_hall()).table("amendments")
    assert (table.values("change"), table.values("approved_by")) == ([told], ["Chairperson"])
    hall.assert_books_are_sound()


def test_a_runners_paper_keeps_its_price_too(hall):
    book, was = hall.sell(), hall.price("Lightning")
    report = hall.runner.post(hall.at("floor-sales/"), items={"lightning": 3})
    amend(hall, prices_cents={"lightning": was * 2})
    mended = {"items": {"lightning": 4}, "reason": "One more."}
    assert (
        hall.manager.post(f"floor-sales/{report['id']}/replace/", **mended)["total_cents"]
        == was * 4
    )
    assert refund(hall, book, "Lightning", shelf="floor_items") == was


def test_sales_entered_after_a_change_say_how_many_went_at_each_price(hall):
    was = hall.price("Lightning")
    amend(hall, prices_cents={"lightning": was * 2})
    amend(hall, prices_cents={"lightning": was * 3})
    sold = {"items": {"lightning": 1}, "earlier_items": {"lightning": {was: 3, was * 2: 2}}}
    report = hall.runner.post(hall.at("floor-sales/"), **sold)
    assert report["total_cents"] == was * 10
    assert hall.manager.post(hall.at("sheet-sales/"), **sold)["total_cents"] == was * 10
    mended = {
        "items": {"lightning": 4},
        "earlier_items": {"lightning": {was: 2}},
        "reason": "Typo.",
    }
    replaced = hall.manager.post(f"floor-sales/{report['id']}/replace/", **mended)
    assert replaced["total_cents"] == was * 14
    for address in ("floor-sales/", "sheet-sales/"):
        with refused("not_sold"):
            hall.manager.post(hall.at(address), earlier_items={"lightning": {was - 1: 1}})
    assert "as amended" in pack_of(BingoSession.objects.get(), the_hall()).notes[0]
    hall.assert_books_are_sound()


def test_a_package_never_costs_more_than_its_items(hall):
    [package] = hall.manager.get(hall.at("program/"))["packages"]
    made = amend(hall, prices_cents=dict.fromkeys(package["items"], 25))
    worth = 25 * sum(package["items"].values())
    assert hall.manager.get(hall.at("program/"))["packages"][0]["price_cents"] == worth
    assert package["name"] in made["changes"][-1]
    with refused("bad_input"):
        amend(hall, package_prices_cents={package["code"]: worth + 1})


def test_a_dropped_game_is_refunded_and_its_book_stays_on_sale(hall):
    player = new_player(hall)
    player.buy()
    sheet = player.buy("Jackpot")
    drop_game(hall, "Page 6")
    book = hall.sell()
    with refused("off_sale"):
        hall.sell("Jackpot", book_seen=True)
    assert refund(hall, sheet, "Jackpot") == sheet["total_cents"]
    for page in range(1, 6):
        hall.play(f"Page {page}")
    assert refund(hall, book, BOOK) == 1_35
    hall.assert_books_are_sound()


def test_devices_keep_their_faces_and_are_dealt_an_added_page(hall):
    player = new_player(hall)
    player.buy()
    faces, games = player.faces("Page 6"), games_of(hall)
    games[-1]["parts"][0]["prize"]["amount_cents"] = 900_00
    added = {**games[-1], "code": None, "name": "Page 7", "colour": "red"}
    assert amend(hall, games=[*games, added])["changes"] == [
        "Page 6, Full Card now pays $900 (was $1,000).",
        "Page 7 is added: Full Card for $900.",
    ]
    assert player.faces("Page 6") == faces
    assert len(player.faces("Page 7")) == len(faces)
    assert hall.play("Page 7")[0]["winnings"][0]["amount_cents"] == 900_00


def test_a_new_product_brings_its_game_and_a_dropped_game_can_come_back(hall):
    games = games_of(hall)
    drop_game(hall, "Page 3")
    code = hall.manager.post("products/", name="Late Special", needs_book=False)["code"]
    papers = [{**games[0]["papers"][0], "product": code}]
    games.append({**games[0], "code": None, "name": "Late Special", "papers": papers})
    with refused("program_mistake") as refusal:
        amend(hall, games=games)
    assert "Give Late Special a price" in refusal.message
    amend(hall, games=games, prices_cents={code: 2_00})
    assert hall.sell("Late Special")["total_cents"] == 2_00
    assert hall.listed("Page 3")["status"] == "waiting"
    hall.play("Page 3")
    hall.assert_books_are_sound()


def test_a_refused_amendment_changes_nothing(hall):
    hall.sell("Bonanza", book_seen=True)
    hall.sell("Jackpot", book_seen=True)
    hall.start("Page 1")
    before = hall.manager.get(hall.at("program/"))
    cheaper = {"prices_cents": {"lightning": 50}}
    for code, attempt in [
        ("approval_needed", lambda: amend(hall, approval=None, **cheaper)),
        ("approval_refused", lambda: amend(hall, approval=hall.manager.approval, **cheaper)),
        ("bad_input", lambda: amend(hall, reason="", **cheaper)),
        ("bad_input", lambda: amend(hall, prices_cents={"nothing": 50})),
        ("changed_meanwhile", lambda: amend(hall, version="stale", **cheaper)),
        ("nothing_changed", lambda: amend(hall, games=before["games"])),
        ("already_started", lambda: drop_game(hall, "Page 1")),
        ("program_mistake", lambda: drop_game(hall, "Page 5")),
        ("program_mistake", lambda: amend_game(hall, "Page 3", lambda g: g.update(mock=True))),
        ("already_sold", lambda: amend_game(hall, "Page 6", lambda g: g["papers"].pop())),
        (
            "already_sold",
            lambda: amend_game(hall, "Page 6", lambda g: g.update(played_on="devices")),
        ),
        ("already_sold", lambda: amend_game(hall, "Bonanza", lambda g: g["parts"][0].pop("pot"))),
    ]:
        with refused(code):
            attempt()
    assert hall.manager.get(hall.at("program/")) == before
    assert hall.manager.get(hall.at("amendments/")) == []


def test_alberta_must_approve_a_pots_new_price(alberta):
    alberta.open()
    with refused("pot_not_approved"):
        amend(alberta, prices_cents={"loonie-pot-ticket": 2_50})


def test_a_super_ball_that_has_been_drawn_outlasts_an_amendment(hall):
    def pay(**prize):
        amend_game(hall, "Mini 1", lambda game: game["parts"][0].update(prize=prize))

    address = f"games/{hall.listed('Mini 1')['id']}/prize-balls/"
    pay(kind="super_ball", ball="drawn", times_cents=1_00)
    hall.caller.post(address, kind="super_ball", ball=63)
    pay(kind="super_ball", ball="drawn", times_cents=2_00)
    assert [each["ball"] for each in hall.caller.get(address)] == [63]
