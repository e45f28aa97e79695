"""These tests work out what a game does to a link's pot, and what it costs the host."""

import pytest

from links.books.rules.lines import Extras, HallFacts, LinkPot, lines_of, prizes_for
from links.books.rules.pots import PotChange, pot_change, shortfall
from tests.links.books.test_lines import TERMS

BEFORE = 1000_00
LATE = Extras(late_sales_cents=100_00)


@pytest.mark.parametrize(
    ("won_on", "member", "change"),
    [
        (55, {}, PotChange(550_00)),
        (50, {}, PotChange(550_00, 1550_00)),
        (50, {"extras": LATE}, PotChange(564_00, 1550_00)),
        (55, {"footing": "alone", "extras": LATE}, PotChange(550_00, 0, 560_00)),
        (55, {"footing": "alone_past_count", "extras": LATE}, PotChange(555_50, 0, 340_00)),
        (50, {"footing": "refunded"}, PotChange(550_00, 1550_00, 560_00)),
        (None, {}, PotChange(1400_00)),
        (None, {"footing": "alone"}, PotChange(840_00)),
    ],
)
def test_every_cent_that_halls_owe_is_won_or_in_the_pot(won_on, member, change):
    prizes = prizes_for(TERMS, [6000_00, 4000_00], LinkPot(cents=BEFORE, count=50))
    halls = [
        HallFacts(hall=1, sales_cents=6000_00, cards=1),
        HallFacts(hall=2, sales_cents=4000_00, **member),
    ]
    lines = lines_of(TERMS, prizes, halls, won_on)
    assert pot_change(TERMS, prizes, lines, before=BEFORE, won_on=won_on) == change
    kept = sum(line.settles_cents for line in lines) + change.covered_cents
    assert kept == change.added_cents - change.paid_cents


def test_the_host_makes_up_only_what_the_pot_cannot_give_back():
    won, unwon = PotChange(550_00, 1550_00), PotChange(550_00)
    assert shortfall(won, so_far=550_00, to_spare=1550_00) == 0
    assert shortfall(won, so_far=550_00, to_spare=0) == 1550_00
    assert shortfall(unwon, so_far=-1000_00, to_spare=0) == 0
