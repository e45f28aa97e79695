import re

from tests.rulebook.night import MONEY, cents, phrase, refused_as
from tests.support.side_prizes import add_side_prize, enter, side_prizes, side_slips

TITLE = "(?P<title>Good neighbour|King or Queen|Player of the Event|Second chance)"
KINDS = {
    "Good neighbour": "good_neighbour",
    "King or Queen": "king_or_queen",
    "Player of the Event": "player_of_event",
    "Second chance": "second_chance",
}
HOLDS = {"an FRO check": "fro", "a signature": "signature", "a new ruling": "ruling"}


def _amounts(text):
    return [cents(money) for money in re.findall(MONEY, text)]


def _owed(night, title):
    return side_slips(night.hall, night.session_id, title)


@phrase(f'"<name>" pays {TITLE} <text>')
def pays_side_prize(night, name, title, text):
    amounts = _amounts(text)
    sums = {"amounts_cents": amounts} if amounts[1:] else {"amount_cents": amounts[0]}
    add_side_prize(night.hall, name, KINDS[title], **sums)


@phrase("the winner has <n> neighbours?")
def has_neighbours(night, n):
    enter(night.hall, "good_neighbour", neighbours=n)


@phrase("the second chance picks <money>")
def picks(night, money):
    enter(night.hall, "second_chance", amount_cents=money, witness="Wanda")


@phrase("the second chance cannot pick <money>")
def cannot_pick(night, money):
    with refused_as("bad_input"):
        picks(night, money)


@phrase("the Player of the Event is drawn")
def draws(night):
    enter(night.hall, "player_of_event")


@phrase("the receipt that was drawn is voided")
def receipt_voided(night):
    number = [each["receipt"] for each in side_prizes(night.hall)["awards"] if each["receipt"]][-1]
    night.hall.manager.post(f"receipts/{number}/void/", reason="Rung twice")


@phrase('the manager rules that <player> had a bad card in "<name>"')
def bad_card_in_an_earlier_game(night, player, name):
    manager, game_id = night.hall.manager, night.hall.listed(name)["id"]
    claim = night.claims[game_id, player]
    manager.post(f"claims/{claim['id']}/bad-card/", reason="It was altered.")
    manager.post(f"games/{game_id}/ruling/")


@phrase("the King's ball is <ball>")
def kings_ball(night, ball):
    assert side_prizes(night.hall)["king"]["ball"] == ball


@phrase("there is no King")
def no_king(night):
    assert side_prizes(night.hall)["king"] is None


@phrase("the caller has <n> side prizes? to enter")
def waiting(night, n):
    assert len(side_prizes(night.hall)["due"]) == n


@phrase(f"the {TITLE} slips owed are <text>")
def slips_owed(night, title, text):
    assert [slip["amount_cents"] for slip in _owed(night, title)] == _amounts(text)


@phrase(f"no {TITLE} slip is owed")
def none_owed(night, title):
    assert _owed(night, title) == []


@phrase(f"each {TITLE} slip waits for <text>")
def slips_held(night, title, text):
    holds = {tuple(slip["holds"]) for slip in _owed(night, title)}
    assert holds == {() if text == "nothing" else (HOLDS[text],)}


@phrase(f"a {TITLE} slip is paid")
def slip_paid(night, title):
    night.hall.paymaster.post(f"prizes/{_owed(night, title)[0]['number']}/pay/", method="cash")
