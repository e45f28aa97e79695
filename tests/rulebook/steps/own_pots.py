import calendar
import re
from datetime import timedelta

from tests.rulebook.night import MONEY, RATE, basis_points, cents, phrase
from tests.rulebook.steps.hall import open_session
from tests.rulebook.steps.own_games import prize_from
from tests.rulebook.steps.play import is_played

AFTER_A_WIN = {"pot only": "pot_only", "pay both": "pay_both", "carry on": "carry_on"}
YES = {"yes": True, "no": False}


def _codes(night, address):
    return {each["name"]: each["code"] for each in night.hall.manager.get(address)}


def _growth(night, text):
    if found := re.fullmatch(rf"({MONEY}) a session", text):
        return {"growth": "step", "step_cents": cents(found[1])}
    found = re.fullmatch(rf'({RATE}) of (".+")', text)
    assert found, f"“{text}” is not a way to grow."
    products = _codes(night, "products/")
    first, *more = (products[name] for name in re.findall(r'"([^"]+)"', found[2]))
    share = {"growth": "share", "share_bp": basis_points(found[1])}
    return share | {"product": first, "more_products": more, "needs_ticket": False}


def _count_rises(night, text):
    if found := re.fullmatch(r"every (\d+) sessions?", text):
        return {"count_moves": "every_n_sessions", "count_every": int(found[1])}
    kinds = {
        "each session": "each_session",
        "each week": "each_week",
        "each day at the cap": "each_day_after_cap",
        "each session at the cap": "each_session_at_cap",
    }
    return {"count_moves": kinds[text]}


def _must_go(night, text):
    if text == "at the cap":
        return {"must_go": "at_cap"}
    if found := re.fullmatch(r"in session (\d+) at the cap", text):
        return {"must_go": "session_at_cap", "must_go_session": int(found[1])}
    found = re.fullmatch(r"in the (.+) session of (?:([\d-]+)|the (\w+) (\w+) of each month)", text)
    assert found, f"“{text}” is not a way to go."
    session, date, week, weekday = found.groups()
    play_off = {"session_type": _codes(night, "session-types/")[session], "date": date}
    if week:
        play_off |= {"on": "weekday", "week": week, "weekday": [*calendar.day_name].index(weekday)}
    return {"play_offs": [play_off]}


ROWS = {
    "starts at": lambda _, text: {"start_cents": cents(text)},
    "stands at": lambda _, text: {"opening_cents": cents(text)},
    "grows by": _growth,
    "cap": lambda _, text: {"cap_cents": cents(text)},
    "count": lambda _, text: {"base_count": int(text)},
    "count rises": _count_rises,
    "must go": _must_go,
    "consolation at the cap": lambda _, text: {"capped_consolation": prize_from(text)},
    "on a win": lambda _, text: {"after_win": AFTER_A_WIN[text]},
    "last number": lambda _, text: {"last_number": YES[text]},
}


def _places(night, name, rows):
    """A counted pot goes on the game's last part. Any other must go on the last that it is on."""
    places = {"parts": [], "games": [], "skipped": [], "must_go": []}
    for program in night.hall.manager.get("programs/"):
        for game in (game for game in program["games"] if game["name"] == name):
            address, every = f"{program['code']}/{game['code']}", range(1, len(game["parts"]) + 1)
            if "count" in rows:
                places["parts"].append({"part": f"{address}/{every[-1]}"})
                continue
            chosen = [int(n) for n in re.findall(r"\d+", rows.get("parts", ""))] or every
            assert set(chosen) <= set(every), f"{name} has no such part."
            places["games"].append(address)
            places["skipped"] += [f"{address}/{n}" for n in every if n not in chosen]
            places["must_go"] += [f"{address}/{max(chosen)}"] * ("must go" in rows)
    assert any(places.values()), f"No program has the game {name}."
    return places


@phrase('the hall adds the pot <pot> on "<name>":')
def adds_pot(night, pot, name, datatable):
    hall, rows = night.hall, dict(datatable)
    settings = {"after_win": "pot_only"}
    if "count" not in rows:
        settings = {"won_by": "lucky_number", "lucky_call": "indicator"}
    for row, text in datatable:
        if row != "parts":
            settings |= ROWS[row](night, text)
    added = hall.manager.post("pots/", name=pot, places=_places(night, name, rows), **settings)
    night.own_pots.append(added["code"])


@phrase('"<name>" is played unwon in the (?P<kind>.+) sessions? of <n> weeks? from <day>')
def is_played_unwon(night, name, kind, n, day):
    for week in range(n):
        open_session(night, kind, day + timedelta(weeks=week))
        is_played(night, name)
