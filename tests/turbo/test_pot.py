"""Turbo's pot is a pot like any other: listed, adjusted, capped, on a sheet and in the forecast."""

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
    with refused("pot_in_use"):
        hall.manager.post(POT + "retire/")
    with refused("bad_input"):
        hall.manager.post("pots/", **settings | {"name": "Mine", "code": "my_pot"})
