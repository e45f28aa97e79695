from tests.rulebook.night import phrase, refused_as
from tests.support.amendments import amend, amend_game


@phrase('the manager changes the price of "<product>" to <money>')
def changes_price(night, product, money):
    [code] = [p["code"] for p in night.hall.manager.get("products/") if p["name"] == product]
    amend(night.hall, prices_cents={code: money})


@phrase('the manager changes the prize of "<name>" to <money>')
def changes_prize(night, name, money):
    prize = {"kind": "fixed", "amount_cents": money}
    amend_game(night.hall, name, lambda game: game["parts"][-1].update(prize=prize))


@phrase('the manager cannot change the prize of "<name>"')
def cannot_change_prize(night, name):
    def add_a_dollar(game):
        part = game["parts"][-1]
        part["prize"] = {"kind": "fixed", "amount_cents": part["prize"]["amount_cents"] + 1_00}

    with refused_as("already_started", "session_over", "pot_not_approved"):
        amend_game(night.hall, name, add_a_dollar)
