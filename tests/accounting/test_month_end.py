from datetime import date, time, timedelta

from accounting.month_end.models import SignedMonth
from accounting.month_end.shapes import MonthStep
from hall.backups import privacy
from ledger.models import Transfer
from ledger.selectors import balance, first_open_day
from reports.framework.running import result_of
from tests.accounting.books import (
    APRIL,
    approved,
    into_april,
    lines,
    month_end,
    owed,
    pool,
    settle,
    sign,
    spend,
)
from tests.reports.oversight.test_charities import add, assign, night
from tests.support.cash import pieces
from tests.support.hall import MONDAY, refused
from tests.support.lists import send_list
from tests.support.raffles import ACE

MARCH = {"month": str(MONDAY)}


def not_done(hall):
    return [step["code"] for step in month_end(hall)["steps"] if not step["done"]]


def test_a_pooled_month_is_stepped_through_paid_and_signed(hall):
    band, club = add(hall, "Band"), add(hall, "Club")
    pool(hall, session_fee_cents=1_00)
    night(hall, MONDAY, band)
    night(hall, MONDAY + timedelta(1), None, short=30_00)
    spend(hall, 2_00, category="rent", source="bank")
    with refused("month_not_over"):
        settle(hall, f"charities_owed:{band}", 1, **MARCH)
    into_april(hall)
    assert not_done(hall) == ["charities", "safe", "bank", "payments", "bookkeeper"]
    with refused("month_not_ready"):
        sign(hall)
    unassigned, read = lines(hall), month_end(hall)["version"]
    assign(hall, club, MONDAY + timedelta(1), reason="Late.", approval=hall.chairperson.approval)
    # $160 less $16 is $144. The operator has $79.20 and $10.30 of HST, and the fees are $3.25.
    assert lines(hall) == unassigned and unassigned["charities"] == 51_25
    with refused("statement_changed"):
        sign(hall, version=read)
    with refused("reason_needed"):
        sign(hall, remark="")
    hall.manager.post("safe/counts/", pieces=pieces(130_00))
    settle(hall, f"charities_owed:{band}", 25_63, **MARCH)
    send_list(hall.manager, "bank", "2027-03-03,RENT,-2.00")
    with refused("approval_needed"):
        hall.manager.post("month-end/sign/", **MARCH)
    in_march = Transfer.objects.filter(business_date__lt=APRIL).count()
    assert sign(hall, remark="")["signatures"]["chairperson"] == "Chairperson"
    # The bookkeeper's files come after the signing, so the pages stay on that month.
    for page in ("/month-end/", "/bookkeeper/"):
        assert ": March 2027" in hall.manager.client.get(page).text
    assert Transfer.objects.filter(business_date__lt=APRIL).count() == in_march

    left = owed(hall)
    assert left == {
        f"charities_owed:{club}": 25_62 - 30_00,
        "operator_owed": 79_20 + 10_30 - 2_00,
        "marketing_owed": 16_00,
        "fees_owed": 3_25,
    }
    assert result_of("owed", APRIL, APRIL).tables[0].total("amount_cents") == (
        result_of("owed", APRIL - timedelta(1), APRIL - timedelta(1))
        .tables[0]
        .total("amount_cents")
        + sum(left.values())
    )
    for account, cents in left.items():
        settle(hall, account, abs(cents), "payments" if cents > 0 else "collections", **MARCH)
        assert balance(account) == 0
    assert owed(hall) == {} and balance("bank") + balance("safe") == 0


def test_a_signed_month_takes_no_session_rate_or_entry(hall):
    night(hall, date(2027, 3, 31), add(hall, "Band"))
    into_april(hall)
    with refused("month_not_ready"):
        sign(hall)
    with refused("approval_needed"):
        hall.manager.post("charities/sharing/", method="ontario_pooling", **MARCH)
    with refused("bad_input"):
        pool(hall, marketing_bp=12_01)
    pool(hall)
    signed = sign(hall)["statement"]
    with refused("month_signed"):
        hall.manager.post("sessions/", session_type="evening", business_date="2027-03-30")
    with refused("month_signed"):
        pool(hall, date(2027, 2, 1), hst_bp=5_00)
    assert spend(hall, 1_00, session_id=hall.session["id"])["business_date"] == str(APRIL)
    assert first_open_day(date(2027, 3, 31)) == APRIL
    assert month_end(hall)["statement"] == signed

    # A backup that is restored without its key must still give steps that can be read.
    row = SignedMonth.objects.values().get()
    sealed = privacy.SEALED["accounting_signedmonth"]["steps"](row)
    assert [MonthStep(**each).code for each in sealed] == [each["code"] for each in row["steps"]]


def test_a_quarter_is_its_months_each_on_its_own_terms(hall):
    band = add(hall, "Band")
    hall.manager.post("charities/shares/", share_bp=50_00, **MARCH)
    pool(hall, APRIL, session_fee_cents=0)
    approved(hall, "charities/sharing/", month="2027-05-01", method="percentage")
    for day in (APRIL, date(2027, 5, 3)):
        night(hall, day, band, short=1_00)
    report = hall.auditor.get("reports/statement/", to="2027-05-15")
    _, shares, months = report["tables"]
    assert [row["charities_cents"] for row in months["rows"]] == [26_63, 40_00]
    assert [(row["sessions"], row["payable_cents"]) for row in shares["rows"]] == [(2, 64_63)]


def test_ontarios_reports_reconcile_prizes_awarded_with_the_win(hall):
    pool(hall)
    assign(hall, add(hall, "Band"))
    hall.manager.post("pots/bonanza/opening/", balance_cents=500_00)
    hall.open()
    book = hall.sell(quantity=10)
    hall.sell("Bonanza", 20, book_receipt=book["code"])
    hall.play("Bonanza")
    spend(hall, 6_00, session_id=hall.session["id"])
    spend(hall, 4_00, category="administration")
    hall.set_clock(MONDAY, time(23))
    awarded = sum(slip["amount_cents"] for slip in hall.paymaster.get("prizes/"))
    grown = balance("pot:bonanza") - 500_00
    assert awarded and grown
    for name in ("ontario-events", "ontario-monthly"):
        games = result_of(name, MONDAY, date(2027, 3, 31)).table("games")
        totals = [games.total(f"{key}_cents") for key in ("prizes_awarded", "pots_change")]
        assert totals == [awarded, grown]
    month, events = lines(hall), result_of("ontario-monthly", MONDAY, MONDAY).table("events")
    assert games.total("win_cents") == events.total("win_cents") == month["bingo_win"]
    assert events.total("fees_cents") == month["fees"]
    assert [events.total(f"{k}_cents") for k in ("out_of_pocket", "administration")] == [6_00, 4_00]


def test_adjusting_a_pot_moves_only_the_win_of_its_own_game(hall):
    pool(hall)
    hall.manager.post("pots/", name="Major", growth="deals", won_by="draw", start_cents=900_00)
    ace = hall.manager.post("raffles/", **ACE)["settings"]["pot"]
    for code, cents in (("major", 860_00), (ace, 25_00), ("bonanza", 10_00)):
        approved(hall, f"pots/{code}/adjustments/", balance_cents=cents, reason="Miscounted.")
    month = lines(hall)
    wins = [month[f"{game}_win"] for game in ("bingo", "break_open", "raffle")]
    assert (wins, month["marketing"]) == ([-10_00, 40_00, -25_00], 0)
    changes = month_end(hall)["statement"]["pots_change_cents"]
    assert changes == {"bingo": 10_00, "break_opens": -40_00, "raffles": 25_00}
