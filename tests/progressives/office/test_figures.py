from datetime import time, timedelta

from core.inspection import find_faults
from ledger.selectors import balance
from progressives.models import Pot
from tests.support.hall import MONDAY, refused
from tests.support.prizes import win_the_loonie

DAY = timedelta(days=1)
MONEY = ("opening", "added", "guarantee", "paid", "to_seed", "closing", "seed")


def figures(pot):
    return pot["balance_cents"], pot["seed_cents"], pot["count"], pot["capped_on"]


def money(line):
    return tuple(line[f"{column}_cents"] for column in MONEY)


def test_opening_figures_fit_the_pots_settings(hall):
    def enter(code, **sent):
        return figures(hall.manager.post(f"pots/{code}/opening/", **sent))

    assert enter("letter-x", capped_on="2027-02-25") == (1_000_00, 0, 12, "2027-02-25")
    assert enter("letter-x", balance_cents=400_00) == (400_00, 0, 8, None)
    assert enter("super-jackpot", count=57) == (2_000_00, 0, 57, None)
    assert enter("players-progressive", seed_cents=7_00) == (0, 7_00, 50, None)
    assert enter("loonie", balance_cents=5_100_00) == (5_100_00, 0, None, None)
    for code, sent, field in (
        ("letter-x", {"balance_cents": 1_000_01}, "balance_cents"),
        ("letter-x", {"count": 9}, "count"),
        ("letter-x", {"capped_on": "2027-03-02"}, "capped_on"),
        ("letter-x", {"capped_on": "2027-02-02", "balance_cents": 50_00}, "capped_on"),
        ("bonanza", {"seed_cents": 1}, "seed_cents"),
        ("bonanza", {"capped_on": "2027-02-02"}, "capped_on"),
        ("super-jackpot", {"count": 76}, "count"),
    ):
        with refused("bad_input") as refusal:
            enter(code, **sent)
        assert list(refusal.fields) == [field]


def test_once_played_for_a_pot_changes_only_between_games_with_a_second_person(hall):
    def adjust(approver=None, **more):
        body = {"balance_cents": 150_00, "reason": "A session was missed.", **more}
        approval = approver and approver.approval
        return hall.manager.post("pots/letter-x/adjustments/", **body, approval=approval)

    seen = hall.manager.get("pots/letter-x/")["last_move_id"]
    hall.open()
    hall.start("Page 3")
    with refused("pot_in_use"):
        adjust(hall.chairperson)
    hall.play("Page 3")
    with refused("pot_played_for"):
        hall.manager.post("pots/letter-x/opening/", balance_cents=150_00)
    with refused("approval_needed") as asked:
        adjust()
    assert "Letter X’s balance from $100.00 to $150.00" in asked.message
    for nobody in (hall.manager, hall.cashier):
        with refused("approval_refused"):
            adjust(nobody)
    with refused("changed_meanwhile"):
        adjust(hall.paymaster, last_move_id=seen)
    assert adjust(hall.paymaster)["balance_cents"] == balance("pot:letter-x") == 150_00
    assert hall.auditor.get("pots/letter-x/control-sheet/")["lines"][-1]["notes"] == [
        "“A session was missed.” Entered by Manager. Approved by Paymaster."
    ]


def test_the_unrefunded_share_of_a_skipped_game_is_moved_once_refunds_are_over(hall):
    def move(**more):
        return hall.manager.post("pots/bonanza/unrefunded/", session_id=session["id"], **more)

    session = hall.open()
    hall.sell("Bonanza", 90, book_seen=True)
    assert hall.manager.get("unrefunded-shares/") == []
    hall.close()
    [share] = hall.manager.get("unrefunded-shares/")
    assert (share["pot"], share["sales_cents"], share["share_cents"]) == ("bonanza", 45_00, 4_50)
    hall.set_clock(MONDAY + 2 * DAY, time(23, 59))
    with refused("refunds_open"):
        move(approval=hall.chairperson.approval)
    hall.wait(60)
    assert "Move into the pot" in hall.manager.client.get("/pots/").text
    with refused("approval_needed"):
        move()
    assert move(approval=hall.chairperson.approval)["balance_cents"] == 4_50
    with refused("nothing_to_move"):
        move(approval=hall.chairperson.approval)
    assert hall.manager.get("unrefunded-shares/") == []


