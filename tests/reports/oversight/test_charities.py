from collections import Counter
from datetime import date, time, timedelta

from hypothesis import given
from hypothesis import strategies as st

from accounting.statements.rules.dividing import apportion, share_month, shortage_charged
from ledger.selectors import balances, of_kind
from planning.services.setup_file import export_setup, import_setup
from reports.framework.running import result_of
from sessions.models import Charity, CharityShare
from tests.support.cash import count
from tests.support.hall import MONDAY, refused

APRIL = date(2027, 4, 2)


@given(
    net=st.integers(-(10**8), 10**9),
    share_bp=st.integers(0, 10_000),
    charities=st.lists(st.tuples(st.integers(0, 130), st.integers(0, 10**5)), max_size=40),
)
def test_a_month_adds_up_and_nobody_is_a_cent_from_their_exact_share(net, share_bp, charities):
    sessions, short = [n for n, _ in charities], sum(cents for _, cents in charities)
    month = share_month(net_cents=net, shortages_cents=short, share_bp=share_bp, sessions=sessions)
    assert sum(month.shares_cents) - short + month.proceeds_cents - month.pool_cents == net
    for share, worked in zip(month.shares_cents, sessions, strict=True):
        assert share >= 0
        assert abs(share * sum(sessions) - month.pool_cents * worked) < max(sum(sessions), 1)


def test_odd_cents_go_to_the_largest_remainders():
    assert apportion(100, [1, 1, 1]) == [34, 33, 33]
    assert apportion(10, [4, 2, 1]) == [6, 3, 1]


def test_cash_found_later_repays_only_what_was_charged():
    assert [shortage_charged(*each) for each in ((0, -5), (20, -30), (-5, 8))] == [0, -20, 3]


def add(hall, name):
    return hall.manager.post("charities/", name=name, licence_number=f"{name}-1")["id"]


def assign(hall, charity, day=MONDAY, **more):
    where = {"session_type": "evening", "business_date": str(day)}
    hall.manager.post("charities/roster/", charity_id=charity, **where, **more)


def night(hall, day, charity, short=0, play=None):
    assign(hall, charity, day)
    hall.open(day=day)
    hall.sell(quantity=10)
    if play:
        hall.play(play)
    count(hall.cashier, 80_00 - short)
    hall.close()


def statement(hall):
    shares, working, _ = hall.auditor.get("reports/charities/", to="2027-03-15")["tables"]
    fields = ("charity", "licence", "sessions", "share_cents", "payable_cents")
    rows = [tuple(row[field] for field in fields) for row in shares["rows"]]
    return rows, [row["amount_cents"] for row in working["rows"]]


def test_a_month_is_shared_and_later_changes_leave_it_alone(hall):
    band, club = add(hall, "Band"), add(hall, "Club")
    hall.manager.post("charities/shares/", month=str(MONDAY), share_bp=45_00)
    for days, (charity, short) in enumerate([(band, 0), (club, 5_00), (band, -1_05), (None, 0)]):
        night(hall, MONDAY + timedelta(days), charity, short)
    rows, working = march = statement(hall)
    assert rows == [
        ("Band", "Band-1", 2, 72_23, 72_23),
        ("Club", "Club-1", 1, 36_12, 31_12),
        ("No charity assigned", "", 1, 36_12, 36_12),
    ]
    for asked, cents in (({}, 72_23 + 31_12), ({"charity_id": club}, 31_12)):
        assert hall.auditor.get("reports/charities/", **asked)["stats"][-1]["value"] == cents
    assert working[3] == sum(working[-3:]) == 320_00 - 5_00 + 1_05

    hall.set_clock(APRIL, time(12))
    hall.manager.post("charities/shares/", month=str(APRIL), share_bp=60_00)
    hall.manager.put(f"charities/{band}/", name="Big Band", licence_number="Band-2")
    with refused("bad_input"):
        hall.manager.post("charities/shares/", month=str(MONDAY), share_bp=10_00)
    with refused("charity_in_use"):
        hall.manager.delete(f"charities/{band}/")
    assert statement(hall) == march


