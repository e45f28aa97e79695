"""The club's night is set up from nothing and played, with a monitor and a player's device."""

import re
from random import Random

from django.utils.text import slugify
from playwright.sync_api import expect

from core.inspection import find_faults
from demo.samples import club
from games.models import Program
from planning.selectors.catalogue import current_price_lists, products_by_code
from progressives.models import Pot
from sales.accounts.rules.dealing import SINGLE_FACES, single_face, sorted_numbers
from sales.accounts.services import deck
from tests.club import setting_up
from tests.floor.console.conftest import Console
from tests.planning.test_in_a_browser import found_the_hall, press
from tests.support.browser import look
from tests.support.faces import FACES
from tests.support.players import PLAYER_PIN
from tests.support.staff import hire

TOP_ROW, SECOND_ROW, CORNERS, WHOLE_CARD = range(5), range(5, 10), (0, 4, 20, 24), range(25)
LETTER_X = (0, 4, 6, 8, 16, 18, 20, 24)
PAPER = [min(held, default=0) for held in FACES[1]]


def balls_of(face, squares):
    return [face[square] for square in squares if face[square]]


class Room:
    def __init__(self, desk, monitor, device):
        self.desk, self.monitor, self.device = desk, monitor, device
        self.news = device.locator("#news")

    def both_show(self, *phrases):
        for phrase in phrases:
            expect(self.monitor.locator("#stage")).to_contain_text(phrase)
            expect(self.device.locator("#stage")).to_contain_text(phrase)

    def look(self, name):
        self.desk.fits(f"console-{name}")
        look(self.monitor, f"monitor-{name}")
        look(self.device, f"device-{name}")

    def faces_for(self, game):
        """Read the device's faces off its screen, once it has moved on to this game."""
        expect(self.device.locator("#title")).to_contain_text(game)
        shown = self.device.locator("#faces [data-face]")
        expect(shown.first).to_be_visible()
        spoken = shown.locator(".face").evaluate_all("all => all.map((face) => face.ariaLabel)")
        squares = (re.findall(r"[:,] (\d+|free)", each) for each in spoken)
        return sorted([0 if held == "free" else int(held) for held in face] for face in squares)

    def start(self, game):
        self.desk.keys("n")
        expect(self.device.locator("#title span").first).to_have_text(game)

    def call(self, balls):
        self.desk.keys("".join(f"{ball}⏎" for ball in balls))

    def daub(self, calls):
        expect(self.device.locator("#calls strong")).to_have_text(f"Call {calls}")
        self.device.click("#daub")
        expect(self.device.locator("#daub")).to_contain_text("All daubed")

    def device_wins(self, calls, amount, name):
        self.daub(calls)
        expect(self.news).to_contain_text("bingo!")
        self.look(name)
        self.device.click("#bingo")
        expect(self.news).to_contain_text("Good bingo")
        expect(self.desk.say).to_contain_text("good bingo")
        self.desk.keys("aaa c⏎")
        expect(self.news).to_contain_text(f"You won {amount}!")
        self.look(f"{name}-won")


def assert_it_is_the_clubs_night():
    def facts(plan):
        return plan.model_dump(mode="json")

    games = Program.objects.get().game_plans
    assert list(map(facts, games)) == list(map(facts, club.PROGRAMS[0].games))
    assert facts(Pot.objects.get(code=club.HOT_BALL.code).plan) == facts(club.HOT_BALL)
    assert facts(Pot.objects.get(code=club.JACKPOT.code).plan) == facts(club.JACKPOT)
    stored = products_by_code()
    for product in club.PRODUCTS:
        needs_book = product.needs_book and product.kind != "regular_book"
        assert facts(stored[product.code]) == facts(product) | {"needs_book": needs_book}
    assert current_price_lists()[club.NIGHT].prices_cents == club.PRICE_LISTS[0].prices_cents


