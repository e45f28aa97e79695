"""Amendments to a SampleHall's open session, made by its manager with its chairperson."""

from django.utils.text import slugify


def amend(hall, **changes):
    signed = {"reason": "The program was wrong.", "approval": hall.chairperson.approval}
    return hall.manager.post(hall.at("amendments/"), **signed | changes)


def games_of(hall):
    return hall.manager.get(hall.at("program/"))["games"]


def amend_game(hall, name, change):
    """Call `change(game)` on that game's JSON, and send the amendment."""
    games = games_of(hall)
    [game] = [each for each in games if each["name"] == name]
    change(game)
    return amend(hall, games=games)


def drop_game(hall, name):
    return amend(hall, games=[game for game in games_of(hall) if game["name"] != name])


def refund(hall, receipt, product, shelf="items"):
    """Hand one back, and answer with what it was worth."""
    asked = {"receipts": [receipt["code"]], shelf: {slugify(product): 1}, "reason": "A change."}
    return hall.cashier.post("refunds/", **asked, approval=hall.manager.approval)["total_cents"]
