"""Exact figures from played nights, and the reports' agreement with one another."""

from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from reports.rules.margins import Margins, Page, shares_of, spread
from tests.reports.night import play_night, play_to_a_held_prize, sell_and_play
from tests.support.cash import count, move_cash, own_drawer
from tests.support.hall import MONDAY, refused

TUESDAY = MONDAY + timedelta(days=1)


def tables(hall, name, **query):
    return {each["name"]: each for each in hall.auditor.get(f"reports/{name}/", **query)["tables"]}


def rows(table, *keys):
    """By the first key, and leaving out rows of zeros."""
    found = {row[keys[0]]: tuple(row[key] for key in keys[1:]) for row in table["rows"]}
    return {name: figures for name, figures in found.items() if any(figures)}


def test_one_night_in_every_report(hall):
    play_night(hall)

    sales = tables(hall, "sales")["by-product"]
    assert rows(sales, "product", "sold_cents", "voided_cents", "refunded_cents") == {
        "6 ON Regular Book": (96_00, 0, -8_00),
        "9 ON Regular Book": (12_00, -12_00, 0),
        "Mini Book": (30_00, 0, 0),
        "Loonie Pot Ticket": (20_00, 0, 0),
        "Share The Wealth": (20_00, 0, 0),
    }
    # $40 and $50 of prizes; 65% of the tickets, $13; and $87 to make the Loonie up to $100.
    # The $100 that was then won is not a cost again.
    figures = ("sales_cents", "prizes_cents", "other_cents", "net_cents")
    assert rows(tables(hall, "takings")["by-day"], "business_date", *figures) == {
        "2027-03-01": (158_00, 190_00, -5_00, -37_00)
    }
    games = rows(tables(hall, "margins")["by-game"], "game", "sales_cents", "margin_cents")
    assert (games["Mini 1"], games["Loonie"]) == ((30_00, -10_00), (20_00, -80_00))

    came = tables(hall, "attendance")["by-session"]
    assert rows(came, "session", "players", "spend_a_head_cents") == {"Evening": (2, 79_00)}

    pots = tables(hall, "pots", pot="loonie")
    changes = ("added_cents", "guarantee_cents", "won_cents", "at_the_end_cents")
    assert rows(pots["by-pot"], "pot", *changes) == {"Loonie": (13_00, 87_00, -100_00, 0)}
    assert rows(pots["wins"], "pot", "prize_cents") == {"Loonie": (100_00,)}

    people = tables(hall, "people")["by-person"]
    facts = ("over_or_short_cents", "voids", "voided_cents", "refunded_cents", "overrides")
    assert rows(people, "person", *facts, "approved_for_others") == {
        "Cashier": (-5_00, 1, -12_00, -8_00, 1, 0),
        "Manager": (0, 0, 0, 0, 0, 1),
    }

    unpaid = tables(hall, "owed")["unpaid-prizes"]
    assert rows(unpaid, "game", "amount_cents") == {"Page 2": (150_00,)}
    stock = tables(hall, "stock")["by-product"]
    assert rows(stock, "product", "gone_out", "on_hand") == {"Share The Wealth": (20, 480)}
    assert tables(hall, "stock", to="2027-02-28")["by-product"]["rows"] == []


def test_what_was_owed_on_a_day_stays_so(hall):
    play_night(hall)
    slip = play_to_a_held_prize(hall, TUESDAY)
    hall.paymaster.post("prizes/2/pay/", method="cheque", cheque_number=7)

    monday, tuesday = (tables(hall, "owed", to=str(day)) for day in (MONDAY, TUESDAY))
    assert rows(monday["unpaid-prizes"], "slip", "amount_cents") == {2: (150_00,)}
    assert rows(monday["owed"], "what", "amount_cents")["Prizes owed"] == (150_00,)
    assert tuesday["unpaid-prizes"]["rows"] == []
    assert rows(tuesday["owed"], "what", "amount_cents")["Withheld for the FRO"] == (300_00,)

    hall.paymaster.post(f"prizes/{slip}/remit/", cheque_number=8)
    fro = tables(hall, "fro")
    assert rows(fro["checks"], "slip", "prize_cents", "result", "withheld_cents", "cheque") == {
        slip: (1_000_00, "Withhold", 300_00, 8)
    }
    assert [row["amount_cents"] for row in fro["money-withheld"]["rows"]] == [0, 300_00, -300_00]


def test_nobody_reads_their_own_drawer_before_counting_it(hall):
    sell_and_play(hall)
    move_cash(hall, "float", 77_00, hall.manager)
    own = f"drawer:{own_drawer(hall.manager)['id']}"
    for query in (
        {"account": own},
        {"account": "safe,drawer"},
        {"account": "safe", "against": own},
    ):
        with refused("count_first"):
            hall.manager.get("reports/transactions/", **query)
    assert "Drawer:" not in str(hall.manager.get("reports/transactions/"))

    count(hall.manager, 77_00, approval=hall.paymaster.approval)
    assert "Drawer: Manager" in str(hall.manager.get("reports/transactions/", account=own))


def test_a_manager_who_voids_another_persons_sale_has_made_an_override(hall):
    hall.open()
    for person in (hall.cashier, hall.manager):
        person.post(f"receipts/{hall.sell()['number']}/void/", reason="Wrong key.")
    move_cash(hall, "float", 5_00, hall.manager)
    count(hall.manager, 5_00, approval=hall.paymaster.approval)

    people = tables(hall, "people")
    assert rows(people["by-person"], "person", "voids", "overrides") == {
        "Cashier": (1, 0),
        "Manager": (1, 1),
    }
    assert rows(people["overrides"], "what", "by") == {"Someone else's sale voided": ("Manager",)}


def test_a_book_is_spread_over_the_pages_that_were_played():
    pages = [
        Page(f"p{n}", ["book", "extra"] if n == 3 else ["book"], [], n < 4) for n in (1, 2, 3, 4)
    ]
    booked = {("sales", "book"): 8_00, ("sales", "extra"): 5_34, ("prizes", "p3"): 3_00}
    margins = Margins.of(shares_of(pages, booked, {}))
    assert margins.sales == {("game", "p1"): 2_66, ("game", "p2"): 2_67, ("game", "p3"): 8_01}
    assert margins.product_costs == {("product", "book"): 1_00, ("product", "extra"): 2_00}


@given(st.integers(-(10**9), 10**9), st.lists(st.integers(-5, 10**6), min_size=1, max_size=9))
def test_spreading_loses_no_cent(cents, weights):
    assert sum(spread(cents, weights)) == cents
