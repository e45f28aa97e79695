"""Side prizes, set up and entered through the API."""

from tests.support.own_games import edit_game


def add_side_prize(hall, game_name, kind, **facts):
    edit_game(hall, game_name, lambda game: game["side_prizes"].append({"kind": kind, **facts}))


def side_prizes(hall):
    return hall.caller.get(hall.at("side-prizes/"))


def enter(hall, kind, who=None, **facts):
    """Enter the first prize of that kind that is due."""
    key = next(each["key"] for each in side_prizes(hall)["due"] if each["kind"] == kind)
    return (who or hall.caller).post(hall.at("side-prizes/"), key=key, **facts)


def side_slips(hall, session_id, title):
    owed = hall.paymaster.get("prizes/", status="owed", session_id=session_id)
    return [slip for slip in owed if slip["pattern"].startswith(title)]
