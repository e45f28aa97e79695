from datetime import timedelta

from hall.details.selectors.hall import the_hall
from reports.framework.running import result_of
from reports.pack import pack_of
from sessions.models import BingoSession
from tests.reports.night import refund
from tests.support.hall import MONDAY
from tests.support.players import PLAYER_PIN, new_player
from tests.turbo.play import Turbo


def figures(table):
    return {key: table.total(key) for key in table.totals}


def test_every_report_and_the_pack_account_for_the_devices_money(hall):
    turbo = Turbo(hall, turbo_pot_count=4)
    ann, bob = new_player(hall), new_player(hall)
    hall.sell(quantity=3)
    ann.buy()
    refund(hall, bob.buy())
    bob.buy_at_till()
    instant = {"pin": PLAYER_PIN, "amount_cents": 2_00, "game": "TapTix"}
    hall.cashier.post(ann.at("instant-games/"), **instant)
    card, _ = turbo.buy(ann, 4, games=(1, 2))[0], turbo.buy(bob)
    turbo.start()
    turbo.call_top_row(card)
    turbo.claim(ann, card)
    turbo.step()
    hall.cashier.post(bob.at("cash-out/"), pin=PLAYER_PIN)
    hall.close()

    flows = {
        "deposits_cents": 100_00,
        "purchases_cents": -8_00,
        "turbo_cards_cents": -5_00,
        "winnings_cents": 3_00,
    }
    flows |= {"instant_games_cents": -2_00, "cashed_out_cents": -49_00}
    accounts = result_of("player-accounts", MONDAY, MONDAY)
    assert figures(accounts.table("by-day")) == flows | {"balances_after_cents": ann.balance}
    assert accounts.table("by-account").values("balance_cents") == [39_00, 0]
    later = result_of("player-accounts", MONDAY + timedelta(1), MONDAY + timedelta(1))
    assert later.table("by-account").values("brought_forward_cents") == [39_00]

    sold = figures(result_of("electronic", MONDAY, MONDAY).table("by-product"))
    assert sold == {
        "paper_cents": 24_00,
        "electronic_cents": 21_00,
        "net_sales_cents": 45_00,
        "on_devices_bp": 46_67,
    }

    games = result_of("turbo", MONDAY, MONDAY)
    assert list(figures(games.table("by-session")).values()) == [9, 9_00, -4_00, 3_00, 50, 1_50]
    (listed,) = hall.auditor.get("reports/replays/")["tables"][1]["rows"]
    assert "Turbo Challenge, game 1" in hall.auditor.client.get(listed["links"]["game"]).text
    replay = hall.auditor.get(f"turbo/games/{listed['links']['game'].split('/')[-2]}/replay/")
    assert [step["kind"] for step in replay["steps"]] == ["ball"] * 5 + ["claim", "close"]
    assert replay["agrees"] and replay["steps"][-1]["calls"] == card["squares"][:5]
    (ball, *_) = result_of("audit-trail", MONDAY, MONDAY, action="turbo.step_taken").tables[0].rows
    assert ball[3].url == listed["links"]["game"]
    drawn = result_of("ball-frequency", MONDAY, MONDAY, source="software").tables[0]
    assert drawn.total("drawn") == 5
    assert games.table("turbo-pot-control-sheet").values("closing_cents") == [50]
    assert [result.stats[-1].tone for result in (accounts, games)] == ["good", "good"]

    margins = result_of("margins", MONDAY, MONDAY).table("by-product")
    assert dict(zip(margins.values("product"), margins.values("margin_cents"), strict=True)) == {
        "6 ON Regular Book": 40_00,
        "Turbo Challenge": 1_50,
    }

    pack = pack_of(BingoSession.objects.get(), the_hall())
    # Instant games belong to the day, and to no session.
    assert dict(pack.table("player-accounts").rows) == {
        "Deposits": 100_00,
        "Purchases": -8_00,
        "Turbo cards": -5_00,
        "Winnings": 3_00,
        "Cashed out": -49_00,
    }
    assert pack.table("sales-by-product").total("net_sales_cents") == 45_00
    assert pack.table("sales-by-seller").total("before_refunds_cents") == 45_00 + 8_00 + 4_00
    assert pack.table("turbo-games").values("outcome") == ["Won", "Cancelled, refunded"]
    assert "Turbo Challenge" in hall.manager.client.get("/guide/").text
