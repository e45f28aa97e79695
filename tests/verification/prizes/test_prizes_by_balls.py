from games.models import Program
from hall.details.selectors.hall import the_hall
from planning.services.setup_file import export_setup
from reports.pack import pack_of
from sessions.models import BingoSession, Product
from tests.floor.runners.test_floor_sales import owed, sold
from tests.planning.test_setup_file import upload
from tests.support.hall import refused
from tests.support.prizes import amounts, set_prize

TIERS = {
    "kind": "tiers",
    "tiers": [
        {"within_calls": 2, "amount_cents": 900_00},
        {"within_calls": 5, "amount_cents": 600_00},
    ],
    "amount_cents": 200_00,
}


def set_bonuses(*bonuses):
    program = Program.objects.get(code="regular")
    for game in program.games:
        game["bonuses"] = bonuses if game["code"] in ("mini-1", "mini-2") else []
    program.save()


def says(hall):
    return hall.caller.get("console/")["cue"]["say"]


def shown(hall):
    part = hall.snapshot["game"]["parts"][0]
    return part["prize_cents"], part["prize_terms"]


def test_the_console_stops_at_each_tier(hall):
    set_prize("mini-1", **TIERS)
    hall.open()
    hall.start("Mini 1")
    words = "We are playing One Line for $900 within 2 calls, $600 within 5 calls, else $200."
    assert words in says(hall)
    hall.call("1")
    assert says(hall)[-1] == "The next call is the last for $900."
    hall.call("2")
    assert shown(hall) == (900_00, "in 2 calls, then $600")
    assert "the last for $900 on One Line" in says(hall)[-1]
    with refused("ask_first"):
        hall.caller.post(hall.in_game("balls/"), ball=3, call_number=3)
    hall.ask()
    assert says(hall)[-1] == "With no winner, we play on for $600 within 5 calls, else $200."
    assert hall.call("3-5")["tier_reached"]["prize_cents"] == 600_00
    hall.claim(1)
    assert amounts(hall.close_part()) == [600_00]
    assert shown(hall) == (600_00, "")


def test_a_gold_ball_is_drawn_once_for_the_session(hall):
    set_bonuses({"gold_balls": 1, "times": 2})
    hall.open()
    first, second = (f"games/{hall.listed(name)['id']}/" for name in ("Mini 1", "Mini 2"))
    with refused("prize_ball_needed"):
        hall.start("Mini 1")
    assert hall.caller.get("console/")["cue"]["title"] == "Draw the Gold Ball"
    with refused("no_prize_ball"):
        hall.caller.post(f"{first}prize-balls/", kind="super_ball", ball=9)
    hall.caller.post(f"{first}prize-balls/", kind="gold_ball", ball=9)
    with refused("already_drawn"):
        hall.caller.post(f"{second}prize-balls/", kind="gold_ball", ball=8)
    hall.caller.post(f"{first}prize-balls/", kind="gold_ball", ball=5, replaces=9)
    hall.start("Mini 1")
    assert hall.snapshot["game"]["bonus"] == "×2 on Gold Ball 5"
    drawn = pack_of(BingoSession.objects.get(), the_hall()).table("prize-balls")
    assert (drawn.values("ball"), drawn.values("in_place_of")) == (["B-9", "B-5"], ["", "B-9"])
    with refused("already_played"):
        hall.caller.post(f"{second}prize-balls/", kind="gold_ball", ball=4, replaces=5)
    hall.call("1-5 70")
    assert hall.claim(1)["bonus_words"] == "B-5 is a bonus ball: 2 times the share."
    assert amounts(hall.close_part()) == [80_00]
    assert b"Correct the Gold Ball" in hall.manager.client.get("/put-right/").content


def test_a_dispute_is_weighed_at_its_tier_level_and_bonus(hall):
    set_prize("mini-1", **TIERS)
    set_bonuses({"balls": [10], "plus_cents": 7_00})
    Product.objects.filter(code="mini-book").update(pay_level_bp=400_00)
    hall.open()
    hall.start("Mini 1")
    hall.call("1-10")
    hall.claim(1)
    closing = hall.close_part()
    assert amounts(closing) == [800_00]
    dispute = hall.manager.post(
        f"closings/{closing['id']}/disputes/", account="Unheard.", face_number=2
    )
    assert (dispute["fair_share_cents"], dispute["most_cents"]) == (407_00, 807_00)


def test_a_call_back_needs_an_official_only_for_what_is_at_stake(alberta):
    set_prize("mini-1", **TIERS)
    set_bonuses({"balls": [10], "times": 3})
    alberta.open()
    receipts = [alberta.sell()]
    alberta.start("Mini 1")
    alberta.call("1-10")
    call_back = {"neutral_player": "Neutral", "checker": "Checker", "reason": "It is down."}
    assert "official" not in alberta.claim(1, receipts, call_back=call_back)["call_back"]
    with refused("approval_needed"):
        alberta.claim(2, receipts, call_back=call_back)


def test_late_sales_stop_at_the_most_and_keep_the_level(hall):
    set_prize("share-the-wealth", kind="share", share_bp=50_00, most_cents=30_00)
    Product.objects.filter(code="share-the-wealth").update(pay_level_bp=200_00)
    hall.open()
    sold(hall, share_the_wealth=40)
    hall.play("Share The Wealth")
    late = sold(hall, share_the_wealth=100)
    assert owed(hall) == [60_00]
    hall.manager.post(f"floor-sales/{late['id']}/void/", reason="Mistyped.")
    assert owed(hall) == [40_00]


def test_tiers_beside_a_pot_begin_past_its_count_and_can_be_held_down_to_it(hall):
    hall.set_rules(high_consolation="lower_the_consolation")
    listed = [{"within_calls": 55, "amount_cents": 900_00}]
    set_prize("players-progressive", kind="tiers", tiers=listed, amount_cents=200_00)
    hall.manager.post("pots/players-progressive/opening/", balance_cents=300_00)
    hall.open()
    hall.start("Player's Progressive")
    assert shown(hall) == (300_00, "in 55 calls, then $200")
    hall.complete(1, 51)
    hall.claim(1)
    assert amounts(hall.close_part()) == [300_00]


def test_the_schemes_travel_in_the_set_up_file_and_are_printed(hall):
    set_prize("mini-1", **TIERS)
    set_prize("mini-2", kind="super_ball", times_cents=2_00, ball="first", most_cents=99_00)
    set_bonuses({"balls": [5, 61], "times": 2})
    program = Program.objects.get(code="regular")
    program.games[0]["parts"] *= 2  # An older release allowed one pattern as two parts.
    program.save()
    exported = export_setup()
    set_bonuses()
    assert upload(hall.manager, exported).status_code == 200
    assert export_setup() == exported
    guide = hall.manager.client.get("/guide/").content.decode()
    for words in ("One Line within 5 calls", "the prize is $99.", "B-5 or O-61 gets 2 times"):
        assert words in guide
    assert hall.open("Matinee")["status"] == "open"