def open_and_sell(page):
    page.goto("/tonight/")
    press(page, re.compile("^Open"))
    press(page.locator("dialog[open]"), "Open")
    expect(page.locator("main")).to_contain_text("Open now")
    page.goto("/till/")
    for name in ("Printer", "Only print when I ask", "Double Book", "Double Book", "Early Bird"):
        press(page, name)
    expect(page.locator("#figure")).to_contain_text("$33.00")
    expect(page.locator("[data-shelf=trade_ins] .colour")).to_have_text("Red")
    page.keyboard.press("F3")
    expect(page.locator("#basket-head")).to_contain_text("Receipt 1")


def seat_a_player(page, new_page):
    page.goto("/accounts/")
    press(page, "Open an account")
    typed = {"name": "Pat", "born_on": "1950-06-01", "pin": PLAYER_PIN, "cash_cents": "40"}
    for name, text in typed.items():
        page.fill(f"#open [name={name}]", text)
    page.locator("#open").get_by_label("The same again").fill(PLAYER_PIN)
    press(page, "Open it")
    code = page.inner_text("#pairing-code").replace(" ", "")
    device = new_page(None, f"/play/#{code}", size=(390, 664), reduced_motion="reduce")
    device.get_by_role("tab", name="Shop").click()
    expect(device.locator("#shelves")).to_contain_text("Needs 2 × Jackpot Strip")
    for name in ("Single Book", "Odd or Even", "Share The Wealth", "Jackpot Strip"):
        press(device, f"Buy {name} for")
        press(device, "Buy for")
        expect(device.locator("#shelves li", has_text=name).first).to_contain_text("You have 1")
    expect(device.locator("#balance")).to_have_text("$25.00")
    device.click("#faces-tab")
    return device


def early_bird(room):
    desk = room.desk
    expect(desk.page.locator("#next")).to_contain_text("Early Bird")
    room.start("Early Bird")
    room.call(balls_of(PAPER, TOP_ROW))
    desk.keys("b 901⏎")
    dialog = desk.page.locator("#call-back")
    dialog.get_by_label("The neutral player").fill("Kim")
    dialog.get_by_label("The checker").fill("Lee")
    boxes = dialog.locator(".keyed-face input:enabled").all()
    for box, ball in zip(boxes, balls_of(PAPER, WHOLE_CARD), strict=True):
        box.fill(str(ball))
    press(dialog, "Check it")
    expect(dialog).to_be_hidden()
    expect(desk.say).to_contain_text("good bingo")
    room.look("early-bird")
    desk.keys("aaa c⏎")
    expect(desk.say).to_contain_text("One winner, $25.")


def hot_ball(room):
    face = room.faces_for("Hot Ball")[0]
    line = balls_of(face, TOP_ROW)
    room.call(line[-1:])  # The hot ball is drawn before its game.
    expect(room.desk.say).to_contain_text(f"The Hot Ball number is O-{line[-1]}")
    room.start("Hot Ball")
    expect(room.device.locator("#terms")).to_contain_text(f"Hot Ball $50 on O-{line[-1]}")
    expect(room.monitor.locator("#lucky")).to_have_text(f"Hot Ball numberO{line[-1]}")
    expect(room.desk.say).to_contain_text(f"The Hot Ball is $50, on O-{line[-1]}.")
    room.look("hot-ball-drawn")
    room.call(line)
    room.device_wins(5, "$70.00", "hot-ball")
    room.desk.keys("g2")
    room.desk.keys("n")
    room.both_show("Two Lines", "$30")
    room.call(balls_of(face, SECOND_ROW))
    room.device_wins(10, "$30.00", "two-lines")
    room.desk.keys("g0")


def b_and_o(room):
    room.start("B and O")
    faces = room.faces_for("B and O")
    room.both_show("Only B and O are called")
    expect(room.monitor.locator("#board .unused .board-letter")).to_have_text(list("ING"))
    room.call([40])
    expect(room.device.locator("#calls strong")).to_have_text("No call")
    corners = balls_of(faces[0], CORNERS)
    room.call(corners)
    room.device_wins(4, "$30.00", "b-and-o")
    room.both_show("Second bingo", "$10")
    more = min(([b for b in balls_of(f, CORNERS) if b not in corners] for f in faces[1:]), key=len)
    room.call(more)
    room.device_wins(4 + len(more), "$10.00", "second-bingo")


