import re

from tests.rulebook.night import MONEY, cents, phrase
from tests.support.hall import refused

HOLDS = {
    "an FRO check": "fro",
    "a signature": "signature",
    "the manager": "manager",
    "a new ruling": "ruling",
}
RELEASES = {
    "fro": {"name": "A winner", "id_kind": "Passport", "reference": "F-1", "result": "clear"},
    "signature": {
        "name": "A winner",
        "address": "1 Main Street",
        "phone": "555-0100",
        "card_inspected": True,
    },
    "manager": {"allow": True, "reason": "The ticket was theirs.", "photo_id_seen": True},
}


def _slips(night, player):
    """Their unpaid slips from the last close, or else from any earlier one."""
    numbers = night.winners().get(player, {}).get("slips", [])
    slips = [night.hall.paymaster.get(f"prizes/{number}/") for number in numbers]
    slips = [slip for slip in slips if slip["status"] == "owed"] or night.unpaid_slips(player)
    assert slips, f"{player} has no unpaid slip."
    return slips


@phrase("the prizes are <text>")
def prizes_are(night, text):
    expected = {name: cents(money) for name, money in re.findall(rf"([\w-]+) ({MONEY})", text)}
    assert {name: won["amount_cents"] for name, won in night.winners().items()} == expected


@phrase("<player>'s prize can be paid")
def can_be_paid(night, player):
    assert [hold for slip in _slips(night, player) for hold in slip["holds"]] == []


@phrase("<player>'s prize is held for <text>")
def is_held(night, player, text):
    # A new ruling may be on any close of the game, and not only the last.
    slips = night.unpaid_slips(player) if HOLDS[text] == "ruling" else _slips(night, player)
    held = [slip for slip in slips if HOLDS[text] in slip["holds"]]
    assert held, [slip["holds"] for slip in slips]
    for slip in held:
        with refused("prize_held"):
            night.hall.paymaster.post(f"prizes/{slip['number']}/pay/", method="cash")


@phrase("<player> is paid")
def is_paid(night, player):
    hall = night.hall
    for slip in _slips(night, player):
        for hold in sorted(slip["holds"], key=lambda kind: kind != "manager"):
            who = hall.manager if hold == "manager" else hall.paymaster
            who.post(f"prizes/{slip['number']}/holds/{hold}/", **RELEASES[hold])
        hall.paymaster.post(f"prizes/{slip['number']}/pay/", method="cash")


@phrase("<player> is owed <money>")
def is_owed(night, player, money):
    assert sum(slip["amount_cents"] for slip in night.unpaid_slips(player)) == money


@phrase("the hall has lost <money> to errors")
def lost_to_errors(night, money):
    balances = night.hall.auditor.get("ledger/balances/")
    assert sum(each["balance_cents"] for each in balances if each["account"] == "errors") == money


def _shown(night, pot):
    night.enter_openings()
    return night.hall.pot(pot)


def _held(night, pot):
    night.enter_openings()
    return night.hall.manager.get(f"pots/{night.pot_code(pot)}/")


@phrase("the <pot> prize is <money>")
def pot_prize(night, pot, money):
    assert _shown(night, pot)["prize_cents"] == money


@phrase("the <pot> prize is <money> in <n> calls?")
def pot_prize_and_count(night, pot, money, n):
    shown = _shown(night, pot)
    assert (shown["prize_cents"], shown["count"]) == (money, n)


@phrase("the <pot> consolation is <money>")
def consolation(night, pot, money):
    assert _shown(night, pot)["consolation_cents"] == money


@phrase("the <pot> pot holds <money>")
def pot_holds(night, pot, money):
    assert _held(night, pot)["balance_cents"] == money


@phrase("the <pot> seed holds <money>")
def seed_holds(night, pot, money):
    assert _held(night, pot)["seed_cents"] == money


@phrase("the <pot> is (?P<negation>not )?MUST GO")
def must_go(night, pot, negation):
    assert _shown(night, pot)["must_go"] == (not negation)
