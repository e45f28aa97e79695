"""Steps about break-open deals. The seller is the hall's runner."""

import re

from tests.rulebook.night import MONEY, cents, phrase, refused_as
from tests.support.cash import move_cash, pieces
from tests.support.deals import deal, give_back, stock, take

SIGNED_MONEY = rf"(?P<amount>[-−]?{MONEY})"


def _signed(amount):
    return cents(amount) if amount.startswith("$") else -cents(amount[1:])


def _drawers(night):
    """The seller's drawers in the latest session. A counted one may be followed by another."""
    found = night.hall.manager.get(night.hall.at("drawers/"))
    return [each for each in found if each["staff_id"] == night.hall.runner.staff.id]


@phrase(rf'the hall stocks deal "<name>": <n> tickets? at <money>, paying (?P<prizes>{MONEY})')
def stocks_deal(night, name, n, money, prizes):
    stock(night.hall, name, ticket_count=n, price_cents=money, prizes_cents=cents(prizes))


@phrase(r'deal "<name>" has an event prize of <money> at sell-out(?:, and steps of (?P<steps>.+))?')
def has_event(night, name, money, steps):
    manager, plan = night.hall.manager, deal(night.hall, name)["settings"]
    codes = {pot["name"]: pot["code"] for pot in manager.get("pots/")}
    named = re.findall(rf'({MONEY}) to "([^"]+)"', steps or "")
    for _, pot in named:
        if pot not in codes:
            codes[pot] = manager.post("pots/", name=pot, growth="deals", won_by="draw")["code"]
    plan |= {"event": "sell_out", "event_prize_cents": money}
    plan["steps"] = [{"pot": codes[pot], "step_cents": cents(step)} for step, pot in named]
    manager.put(f"ticket-types/{plan.pop('code')}/", **plan)


@phrase("the seller has a float of <money>")
def sellers_float(night, money):
    if money:
        move_cash(night.hall, "float", money, night.hall.runner)


@phrase('the seller takes deal "<name>"')
def takes_deal(night, name):
    take(night.hall, name)


@phrase('the seller returns deal "<name>" with <n> tickets? and <money> of winners')
def returns_deal(night, name, n, money):
    give_back(night.hall, name, n, money)


@phrase('the seller cannot return deal "<name>" with <n> tickets? and <money> of winners')
def cannot_return_deal(night, name, n, money):
    deal(night.hall, name)
    with refused_as("too_many_tickets", "too_many_winners", "deal_not_out"):
        give_back(night.hall, name, n, money)


@phrase('the manager corrects deal "<name>" to <n> tickets? and <money> of winners')
def corrects_deal(night, name, n, money):
    last = deal(night.hall, name)["counts"][-1]
    right = {"unsold": n, "winners_cents": money, "reason": "It was mistyped."}
    night.hall.manager.post(f"deal-counts/{last['id']}/correct/", **right)


@phrase('the seal of deal "<name>" is opened(?:, and wins "(?P<jackpot>[^"]+)")?')
def opens_seal(night, name, jackpot):
    hall = night.hall
    codes = {pot["name"]: pot["code"] for pot in hall.manager.get("pots/")}
    night.award = hall.paymaster.post(
        f"deals/{deal(hall, name)['id']}/event/",
        session_id=hall.session["id"],
        winning_ticket="113",
        pots=[codes[jackpot]] if jackpot else [],
    )


@phrase("its slip is for <money>")
def slip_is_for(night, money):
    [number] = night.award["slips"]
    assert night.hall.paymaster.get(f"prizes/{number}/")["amount_cents"] == money


@phrase('the jackpot "<name>" holds <money>')
def jackpot_holds(night, name, money):
    [pot] = [each for each in night.hall.manager.get("pots/") if each["name"] == name]
    assert pot["balance_cents"] == money


@phrase("the seller hands in <money>")
def hands_in(night, money):
    hall = night.hall
    if not _drawers(night):
        hall.runner.post(hall.at("floor-sales/"))  # A report of nothing opens an empty drawer.
    latest = _drawers(night)[-1]
    # A second count of one drawer is a recount, which someone must watch.
    witness = {"approval": hall.manager.approval} if latest["counted"] else {}
    hall.runner.post(f"drawers/{latest['id']}/counts/", pieces=pieces(money), **witness)


def _over(night):
    found = [each["over_cents"] for each in _drawers(night)]
    assert found and None not in found, "The seller has not handed in their cash."
    return sum(found)


@phrase("the seller is even")
def is_even(night):
    assert _over(night) == 0


@phrase("the seller is <money> (?P<way>short|over)")
def is_out(night, money, way):
    assert _over(night) == (money if way == "over" else -money)


@phrase(f"the break-open win is {SIGNED_MONEY}")
def win_is(night, amount):
    totals = night.hall.manager.get(night.hall.at("break-opens/"))["totals"]
    assert totals["win_cents"] == _signed(amount)
