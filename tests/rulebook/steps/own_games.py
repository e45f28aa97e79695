import re

from tests.rulebook.night import MONEY, RATE, basis_points, cents, phrase
from tests.support.own_games import add_game, add_level, edit_game

STAND_IN_PART = {"pattern": "One Line", "prize": {"amount_cents": 0}}


def prize_from(text):
    """A prize in the rulebook's words, as the set-up API takes it."""
    limits = rf"(?:(?:,| and|, and) at (?:least (?P<least>{MONEY})|most (?P<most>{MONEY})))*"
    tier = rf"({MONEY}) within (\d+)(?: calls)?,? "
    if re.fullmatch(MONEY, text):
        return {"kind": "fixed", "amount_cents": cents(text)}
    if found := re.fullmatch(rf"(?:{tier})+else (?P<rest>{MONEY})", text):
        tiers = [
            {"within_calls": int(calls), "amount_cents": cents(money)}
            for money, calls in re.findall(tier, text)
        ]
        return {"kind": "tiers", "tiers": tiers, "amount_cents": cents(found["rest"])}
    if found := re.fullmatch(rf"(?P<rate>{RATE}) of sales{limits}", text):
        prize = {"kind": "share", "share_bp": basis_points(found["rate"])}
    else:
        ball = "(?P<ball>last|first|drawn)"
        found = re.fullmatch(rf"(?P<each>{MONEY}) times the {ball} number{limits}", text)
        assert found, f"“{text}” is not a prize."
        prize = {"kind": "super_ball", "times_cents": cents(found["each"]), "ball": found["ball"]}
    if found["least"]:
        prize["amount_cents"] = cents(found["least"])
    if found["most"]:
        prize["most_cents"] = cents(found["most"])
    return prize


@phrase('the hall adds the game "<name>" at <money> a sheet')
def adds_game(night, name, money):
    add_game(night.hall, name, money, [STAND_IN_PART])
    night.games_without_a_part.add(name)


@phrase('"<name>" has the part "(?P<pattern>[^"]+)" for <text>')
def has_part(night, name, pattern, text):
    part = {"pattern": pattern, "prize": prize_from(text)}

    def add_part(game):
        if name in night.games_without_a_part:
            game["parts"][-1].update(part)
        else:
            game["parts"].append(part)

    edit_game(night.hall, name, add_part)
    night.games_without_a_part.discard(name)


@phrase(r'"<name>" is also sold as "<product>" at <money>, paying (?P<times>[\d.]+) times?')
def also_sold_as(night, name, product, money, times):
    add_level(night.hall, name, product, money, basis_points(times) * 100)


def _add_bonus(night, name, **bonus):
    edit_game(night.hall, name, lambda game: game["bonuses"].append(bonus))


@phrase('"<name>" pays <n> times on <balls>')
def pays_times(night, name, n, balls):
    _add_bonus(night, name, balls=balls, times=n)


@phrase('"<name>" pays <money> more on <balls>')
def pays_more(night, name, money, balls):
    _add_bonus(night, name, balls=balls, plus_cents=money)


@phrase('"<name>" pays <n> times on the Gold Ball')
def pays_on_gold_ball(night, name, n):
    _add_bonus(night, name, gold_balls=1, times=n)


@phrase("bonus balls are for a sole winner")
def sole_winner_only(night):
    night.hall.set_rules(bonus_needs_sole_winner=True)


@phrase('the (?P<which>Gold|Super) Ball for "<name>" is <ball>')
def prize_ball(night, which, name, ball):
    """If one has been entered already, a manager corrects it."""
    hall, kind = night.hall, f"{which.lower()}_ball"
    address = f"games/{hall.listed(name)['id']}/prize-balls/"
    was = next(each["ball"] for each in hall.caller.get(address) if each["kind"] == kind)
    (hall.manager if was else hall.caller).post(address, kind=kind, ball=ball, replaces=was)
