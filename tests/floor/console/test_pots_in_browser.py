from playwright.sync_api import expect

from tests.support.keyboard import scan
from verification.prizes.models.prizes import Hold


def buy_a_ticket(hall):
    return hall.cashier.post(
        hall.at("sales/"), items={"6-on-regular-book": 1, "loonie-pot-ticket": 1}, total_cents=1000
    )["code"]


def test_the_console_stops_at_the_count_until_the_caller_has_asked(server, hall, console):
    hall.open()
    hall.start("Page 3")
    desk = console()
    expect(desk.say).to_contain_text("for $50, plus the $50 jackpot in 8 calls or fewer.")
    desk.keys("1⏎ 2⏎ 3⏎ 4⏎ 5⏎ 6⏎ 7⏎ 8⏎ 9⏎")
    expect(desk.title).to_have_text("Stop: the Letter X count")
    expect(desk.page.locator("#count")).to_contain_text("8 of 8")
    expect(desk.problem).to_contain_text("9 was not entered.")
    desk.fits("count")
    assert len(hall.game["calls"]) == 8
    desk.keys("a ⏎")
    desk.shows(*range(1, 10))


def test_the_loonie_is_won_with_a_scanned_receipt_and_shared_by_a_late_one(server, hall, console):
    hall.open()
    first, second = buy_a_ticket(hall), buy_a_ticket(hall)
    desk = console(f"?game_id={hall.listed('Page 2')['id']}")
    expect(desk.title).to_have_text("Draw the Loonie indicator")
    desk.keys("74⏎ i 75⏎")
    expect(desk.say).to_contain_text("The Loonie indicator is O-75, for $100 so far.")
    desk.keys("n 1⏎ 16⏎ 31⏎ 46⏎ 75⏎ 61⏎")
    expect(desk.say).to_contain_text("O-61. That is the Loonie number for this game.")
    expect(desk.page.locator("#game")).to_contain_text("Number O-61")
    desk.fits("loonie-number")

    desk.keys("b 1⏎")
    expect(desk.say).to_contain_text("With a ticket it wins the Loonie")
    desk.fits("loonie-receipt")
    desk.keys("999⏎")
    expect(desk.problem).to_contain_text("There is no receipt 999.")
    scan(desk.page, first)
    expect(desk.asking).to_have_text("Is the ticket signed?")
    expect(desk.page.locator("#entry")).to_have_value("")
    desk.fits("loonie-signed")
    desk.keys("y 1⏎ y ⎋")
    desk.fits("loonie-second")
    desk.keys("aaa c")
    expect(desk.asking).to_contain_text("Face 1 has shown no ticket.")
    desk.keys("⏎")
    expect(desk.say).to_contain_text("The Loonie is won: one winner, $100.")
    assert not Hold.objects.exists()

    desk.keys("t")
    expect(desk.page.locator("#late-claim option")).to_have_count(1)
    desk.fits("late-ticket")
    desk.submit(f"{second}⏎ n⏎")
    expect(desk.say).to_contain_text("The Loonie is won: two winners, $50 each.")
    assert [hold.kind for hold in Hold.objects.all()] == ["manager"]


def test_a_carry_on_for_the_loonie_takes_the_ticket_before_the_face(server, hall, console):
    hall.manager.post("pots/loonie/opening/", balance_cents=5_000_00)
    hall.open()
    ticket = buy_a_ticket(hall)
    hall.start("Page 5")
    hall.win_part()
    face = hall.win_part()["claims"][0]["face_number"]
    desk = console()
    desk.keys(f"b {face}⏎")
    expect(desk.asking).to_have_text(f"Receipt for face {face}")
    assert hall.snapshot["face"] is None
    desk.keys(f"{ticket}⏎ y aaa c⏎")
    expect(desk.say).to_contain_text("The Loonie is won: one winner, $5,001.30.")


def test_the_bonanza_is_pre_called_suspended_and_resumed(server, hall, console):
    hall.open()
    hall.sell()
    hall.sell("Bonanza", 200, book_seen=True)
    hall.precall("1-10 16-25 31-34 36-39 46-55 61-64 66-69 35")
    desk = console()
    expect(desk.title).to_have_text("Pre-call: 1 to go")
    desk.keys("40⏎")
    expect(desk.say).to_contain_text("Those are the 48 Bonanza numbers.")
    desk.fits("suspended")
    hall.play("Mini 1")
    expect(desk.title).to_have_text("Next: Mini 2")
    desk.keys("l")
    desk.page.get_by_role("button", name="Bonanza").click()
    expect(desk.page.locator("#board .called")).to_have_count(48)
    desk.keys("n")
    expect(desk.say).to_contain_text("Does anyone have a bingo on the 48 numbers already called?")
    desk.fits("resumed")
    desk.keys("a 65⏎ b 1⏎")
    expect(desk.claims).to_contain_text("Wins the Bonanza. Claimed on call 49, within 50.")
    desk.keys("aaa c⏎")
    expect(desk.say).to_contain_text("The Bonanza is won: one winner, $10.")
