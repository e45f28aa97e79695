from tests.rulebook.night import phrase


def _correct(night, ball, other, action, **how):
    """Once the game's session is over, the caller has a manager do it."""
    hall = night.hall
    night.session_id = hall.game["session_id"]
    is_open = hall.caller.get(f"sessions/{night.session_id}/")["status"] == "open"
    hall.correct(ball, other, action, hall.caller if is_open else hall.manager, **how)


@phrase("the caller corrects <ball> to <other>")
def correct(night, ball, other):
    _correct(night, ball, other, "replace")


@phrase("the caller inserts <ball> before <other>")
def insert(night, ball, other):
    _correct(night, ball, other, "insert")


@phrase("the caller inserts <ball> (?P<side>before|after) the close")
def insert_last(night, ball, side):
    _correct(night, ball, None, "insert", came_first=side == "before")


@phrase("the caller removes <ball>")
def remove(night, ball):
    _correct(night, ball, None, "remove")


@phrase("face <n> is found to be a bad card")
def bad_card(night, n):
    night.hall.find_bad(n)
    night.session_id = night.hall.game["session_id"]


def _catch_up(night):
    """The last close is now the last that still stands, as the ruling has left it."""
    hall = night.hall
    closings = hall.caller.get(hall.in_game("closings/"))
    standing = [closing for closing in closings if not closing["undone"]]
    night.closing = (standing or closings or [night.closing])[-1]
    night.part_id = hall.game["part_id"]


def _closes_in_doubt(night):
    return night.hall.manager.get(night.hall.in_game("ruling/"))["closes"]


@phrase("the manager applies the new ruling")
def apply_ruling(night):
    if _closes_in_doubt(night):
        night.hall.apply_ruling()
        _catch_up(night)
    assert not _closes_in_doubt(night)


@phrase("no new ruling is needed")
def no_ruling(night):
    assert not _closes_in_doubt(night)


@phrase("the manager reconstructs the part, correcting <ball> to <other>")
def reconstruct(night, ball, other):
    game = night.hall.manager.post(
        f"closings/{night.closing['id']}/reconstruct/",
        reason="The ball was miscalled.",
        correction={"action": "replace", "ball": ball, "other": other},
    )
    night.hall.game_id, night.part_id = game["id"], game["part_id"]
