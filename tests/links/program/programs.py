"""Putting a link's game in the sample's regular program, as the editor does."""

from tests.planning.programs import game_in, save

NAME, PRODUCT = "Big Link", "big-link"


def linked_game(hall, link, name=NAME, product="new-1"):
    perm = game_in(hall.manager.get("programs/regular/"), "Share The Wealth")["papers"][0]["perm"]
    part = {"pattern": "Any", "prize": {"kind": "linked", "link": link.code}}
    return {"name": name, "papers": [{"product": product, "perm": perm}], "parts": [part]}


def new_paper(link, name=NAME, **facts):
    terms = {"price_cents": link.terms.price_cents, "faces_per_page": link.terms.faces}
    return {"code": "new-1", "name": name, "needs_book": False} | terms | facts


def add_linked_game(hall, link, place=0):
    """It is called Big Link, and so is its paper, which needs no book."""
    program = hall.manager.get("programs/regular/")
    program["games"].insert(place, linked_game(hall, link))
    return save(hall, program | {"new_products": [new_paper(link)]})
