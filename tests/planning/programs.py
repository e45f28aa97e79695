"""Changing the sample's regular program through the API."""


def game_in(program, name):
    return next(game for game in program["games"] if game["name"] == name)


def save(hall, program):
    body = {key: value for key, value in program.items() if key != "code"}
    return hall.manager.put(f"programs/{program['code']}/", **body)


def change_game(hall, name, **changes):
    program = hall.manager.get("programs/regular/")
    game_in(program, name).update(changes)
    return save(hall, program)


def evening_prices(hall):
    return next(p for p in hall.manager.get("price-lists/") if p["session_type"] == "evening")


def save_prices(hall, prices):
    body = {key: value for key, value in prices.items() if key != "id"}
    return hall.manager.put(f"price-lists/{prices['id']}/", **body)
