"""A hall's own games, added to the sample hall and edited through the set-up API."""

from functools import partial

from demo.samples.programs import SINGLE_PERM
from hall.setup_review import as_one_edit


def _save_all(save, documents):
    """The first is reviewed. The rest make the same edit, and their reviews would take seconds."""
    save(documents[0])
    with as_one_edit():
        for document in documents[1:]:
            save(document)


def add_product(hall, name, price_cents, **facts):
    """A special that needs no book, priced in every type of session. It answers with its code."""
    code = hall.manager.post("products/", **{"name": name, "needs_book": False, **facts})["code"]

    def save(listed):
        # Saving one list can change a later one, so no version is quoted.
        prices = {key: value for key, value in listed.items() if key not in ("id", "version")}
        prices["prices_cents"][code] = price_cents
        hall.manager.put(f"price-lists/{listed['id']}/", **prices)

    _save_all(save, hall.manager.get("price-lists/"))
    return code


def save_program(hall, program):
    body = {key: value for key, value in program.items() if key != "code"}
    return hall.manager.put(f"programs/{program['code']}/", **body)


def add_game(hall, name, price_cents, parts, **marks):
    """A special of that name, with its game last in each program."""
    papers = [{"product": add_product(hall, name, price_cents), "perm": SINGLE_PERM}]
    programs = hall.manager.get("programs/")
    for program in programs:
        program["games"].append({"name": name, "papers": papers, "parts": parts, **marks})
    _save_all(partial(save_program, hall), programs)


def edit_game(hall, name, change):
    """Call `change(game)` on that game's JSON in each program that has it, and save them."""
    edited = []
    for program in hall.manager.get("programs/"):
        for game in program["games"]:
            if game["name"] == name:
                change(game)
                edited.append(program)
    assert edited, f"No program has the game {name}."
    _save_all(partial(save_program, hall), edited)


def edit_last_part(hall, name, **fields):
    edit_game(hall, name, lambda game: game["parts"][-1].update(fields))


def add_level(hall, game_name, product, price_cents, level_bp, **facts):
    """Sell the game's paper as another product too, which pays at its own level."""
    code = add_product(hall, product, price_cents, pay_level_bp=level_bp, **facts)

    def add_paper(game):
        game["papers"].append({**game["papers"][0], "product": code})

    edit_game(hall, game_name, add_paper)
    return code
