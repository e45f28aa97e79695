from hall.details.selectors.hall import audit_head
from tests.support.hall import refused
from tests.support.players import balls_needed, call_until_it_wins, new_player

LOONIE = "Loonie Pot Ticket"


def playing(hall, game="Page 2", *extras):
    hall.open()
    player = new_player(hall)
    player.receipt = player.buy()
    for product in extras:
        player.buy(product)
    hall.start(game)
    return player, player.faces(game)[0]


def statuses(claims):
    return {claim["status"] for claim in claims}


def test_paper_and_a_device_share_one_prize(hall):
    player, face = playing(hall)
    call_until_it_wins(hall, face)
    hall.call([ball for ball in range(1, 6) if ball not in hall.game["calls"]])
    assert statuses(player.bingo()) == {"valid"}
    with refused("claim_open"):
        hall.call([next(ball for ball in range(6, 76) if ball not in hall.game["calls"])])
    assert hall.claim(1)["status"] == "valid"
    [share] = hall.close_part()["shares"]
    assert (share["winners"], share["each_cents"]) == (2, 25_00)
    assert player.balance == 42_00 + 25_00
    assert [each["amount_cents"] for each in hall.paymaster.get("prizes/", status="owed")] == [2500]
    [prize] = player.get("play/")["prizes"]
    with refused("already_paid"):
        hall.paymaster.post(f"prizes/{prize['number']}/pay/")


def test_every_call_must_be_acknowledged_and_again_after_a_correction(hall):
    player, face = playing(hall)
    spare = [ball for ball in range(1, 76) if [ball] not in face["squares"]]
    hall.call(spare[:1])
    player.daub()
    call_until_it_wins(hall, face)
    [claim] = player.bingo(daub=False)
    assert (claim["status"], "acknowledged" in claim["reason"]) == ("invalid", True)
    assert "press Daub, then BINGO" in hall.caller.get("console/")["cue"]["say"][0]
    player.daub()
    hall.correct(spare[0], spare[1])
    assert statuses(player.bingo(daub=False)) == {"invalid"}
    assert "valid" in statuses(player.bingo())


def test_a_daub_is_no_audit_entry_and_costs_two_queries(hall, django_assert_num_queries):
    player, _ = playing(hall)
    hall.call("1 2")
    version = audit_head().number
    player.daub()
    with django_assert_num_queries(2):
        player.put("play/daub/", game_id=hall.game_id, calls=[1, 2])
    assert audit_head().number == version
    assert hall.game["claims"] == []


def test_false_bingos_are_throttled_but_a_true_one_never_is(hall):
    player, face = playing(hall)
    for _ in range(3):
        assert statuses(player.bingo()) == {"invalid"}
    with refused("false_bingos"):
        player.bingo()
    call_until_it_wins(hall, face)
    claims = player.bingo()
    assert statuses(claims) == {"valid"}
    assert player.bingo() == claims


def test_alberta_judges_at_the_close_and_the_account_is_the_proof(alberta):
    player, face = playing(alberta)
    call_until_it_wins(alberta, face)
    assert statuses(player.bingo()) == {"unchecked"}
    assert alberta.close_part()["shares"][0]["winners"] == 1
    assert player.balance == 92_00


def test_a_held_prize_reaches_the_balance_when_it_is_released(hall):
    player, face = playing(hall, "Page 6")
    call_until_it_wins(hall, face)
    player.bingo()
    [number] = hall.close_part()["winnings"][0]["slips"]
    assert player.balance == 42_00
    slip = hall.paymaster.client.get(f"/payouts/{number}/slip/").content.decode()
    assert f"Face {face['number']}, played on a device" in slip
    check = {"name": "A Winner", "id_kind": "Passport", "reference": "F1", "result": "withhold"}
    hall.paymaster.post(f"prizes/{number}/holds/fro/", **check, withheld_cents=300_00)
    assert player.balance == 742_00


def test_a_loonie_ticket_on_the_account_needs_no_signature(hall):
    player, face = playing(hall, "Page 3", LOONIE)
    hall.manager.post(hall.in_game("abandon/"), reason="Only its faces were wanted.")
    face = player.faces("Page 2")[0]
    *first, last = [held[0] for held in face["squares"][:5]]
    indicator = next(ball for ball in range(1, 76) if [ball] not in face["squares"])
    hall.indicator(indicator)
    hall.start("Page 2")
    hall.call([*first, indicator, last])
    player.bingo()
    hall.close_part()
    assert player.balance == 40_00 + 50_00 + 100_00


def test_a_refunded_face_fails_when_the_caller_keys_it(hall):
    player, face = playing(hall)
    call_until_it_wins(hall, face)
    player.daub()
    hall.cashier.post(
        "refunds/",
        receipts=[player.receipt["number"]],
        items={"6-on-regular-book": 1},
        reason="Taken ill.",
        approval=hall.manager.approval,
    )
    assert player.balance == 50_00
    assert hall.claim(face["number"])["reason"] == "This face was voided or refunded."
    with refused("no_faces"):
        player.bingo()


def test_a_reconstruction_takes_nothing_back_from_a_balance(hall):
    player, face = playing(hall)
    balls = balls_needed(hall, face)
    hall.call(balls)
    player.bingo()
    closing = hall.close_part()
    hall.cashier.post(player.at("cash-out/"), pin="2468")
    hall.manager.post(
        f"closings/{closing['id']}/reconstruct/",
        reason="A miscall.",
        correction={"action": "remove", "ball": balls[0]},
    )
    assert player.balance == 0
