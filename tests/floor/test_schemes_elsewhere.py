"""A hall's own schemes, where they meet refunds, late sales, the software draw and the forecast."""

from floor import loops
from games.models import Perm
from ledger.selectors import balance
from tests.floor.console.test_auto_call import restart_server, run_for
from tests.support.own_games import add_game, add_level, save_program
from tests.support.players import new_player
from tests.verification.claims.test_ways_of_playing import LINE, read_back

TIERS = {"kind": "tiers", "tiers": [{"within_calls": 6, "amount_cents": 90_00}]}
CORNERS = {"pattern": "Four Corners", "prize": TIERS}
ON_EXTRA = {"parts": [{"part": "regular/extra/1"}]}


def test_a_hall_with_no_perm_at_all_is_ready_and_holds_a_night(hall):
    for program in hall.manager.get("programs/"):
        for paper in (paper for game in program["games"] for paper in game["papers"]):
            paper.update(perm="", dual="Dual" in paper["perm"])
        save_program(hall, program)
    for perm in Perm.objects.all():
        hall.manager.delete(f"perms/{perm.id}/")
    steps = {step["title"]: step for step in hall.manager.get("first-steps/")["steps"]}
    assert steps["Load your paper"]["done"]
    hall.open()
    book, player = hall.sell(), new_player(hall)
    player.buy("6 ON Regular Book")
    special = hall.sell("Lightning", book_receipt=book["code"])
    handed_back = {"items": {"lightning": 1}, "faces": {"lightning": [77]}, "reason": "Unwell."}
    hall.cashier.post(
        "refunds/", receipts=[special["code"]], approval=hall.manager.approval, **handed_back
    )
    hall.start("Lightning")
    hall.call("1-5 16-20 31-34 46-50 61-65")
    assert "refund" in hall.claim(77, call_back=read_back(1))["reason"]
    hall.claim(78, call_back=read_back(4))
    assert hall.close_part()["shares"][0]["each_cents"] == 100_00
    assert len(player.faces("Page 1")) == 6
    assert hall.close()["status"] == "closed"


def test_auto_call_draws_only_calls_and_stops_at_a_tier(hall):
    prize = {"kind": "super_ball", "times_cents": 1_00, "ball": "drawn"}
    marks = {"letters": "BO", "free_numbers": "odd", "bonuses": [{"gold_balls": 2, "times": 2}]}
    add_game(hall, "Extra", 1_00, [CORNERS, {**LINE, "prize": prize}], precall_balls=4, **marks)
    hall.set_rules(software_draw=True)
    hall.open()
    hall.game_id = hall.listed("Extra")["id"]
    for kind in ("gold_ball", "gold_ball", "super_ball"):
        *gold, drawn = hall.caller.post(hall.in_game("prize-balls/"), kind=kind)
    assert len({each["ball"] for each in gold}) == 2
    hall.indicator(None)
    assert len(hall.precall([None] * 4, "Extra")["calls"]) == 4
    hall.start("Extra")
    hall.ask()
    restart_server()
    loops.auto_call()
    hall.caller.put(hall.in_game("auto-call/"), seconds=10)
    run_for(hall, 200)
    game = hall.game
    assert (len(game["calls"]), game["step"], game["auto_call_seconds"]) == (6, "ask", None)
    assert game["drawn"] == game["calls"]
    assert set(game["calls"]) <= {*range(2, 16, 2), *range(62, 76, 2)}
    assert hall.snapshot["game"]["parts"][1]["prize_cents"] == drawn["ball"] * 1_00


def test_late_sales_and_their_void_reach_a_pot_on_two_products_and_a_second_bingo(hall):
    add_game(hall, "Extra", 1_00, [{**LINE, "second_bingo_cents": 4_00, "second_bingo_bp": 10_00}])
    add_level(hall, "Extra", "Extra Double", 2_00, 200_00)
    fed = {"growth": "share", "product": "extra", "more_products": ["extra-double"]}
    hall.manager.post("pots/", name="Both", share_bp=33_33, base_count=5, places=ON_EXTRA, **fed)
    hall.open()
    hall.sell("Extra", 50)
    hall.start("Extra")
    hall.call("1-5")
    hall.claim(1, product="extra")
    hall.close_part()
    assert hall.snapshot["game"]["parts"][0]["prize_cents"] == 5_00
    hall.call("6-10")
    hall.claim(2, product="extra-double")
    hall.close_part()

    def owed():
        return sorted(slip["amount_cents"] for slip in hall.manager.get("prizes/", status="owed"))

    late = hall.runner.post(hall.at("floor-sales/"), items={"extra": 10, "extra-double": 120})
    assert owed() == [2 * 30_00, 60_00 + 100_00]
    hall.manager.post(f"floor-sales/{late['id']}/void/", reason="Mistyped.")
    assert owed() == [2 * 5_00, 60_00 + 16_70]
    hall.close()
    assert balance("pot:both") == 0


def test_the_forecast_follows_a_pot_that_one_program_a_month_plays_for(hall):
    part = {"pattern": "Full Card", "prize": TIERS, "faces": 2}
    add_game(
        hall, "Extra", 1_00, [part], free_numbers="first_ball_parity", wild_ball=3, wilds_free=True
    )
    stepped = {"growth": "step", "start_cents": 100_00, "step_cents": 100_00, "cap_cents": 300_00}
    hall.manager.post(
        "pots/", name="Rare", base_count=8, must_go="at_cap", places=ON_EXTRA, **stepped
    )
    regular = hall.manager.get("programs/regular/")
    monthly = {"session_types": ["evening"], "when": {"weekdays": ["monday"], "weeks": [1]}}
    hall.manager.post("programs/", name="Monthly", games=regular["games"][-1:], **monthly)
    save_program(hall, regular | {"games": regular["games"][:-1]})
    [row] = hall.manager.get("reports/forecast/", pot="rare", faces=10)["tables"][0]["rows"]
    assert (row["remarks"], row["likely_prize_cents"]) == ("MUST GO on May 3.", 300_00)
