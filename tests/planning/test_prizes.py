"""Each kind of prize, and a free game, from the program editor to the slip."""

import pytest

from tests.planning.programs import change_game, evening_prices, save, save_prices
from tests.support.hall import refused

STEPS = [{"from_players": 2, "amount_cents": 80_00}, {"from_players": 4, "amount_cents": 95_00}]


@pytest.mark.parametrize(
    ("prize", "players", "goods", "on_slip"),
    [
        ({"amount_cents": 77_00}, 1, False, 'Cash</span><span class="num">$77.00'),
        (
            {"kind": "share", "share_bp": 40_00, "amount_cents": 25_00},
            1,
            False,
            'Cash</span><span class="num">$25.00',
        ),
        (
            {"kind": "share", "share_bp": 40_00, "amount_cents": 25_00},
            3,
            False,
            'Cash</span><span class="num">$36.00',
        ),
        (
            {"kind": "attendance", "amount_cents": 60_00, "steps": STEPS},
            1,
            False,
            'Cash</span><span class="num">$60.00',
        ),
        (
            {"kind": "attendance", "amount_cents": 60_00, "steps": STEPS},
            3,
            False,
            'Cash</span><span class="num">$80.00',
        ),
        (
            {"kind": "merchandise", "merchandise": "A ham", "amount_cents": 30_00},
            1,
            True,
            "Handed over: A ham",
        ),
        (
            {"kind": "merchandise", "merchandise": "A ham", "amount_cents": 30_00},
            1,
            False,
            'Cash</span><span class="num">$30.00',
        ),
    ],
)
def test_a_prize_reaches_its_slip(hall, prize, players, goods, on_slip):
    change_game(hall, "Lightning", parts=[{"pattern": "One Line", "prize": prize}])
    hall.open()
    for _ in range(players):
        hall.sell("Lightning", 20, book_receipt=str(hall.sell()["number"]))
    hall.play("Lightning")
    hall.paymaster.post("prizes/1/pay/", merchandise=goods)
    assert on_slip in hall.paymaster.client.get("/payouts/1/slip/").text


def test_a_free_sheet_is_handed_out_played_and_paid(hall):
    hall.manager.post("products/", name="Freebie", needs_book=False)
    prices = evening_prices(hall)
    prices["prices_cents"]["freebie"] = 0
    save_prices(hall, prices)
    program = hall.manager.get("programs/regular/")
    parts = [{"pattern": "One Line", "prize": {"amount_cents": 20_00}}]
    papers = [{"product": "freebie", "perm": "Sample"}]
    program["games"].insert(0, {"name": "Free Game", "papers": papers, "parts": parts})
    save(hall, program)
    hall.open()
    assert hall.sell("Freebie", 2)["total_cents"] == 0
    hall.play("Free Game")
    assert hall.paymaster.post("prizes/1/pay/")["payment"]["paid_cents"] == 20_00


def test_paper_is_not_sold_for_a_game_that_is_for_devices_only(hall):
    change_game(hall, "Lightning", played_on="devices")
    change_game(hall, "Page 1", played_on="devices")
    hall.open()
    hall.sell()
    with refused("wrong_medium") as refusal:
        hall.sell("Lightning", book_seen=True)
    assert refusal.message.startswith("Lightning is played only on devices.")
