"""These tests work out each hall's line of a linked game."""

import random

import pytest

from links.books.rules.lines import (
    Extras,
    HallFacts,
    LinkPot,
    count_after,
    divide_between,
    line_alone,
    lines_of,
    prizes_for,
)
from links.terms import LinkTerms

TERMS = LinkTerms(
    pattern="Blackout",
    price_cents=2_00,
    faces=3,
    main_bp=850,
    pot_bp=550,
    in_hall_bp=4100,
    pot_count=50,
    pot_count_step=1,
)
PRIZES = prizes_for(TERMS, [6000_00, 4000_00], LinkPot(cents=0, count=50))


def play(won_on=55, host_cards=0, **member):
    halls = [
        HallFacts(hall=1, sales_cents=6000_00, cards=host_cards),
        HallFacts(hall=2, sales_cents=4000_00, **member),
    ]
    return lines_of(TERMS, PRIZES, halls, won_on)


def figures(line):
    return line.in_hall_cents, line.owes_cents, line.won_cents, line.settles_cents


def test_the_worked_example():
    host, member = play(cards=1)
    assert (PRIZES.main_cents, PRIZES.pot_cents) == (850_00, 550_00)
    assert figures(host) == (2460_00, 840_00, 0, 290_00 + 550_00)
    assert figures(member) == (1640_00, 560_00, 850_00, -290_00)


@pytest.mark.parametrize(("won_on", "pot"), [(50, 550_00), (51, 0)])
def test_the_pot_goes_within_its_count(won_on, pot):
    assert play(won_on, cards=1)[1].purses == (850_00, pot)


def test_the_count_rises_to_the_last_ball():
    assert [count_after(TERMS, games) for games in (0, 2, 40)] == [50, 52, 75]


def test_a_prize_is_divided_by_cards_to_the_cent():
    assert divide_between(850_00, {1: 1, 2: 2, 3: 0}) == {1: 283_33, 2: 566_67, 3: 0}
    assert divide_between(100, {3: 1, 2: 1, 1: 1}) == {1: 34, 2: 33, 3: 33}
    chance = random.Random(75)
    for _ in range(200):
        cents = chance.randrange(10**6)
        cards = {hall: chance.randrange(4) for hall in range(2, 9)} | {1: 1}
        parts, shares = divide_between(cents, cards), sum(cards.values())
        assert sum(parts.values()) == cents
        assert all(abs(parts[hall] * shares - cents * n) < shares for hall, n in cards.items())


@pytest.mark.parametrize(
    ("footing", "owes", "purses"),
    [
        ("alone", 0, (340_00, 220_00)),
        ("alone_past_count", 220_00, (340_00, 0)),
        ("refunded", 0, (0, 0)),
    ],
)
def test_a_lost_hall_owes_only_what_had_closed(footing, owes, purses):
    host, member = play(host_cards=1, footing=footing)
    assert (member.settles_cents, member.purses) == (owes, purses)
    assert host.purses == (850_00, 0)
    assert member == line_alone(TERMS, HallFacts(hall=2, sales_cents=4000_00, footing=footing))


@pytest.mark.parametrize(("host_cards", "main"), [(0, 850_00), (4, 340_00)])
def test_a_lost_hall_that_had_won_takes_the_larger_and_settles_as_usual(host_cards, main):
    member = play(host_cards=host_cards, cards=1, footing="alone_past_count")[1]
    assert member.purses == (main, 0)
    assert member.settles_cents == 560_00 - 850_00 // (host_cards + 1)


def test_late_sales_are_owed_and_a_miscall_is_made_good():
    extras = Extras(late_sales_cents=100_00, miscall_cents=850_00)
    host, member = play(host_cards=1, extras=extras)
    assert host.won_cents == 850_00
    assert figures(member) == (1681_00, 574_00, 0, 574_00 - 850_00)