def test_the_hall_bears_a_losing_month_and_the_journal_balances(hall):
    hall.manager.post("charities/shares/", month=str(MONDAY), share_bp=45_00)
    night(hall, MONDAY, add(hall, "Band"), short=2_00, play="Page 6")
    rows, working = statement(hall)
    assert rows == [("Band", "Band-1", 1, 0, -2_00)]
    assert working[-1] == 80_00 - 1_000_00

    journal = result_of("journal", MONDAY, APRIL).table("journal")
    by_entry, by_account = Counter(), Counter()
    for entry, account, debit, credit in zip(
        *map(journal.values, ("entry", "account", "debit_cents", "credit_cents")), strict=True
    ):
        by_entry[entry] += (debit or 0) - (credit or 0)
        by_account[account] += (debit or 0) - (credit or 0)
    assert by_entry == {"BINGO-20270301": 0}
    assert by_account["sales:6-on-regular-book"] == -80_00
    assert by_account["prizes"] == of_kind(balances(), "prizes").total() == 1_000_00


def test_a_closed_session_changes_charity_only_with_a_reason_and_a_second_person(hall):
    band, club = add(hall, "Band"), add(hall, "Club")
    night(hall, MONDAY, band)
    with refused("bad_input"):
        assign(hall, club)
    with refused("approval_needed"):
        assign(hall, club, reason="Swapped.")
    assign(hall, club, reason="Swapped.", volunteers=["A"], approval=hall.chairperson.approval)
    assert "from Band to Club" in hall.auditor.get("incidents/")[0]["text"]
    printed = hall.auditor.client.get(f"/tonight/{hall.session['id']}/summary/print/")
    assert "licence Club-1" in printed.text


def test_a_chairperson_fills_a_session_but_moves_it_only_with_a_manager(hall):
    band, club = add(hall, "Band"), add(hall, "Club")
    where = {"session_type": "evening", "business_date": str(MONDAY)}
    other = hall.hire("second", "chairperson")
    hall.chairperson.post("charities/roster/", charity_id=band, **where)
    hall.chairperson.post("charities/roster/", charity_id=band, volunteers=["A"], **where)
    for charity in (club, None):
        with refused("approval_needed"):
            hall.chairperson.post("charities/roster/", charity_id=charity, **where)
    where["reason"] = "Swapped."
    hall.open()
    hall.close()
    with refused("approval_refused"):
        hall.chairperson.post(
            "charities/roster/", charity_id=club, approval=other.approval, **where
        )
    approval = hall.manager.approval
    hall.chairperson.post("charities/roster/", charity_id=club, approval=approval, **where)
    with refused("bad_input"):
        hall.auditor.get("reports/charities/", **{"from": "2027-02-01", "to": "2027-03-31"})


def test_a_renewed_licence_reaches_sessions_to_come(hall):
    band = add(hall, "Band")
    assign(hall, band, APRIL)
    hall.manager.put(f"charities/{band}/", name="Band", licence_number="Band-2", retired=True)
    roster = hall.auditor.get("charities/roster/", month=str(APRIL))
    assert [line["duty"]["licence_number"] for line in roster if line["duty"]] == ["Band-2"]
    with refused("bad_input"):
        assign(hall, band)


def test_charities_travel_in_the_set_up_file(hall):
    add(hall, "Band")
    for month, share_bp in (("2026-06-01", 45_00), ("2026-01-01", 40_00)):
        hall.manager.post("charities/shares/", month=month, share_bp=share_bp)
    content = export_setup()
    Charity.objects.all().delete()
    CharityShare.objects.all().delete()
    import_setup(actor=None, content=content)
    assert [each.licence_number for each in Charity.objects.all()] == ["Band-1"]
    assert [each.share_bp for each in CharityShare.objects.all()] == [40_00, 45_00]