def test_the_control_sheet_shows_a_guarantee_and_the_winners_cheques(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=40_00)
    hall.open()
    win_the_loonie(hall, True, True)
    hall.paymaster.post("prizes/1/pay/", method="cheque", cheque_number=88)
    sheet = hall.auditor.get("pots/loonie/control-sheet/")
    evening = sheet["lines"][-1]
    assert (evening["title"], money(evening)) == ("Evening", (40_00, 2_60, 57_40, 100_00, 0, 0, 0))
    assert [tuple(each.values()) for each in evening["winners"]] == [
        (1, 50_00, "paid", "cheque", 0, 88, 75_00),
        (2, 50_00, "owed", None, 0, None, None),
    ]
    for address in ("/pots/loonie/sheet/?from=x", "/pots/loonie/sheet/print/"):
        assert "cheque 88 for $75.00" in hall.chairperson.client.get(address).text


def test_the_control_sheet_follows_the_seed_and_agrees_with_the_ledger_on_any_dates(hall):
    def sheet(**period):
        return hall.auditor.get("pots/players-progressive/control-sheet/", **period)

    hall.manager.post("pots/players-progressive/opening/", balance_cents=4_990_00)
    for day, call in ((MONDAY + DAY, 51), (MONDAY + 2 * DAY, 30)):
        hall.open("Evening", day)
        hall.sell("Player's Progressive", 30, book_seen=True)
        hall.start("Player's Progressive")
        hall.complete(1, call)
        hall.claim(1)
        hall.close_part()
        hall.close()
    assert [(line["count"], money(line)) for line in sheet()["lines"][-2:]] == [
        (50, (4_990_00, 20_00, 0, 0, 10_00, 5_000_00, 10_00)),
        (51, (5_000_00, 20_00, 0, 5_000_00, -10_00, 30_00, 0)),
    ]
    for first, last, closing in ((1, 1, 5_000_00), (2, 2, 30_00), (9, 9, 30_00), (-9, -5, 0)):
        part = sheet(**{"from": MONDAY + first * DAY, "to": MONDAY + last * DAY})
        assert (part["totals"]["closing_cents"], part["ledger_cents"]) == (closing, closing)
        assert part["agrees"]


def test_the_control_sheet_has_a_line_for_a_game_that_was_not_completed(hall):
    hall.manager.post("pots/bonanza/opening/", balance_cents=40_00)
    for name, play in (("Matinee", None), ("Budget", hall.play), ("Evening", hall.start)):
        hall.open(name)
        hall.sell("Bonanza", 20, book_seen=True)
        if play:
            play("Bonanza")
        hall.close()
    hall.open("Late Night")

    lines = hall.auditor.get("pots/bonanza/control-sheet/")["lines"]
    assert [(each["title"], each["opening_cents"], each["closing_cents"]) for each in lines] == [
        ("Opening figures", 0, 40_00),
        ("Matinee", 40_00, 40_00),
        ("Budget", 40_00, 41_00),
        ("Evening", 41_00, 41_00),
    ]
    assert "not played" in lines[1]["notes"][0]
    assert "abandoned" in lines[3]["notes"][0]
    assert hall.auditor.get("pots/letter-x/control-sheet/")["lines"][0]["title"] == "New pot"
    with refused("bad_input"):
        hall.auditor.get("pots/bonanza/control-sheet/", **{"from": "2026-01-01", "to": MONDAY})


def test_the_audit_names_a_pot_that_was_overwritten(hall):
    letter_x = Pot.objects.filter(code="letter-x")
    letter_x.update(balance_cents=900_00, seed_cents=1)
    assert find_faults() == [
        "The Letter X pot stands at $900.00, but the ledger has $50.00.",
        "The Letter X seed stands at $0.01, but the ledger has $0.00.",
        "The Letter X differs from the last line of its control sheet.",
    ]
    letter_x.update(balance_cents=50_00, seed_cents=0)
