import pytest

from sessions.models import BingoSession
from tests.support.hall import refused
from tests.support.prizes import set_prize


def cue(hall, **query):
    return hall.caller.get("console/", **query)["cue"]


def words(hall):
    return " ".join(cue(hall)["say"])


@pytest.mark.parametrize("game", ["Super Jackpot", "Player's Progressive", "Bonanza"])
def test_play_stops_at_each_count_until_the_caller_has_asked(hall, game):
    hall.open()
    hall.start(game)
    hall.call_on_to(49)
    assert words(hall).endswith("The next call is the last for the jackpot.")
    hall.call_on_to(50)
    assert cue(hall)["title"] == f"Stop: the {game} count"
    with refused("ask_first"):
        hall.caller.post(hall.in_game("balls/"), ball=75, call_number=51)
    hall.ask()
    assert "With no jackpot winner, we play on for" in words(hall)


def test_a_jackpot_is_followed_by_its_carry_on(hall):
    hall.open()
    hall.sell("Player's Progressive", 150, book_seen=True)
    hall.start("Player's Progressive")
    hall.complete(1, on_call=24)
    hall.claim(1)
    assert words(hall).startswith("That is a good bingo, and it wins the Player's Progressive!")
    hall.close_part()
    assert cue(hall)["say"] == [
        "Full Card is closed.",
        "The Player's Progressive is won: one winner, $100.",
        "Keep your cards: we play on for the $99.99 consolation, for the other faces.",
    ]


@pytest.mark.parametrize(
    ("worth", "faces", "said"),
    [
        (60_00, [1], "One winner: Turkey, or $60."),
        (0, [1], "One winner: Turkey."),
        (60_00, [1, 4], "Two winners, $30 each."),
    ],
)
def test_merchandise_is_announced_by_name_unless_its_cash_is_shared(hall, worth, faces, said):
    set_prize("mini-1", kind="merchandise", merchandise="Turkey", amount_cents=worth)
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    for face in faces:
        hall.claim(face)
    hall.close_part()
    assert said in cue(hall)["say"]


def test_a_must_go_is_announced_and_plays_on_for_a_ticket(hall):
    hall.open()
    for _ in range(2):
        hall.sell("Loonie Pot Ticket", 2000, book_seen=True)
    hall.start("Page 5")
    assert words(hall).endswith("The Loonie is $5,200, and it MUST GO this session.")
    hall.win_part()
    assert "The Loonie MUST GO on this part: $5,200" in words(hall)
    hall.win_part()
    assert words(hall).endswith("we play on for the Loonie: ticket holders only.")
    hall.claim(hall.caller.get(hall.in_game("closings/"))[-1]["claims"][0]["face_number"])
    assert words(hall).startswith("That card is complete. May we see your receipt?")


def test_the_welcome_does_not_say_bingo_twice(hall):
    BingoSession.objects.filter(id=hall.open()["id"]).update(name="Monster Bingo")
    assert cue(hall)["say"][0] == "Welcome to Monster Bingo."


def test_another_session_can_be_lined_up_until_a_game_is_in_play(hall):
    late = hall.open("Late Night")["id"]
    evening = hall.open("Evening")["id"]
    assert hall.caller.get("console/")["session"]["id"] == evening
    assert cue(hall, session_id=late)["say"][0] == "Welcome to Late Night bingo."
    hall.start("Mini 1")
    assert hall.caller.get("console/", session_id=late)["session"]["id"] == evening


def test_with_two_hands_up_each_face_gets_its_verdict(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    first, _ = (hall.caller.post(hall.in_game("claims/")) for _ in range(2))
    hall.wait(5)
    hall.caller.post(f"claims/{first['id']}/verify/", card={"face_number": 1})
    assert cue(hall)["say"][:2] == ["That is a good bingo.", "We have another bingo."]
    hall.wait(5)
    hall.caller.post(hall.in_game("claims/"))
    assert cue(hall)["say"][0] == "We have another bingo."
