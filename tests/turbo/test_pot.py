"""Turbo's pot is a pot like any other: listed, adjusted, capped, on a sheet and in the forecast."""

from datetime import date

from ledger.selectors import balance
from tests.support.hall import refused
from tests.support.players import new_player
from tests.turbo.play import Turbo

POT = "pots/turbo_challenge/"


def test_it_is_capped_won_put_up_again_and_forecast(hall):
    turbo = Turbo(hall, turbo_pot_count=5)
    settings = hall.manager.get(POT)["settings"] | {"start_cents": 5_00, "cap_cents": 20_00}
    hall.manager.put(POT, **settings)
    hall.manager.post(POT + "opening/", balance_cents=19_50)
    ann, bob = new_player(hall), new_player(hall)
    card, *_ = turbo.buy(ann, 4)
    turbo.buy(bob, 4)
    assert turbo.live["pot_cents"] == 20_00  # 80¢ would take it past its cap.
    turbo.start()
    turbo.call_top_row(card)
    turbo.claim(ann, card)
    turbo.step()

    assert ann.balance == 46_00 + 4_80 + 20_00
    assert hall.manager.get(POT)["balance_cents"] == balance("pot:turbo_challenge") == 5_00
    sheet = hall.manager.get(POT + "control-sheet/")
    line = sheet["lines"][-1]
    assert (line["opening_cents"], line["added_cents"], line["paid_cents"]) == (19_50, 5_50, 20_00)
    assert (line["title"], line["notes"], sheet["agrees"]) == ("Evening", ["Won in game 1."], True)
    assert "DOES NOT AGREE" not in str(hall.manager.get("reports/turbo/"))
    assert "Turbo pot" not in [pot["name"] for pot in hall.snapshot["pots"]]
    forecast = hall.manager.get("reports/forecast/", pot="turbo_challenge")
    [row] = forecast["tables"][0]["rows"]
    assert (row["prize_cents"], row["count"], row["faces"]) == (5_80, 5, 8)
    with refused("pot_played_for"):
        hall.manager.post(POT + "opening/", balance_cents=1_00)
    with refused("pot_in_use"):
        hall.manager.post(POT + "retire/")
    with refused("bad_input"):
        hall.manager.post("pots/", **settings | {"name": "Mine", "code": "my_pot"})


def set_pot(hall, **changes):
    hall.manager.put(POT, **hall.manager.get(POT)["settings"] | changes)


def play_late(turbo):
    """Play a game that sells $8.00, and is won after the count. It answers with the pot's terms."""
    ann, bob, number = new_player(turbo.hall), new_player(turbo.hall), turbo.live["number"]
    card, *_ = turbo.buy(ann, 4, games=[number])
    turbo.buy(bob, 4, games=[number])
    shown = turbo.live
    turbo.start()
    with refused("pot_in_use"):
        set_pot(turbo.hall, start_cents=1)
    turbo.call_top_row(card)
    turbo.claim(ann, card)
    turbo.step()
    assert turbo.live["last"]["pot_cents"] == shown["pot_cents"] * shown["pot_must_go"]
    return shown["pot_cents"], shown["pot_must_go"]


def test_it_has_a_seed_and_a_minimum_and_must_go_at_its_cap_and_in_a_missed_play_off(hall):
    turbo = Turbo(hall, turbo_pot_count=4)
    first_tuesday = {"session_type": "evening", "on": "weekday", "week": "first", "weekday": 1}
    going = {"at_cap": "seed", "must_go": "session_at_cap", "play_offs": [first_tuesday]}
    set_pot(hall, minimum_cents=10_00, cap_cents=20_00, **going)
    hall.manager.post(POT + "opening/", balance_cents=19_50)
    assert [play_late(turbo), play_late(turbo)] == [(20_00, False)] * 2
    assert hall.manager.get(POT)["seed_cents"] == 1_10
    assert "DOES NOT AGREE" not in str(hall.manager.get("reports/turbo/"))

    def move_to(name, day):
        hall.close()
        hall.open(name, day)
        hall.manager.post(hall.at("turbo/"))

    move_to("Matinee", date(2027, 3, 2))
    assert [play_late(turbo), play_late(turbo)] == [(20_00, True), (10_00, False)]
    assert hall.manager.get(POT)["balance_cents"] == 2_70
    move_to("Matinee", date(2027, 3, 3))
    assert play_late(turbo) == (10_00, True)
    assert not turbo.live["pot_must_go"]
    assert balance("guarantees:turbo_challenge") == 6_50
    report = hall.manager.get("reports/turbo/", **{"from": "2027-03-01", "to": "2027-03-03"})
    assert "DOES NOT AGREE" not in str(report)
    assert hall.manager.get(POT + "control-sheet/")["agrees"]