def odd_or_even(room):
    room.start("Odd or Even")
    room.both_show("Odd numbers are free")
    faces = room.faces_for("Odd or Even")
    evens = min(([b for b in balls_of(f, WHOLE_CARD) if b % 2 == 0] for f in faces), key=len)
    room.call(evens)
    room.device_wins(len(evens), "$60.00", "odd-or-even")


def super_ball(room):
    room.start("Super Ball")
    room.call(balls_of(PAPER, LETTER_X))
    room.both_show("$1 × O-65")
    expect(room.desk.page.locator("#game")).to_contain_text("$1 × O-65")
    room.desk.keys("b 1⏎ 2")
    expect(room.desk.say).to_contain_text("good bingo")
    room.look("super-ball")
    room.desk.keys("aaa c⏎")
    expect(room.news).to_contain_text("1 winner, $130")


def share_the_wealth(room):
    room.start("Share The Wealth")
    room.both_show("$40")
    room.call(balls_of(room.faces_for("Share The Wealth")[0], [*TOP_ROW, *SECOND_ROW]))
    room.device_wins(10, "$40.00", "share")
    room.desk.keys("gy")
    expect(room.desk.say).to_contain_text("wins $20")


def lucky_sevens(room):
    room.start("Lucky Sevens")
    room.both_show("On 2 of one player's faces", "×2 on 7")
    faces = room.faces_for("Lucky Sevens")
    seven, face, square = next(
        (ball, face, square) for face in faces for square, ball in enumerate(face) if ball % 10 == 7
    )
    # Lines down two different columns can complete no other line.
    column = square % 5
    other = next(each for each in faces if each != face)
    down = balls_of(other, range(4 if column == 0 else 0, 25, 5))
    lucky = [ball for ball in balls_of(face, range(column, 25, 5)) if ball != seven]
    room.call(down)
    room.daub(5)
    expect(room.device.locator("#faces h2").first).to_have_text("Complete")
    room.call([*lucky, seven])
    room.device_wins(6 + len(lucky), "$60.00", "lucky-sevens")
    room.desk.submit("g 25⇥ Wanda⏎")


def coverall(room, game, shown, count, amount):
    room.start(game)
    room.both_show(*shown)
    room.call(balls_of(room.faces_for(game)[0], WHOLE_CARD))
    expect(room.monitor.locator("#calls .tally")).to_have_text(f"24 of {count}")
    room.device_wins(24, amount, slugify(game))


def seeded_faces():
    dice = Random(1)
    while True:
        packed = single_face(dice.randrange(SINGLE_FACES))
        yield packed, sorted_numbers(packed)


def test_the_clubs_night_is_set_up_from_nothing_and_played(new_page, clock, monkeypatch):
    # On some deals the King's ball comes up, or a second face completes, and the night differs.
    faces = seeded_faces()
    monkeypatch.setattr(deck, "single_faces", lambda: faces)
    page = new_page(None, "/", reduced_motion="reduce")
    found_the_hall(page)
    setting_up.schedule_it(page)
    setting_up.import_the_paper(page)
    setting_up.write_the_program(page)
    setting_up.set_the_lower_prices(page)
    assert_it_is_the_clubs_night()

    hire("chairperson")
    open_and_sell(page)
    device = seat_a_player(page, new_page)
    page.goto("/console/")
    monitor = new_page(None, "/monitor/", size=(1280, 720), reduced_motion="reduce")
    room = Room(Console(page), monitor, device)
    for play in (early_bird, hot_ball, b_and_o, odd_or_even, super_ball, share_the_wealth):
        play(room)
    lucky_sevens(room)
    # A share is rounded up to the house's step.
    coverall(room, "Club Jackpot", ["$200.67", "in 50 calls"], 50, "$200.70")
    coverall(room, "Coverall in Tiers", ["$300", "in 52 calls, then $150"], 52, "$300.00")
    assert find_faults() == []
