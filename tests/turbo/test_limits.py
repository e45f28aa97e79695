from tests.support.players import PLAYER_PIN


def test_cards_count_towards_the_limit_only_on_the_day_that_they_were_bought(hall, turbo, ann):
    def spent():
        return hall.cashier.get(ann.at())["spent_today_cents"]

    turbo.buy(ann, 2)
    assert spent() == 2_00
    hall.wait(24 * 60 * 60)
    turbo.buy(ann, 1, games=(2,))
    assert spent() == 1_00
    hall.cashier.post(ann.at("instant-games/"), pin=PLAYER_PIN, amount_cents=3_00, game="Tap")
    refund = {"account": ann.code, "reason": "Going home", "approval": hall.manager.approval}
    hall.cashier.post("turbo/refunds/", **refund)
    assert spent() == 3_00
