"""Steps about raffles. The seller is the hall's runner, and a player holds what they bought."""

import re

from tests.rulebook.night import MONEY, RATE, basis_points, cents, phrase, refused_as
from tests.support import raffles
from tickets.raffles.rules.cards import DECK

CARDS = {name.lower(): code for code, name in DECK.items()}
CARD = r"the (?P<card>\w+ of \w+)"


def _raffle(night, name):
    [found] = [r for r in night.hall.manager.get("raffles/") if r["settings"]["name"] == name]
    return found


def _code(night, name):
    return _raffle(night, name)["code"]


def _ticket(night, name, player):
    return night.raffle_tickets[name, player]


@phrase(
    rf'the hall holds "<name>", paying <rate>(?: and adding (?P<share>{RATE}) to a pot)?, at <text>'
)
def holds_raffle(night, name, rate, share, text):
    bundles = re.findall(rf"(\d+) for ({MONEY})", text)
    night.hall.manager.post(
        "raffles/",
        name=name,
        kind="catch_the_ace" if share else "fifty_fifty",
        prize_bp=rate,
        pot_bp=basis_points(share) if share else 0,
        bundles=[{"tickets": int(n), "price_cents": cents(price)} for n, price in bundles],
    )


@phrase('"<name>" pays <rate> from <day>')
def changes_rate(night, name, rate, day):
    plan = _raffle(night, name)["settings"]
    plan["rate_changes"] += [{"starts_on": str(day), "prize_bp": rate, "pot_bp": plan["pot_bp"]}]
    night.hall.manager.put(f"raffles/{plan.pop('code')}/", **plan)


@phrase('<player> takes <n> bundles? of <k> in "<name>"')
def buys_tickets(night, player, n, k, name):
    sold = raffles.sell(night.hall, _code(night, name), n, k)
    night.raffle_tickets[name, player] = sold["number"]


@phrase('nobody can take tickets in "<name>"')
def cannot_buy(night, name):
    raffle = _raffle(night, name)
    with refused_as("sales_closed", "session_over"):
        raffles.sell(night.hall, raffle["code"], 1, raffle["settings"]["bundles"][0]["tickets"])


@phrase('<player> hands back the tickets in "<name>"')
def refunds_tickets(night, player, name):
    address = f"raffle-tickets/{_ticket(night, name, player)}/void/"
    night.hall.runner.post(address, reason="Asked.", approval=night.hall.manager.approval)


@phrase('<player> cannot hand back the tickets in "<name>"')
def cannot_refund(night, player, name):
    with refused_as("cannot_void"):
        refunds_tickets(night, player, name)


@phrase('<player>\'s ticket is (?P<how>drawn|drawn instead|what was really drawn) in "<name>"')
def is_drawn(night, player, how, name):
    more = {"drawn instead": {"reason": "Unclaimed."}, "what was really drawn": {"mistyped": True}}
    raffles.draw(night.hall, _code(night, name), _ticket(night, name, player), **more.get(how, {}))


@phrase('<player>\'s ticket cannot be drawn in "<name>"')
def cannot_be_drawn(night, player, name):
    with refused_as("ticket_not_sold", "ticket_drawn"):
        is_drawn(night, player, "drawn instead", name)


@phrase(f'the holder comes forward in "<name>"(?:, and picks {CARD})?')
def comes_forward(night, name, card):
    raffles.witnessed(night.hall, _code(night, name), "award", card=card and CARDS[card])


@phrase(f'the holder cannot pick {CARD} in "<name>"')
def cannot_pick(night, name, card):
    with refused_as("card_gone"):
        comes_forward(night, name, card)


@phrase('<player> has won <money> in "<name>"')
def has_won(night, player, money, name):
    state = raffles.state(night.hall, _code(night, name))
    slips = [night.hall.paymaster.get(f"prizes/{number}/") for number in state["slips"]]
    assert state["draws"][-1]["ticket"] == _ticket(night, name, player)
    assert sum(slip["amount_cents"] for slip in slips) == money


@phrase('"<name>" has a pot of <money>, and <n> cards? left')
def pot_and_deck(night, name, money, n):
    raffle = _raffle(night, name)
    assert night.hall.manager.get(f"pots/{raffle['settings']['pot']}/")["balance_cents"] == money
    assert len(raffles.state(night.hall, raffle["code"])["cards_left"]) == n


@phrase("the session cannot close for a raffle")
def cannot_close(night):
    with refused_as("cannot_close"):
        night.hall.close()
