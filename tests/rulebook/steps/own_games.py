import re

from tests.rulebook.night import MONEY, RATE, basis_points, cents, phrase
from tests.support.own_games import add_game, edit_game

STAND_IN_PART = {"pattern": "One Line", "prize": {"amount_cents": 1_00}}


def prize_from(text):
    """A prize in the rulebook's words, as the set-up API takes it."""
    limits = rf"(?:, at least (?P<least>{MONEY}))?(?:, at most (?P<most>{MONEY}))?"
    tier = rf"({MONEY}) within (\d+),? "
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
