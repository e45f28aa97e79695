"""March, with everything that makes books hard to agree, and its echoes in April."""

from datetime import date, time

from tests.reports.night import play_night, play_to_a_held_prize
from tests.support.cash import pieces
from tests.support.players import PLAYER_PIN, new_player
from tests.support.prizes import slips, win_a_line
from tests.turbo.play import Turbo

TUESDAY, APRIL = date(2027, 3, 2), date(2027, 4, 2)
PRIVATE = {"name": "Private Holder", "born_on": "1948-11-27"}


def hand_back(hall, *receipts, **more):
    hall.cashier.post(
        "refunds/",
        receipts=[str(receipt["number"]) for receipt in receipts],
        items={"6-on-regular-book": len(receipts)},
        reason="Going home.",
        approval=hall.manager.approval,
        **more,
    )


def _devices(hall, turbo):
    """Turbo sells $10, refunds $5, pays $3 and puts 50¢ in its pot. The two books come back."""
    ann, bob = new_player(hall, **PRIVATE), new_player(hall)
    hand_back(hall, ann.buy_at_till(cash_cents=8_00), hall.sell())
    hall.cashier.post(ann.at("instant-games/"), pin=PLAYER_PIN, amount_cents=2_00, game="TapTix")
    card, _ = turbo.buy(ann, 4, games=(1, 2))[0], turbo.buy(bob)
    turbo.start()
    turbo.call_top_row(card)
    turbo.claim(ann, card)
    turbo.step()
    turbo.buy(bob, games=(3,))
    leaving = {"reason": "Going home.", "approval": hall.manager.approval}
    hall.cashier.post("turbo/refunds/", account=bob.code, **leaving)
    hall.cashier.post(bob.at("cash-out/"), pin=PLAYER_PIN)


def _a_bad_card(hall):
    """$40 is paid in error, $40 goes to the true winner, and $10 to settle a dispute."""
    (slip,) = win_a_line(hall)
    hall.paymaster.post(f"prizes/{slip}/pay/", method="cheque", cheque_number=1)
    (wrong,) = hall.caller.get(hall.in_game("closings/"))
    bad = [wrong["claims"][0]["id"]]
    hall.manager.post(f"closings/{wrong['id']}/reconstruct/", reason="Altered.", bad_claim_ids=bad)
    hall.claim(4)
    closing = hall.close_part()
    assert slips(closing)
    dispute = hall.manager.post(f"closings/{closing['id']}/disputes/", account="I shouted.")
    hall.manager.post(f"disputes/{dispute['id']}/rule/", award_cents=10_00, ruling="Heard.")


def _an_abandoned_night(hall):
    """Three players stay. Share The Wealth pays $10 and Page 2 $150. One book is refunded."""
    _devices(hall, Turbo(hall, turbo_pot_count=4))
    books = [hall.sell() for _ in range(3)]
    hall.runner.post(hall.at("floor-sales/"), items={"share-the-wealth": 20})
    _a_bad_card(hall)
    hall.play("Share The Wealth")
    hall.play("Page 2")
    hall.manager.post(hall.at("abandon/"), reason="Fire alarm.")
    hall.wait(60)
    hand_back(hall, books[0])
    hall.close()
    return books


def _assign(hall, name, day):
    charity = hall.manager.post("charities/", name=name, licence_number=f"{name}-1")
    where = {"session_type": "evening", "business_date": str(day)}
    hall.manager.post("charities/roster/", charity_id=charity["id"], volunteers=["Helper"], **where)


def play_month(hall):
    hall.manager.post("safe/counts/", pieces=pieces(5_000_00))
    hall.manager.post("charities/shares/", month="2027-03-01", share_bp=45_00)
    hall.manager.post("exclusions/", name="Barred Person", ground="self")
    _assign(hall, "Band", date(2027, 3, 1))
    _assign(hall, "Club", TUESDAY)
    books, monday = _an_abandoned_night(hall), hall.at("floor-sales/")

    slip = play_to_a_held_prize(hall, TUESDAY)
    hall.close()
    late = {"staff_id": hall.runner.staff.id, "approval": hall.chairperson.approval}
    hall.manager.post(monday, items={"share-the-wealth": 10}, **late)
    play_night(hall, day=TUESDAY)

    hall.set_clock(APRIL, time(12))
    hand_back(hall, books[1], exception="They were in hospital.")
    hall.paymaster.post(f"prizes/{slip}/remit/", cheque_number=8)
    held = hall.manager.get("safe/")["balance_cents"]
    hall.manager.post("safe/counts/", pieces=pieces(held - 1_00))
