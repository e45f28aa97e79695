import ast
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

import demo.simulation
from core.audit.models import AuditEntry
from demo.robots import caller, cashier, crowd, mishaps, paymaster
from demo.simulation import days
from demo.simulation.comparison import disagreements
from demo.simulation.turbo import CODE as TURBO
from floor.calling.models import TrayCount
from games.models import CallEntry
from hall.details.services.hall import change_house_rules
from ledger.models import Transfer
from progressives.rules.mechanisms import growth
from progressives.rules.plan import PotPlan
from progressives.services.figures import enter_opening
from progressives.services.pots import save_pot
from progressives.shapes.pots import Figures
from sales.till.models.attendance import AttendanceReading
from sales.till.models.sales import Sale, SaleLine
from sessions.models import BingoSession, Product, Slot
from sessions.selectors.schedule import business_date_now
from tests.demo.conftest import restart_ids, small_practice_hall
from verification.claims.models import Claim
from verification.prizes.rules import shares

pytestmark = pytest.mark.usefixtures("db", "clock")

POT_GAMES = ("page-1", "page-3", "super-jackpot", "players-progressive", "page-5", "bonanza")
MISHAPS = ("corrections after a close", "bad cards", "games reopened", "prizes paid in error")
ALBERTA_OPTIONS = {
    "wins at a lower level",
    "minimum payouts",
    "partial-event sales",
    "prizes by attendance",
    "guarantees met",
    "prizes in goods",
    "bingos in a pre-call",
    "balls after a pre-call",
    "balls before a consolation",
    "jackpots raised",
}


def play(sessions=1, seed=1):
    scheduled = days.prepare(days=1, seed=seed, sample=None)[:sessions]
    return days.play(scheduled, seed=seed, players=15)


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", "--players", "5", *arguments, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("sample", ["ontario", "alberta"])
def test_an_eventful_night_agrees_with_the_tally(sample, monkeypatch):
    monkeypatch.setattr(caller, "MISCALL_CHANCE", 0.03)
    monkeypatch.setattr(crowd, "FALSE_CHANCE", 0.04)
    monkeypatch.setattr(cashier, "SLIP_CHANCE", 0.2)
    monkeypatch.setattr(cashier, "LEAVING_CHANCE", 0.6)
    monkeypatch.setattr(mishaps, "MISHAP_CHANCE", 0)
    monkeypatch.setattr(paymaster, "GOODS_CHANCE", 1)
    small_practice_hall(*POT_GAMES, sample=sample)
    long_ago = Figures(capped_on=business_date_now() - timedelta(days=90))
    ripe = {"loonie": Figures(balance_cents=5_000_00), "super-jackpot": Figures(count=75)}
    if sample == "alberta":
        ripe["super-jackpot"] = Figures(count=75, balance_cents=200_00)  # Below its consolation.
        days.prepare(days=1, seed=1, sample=None)
        # So many faces that a small crowd wins on them.
        Product.objects.filter(code__in=["value-book", "head-start"]).update(faces_per_page=18)
    for code, figures in (ripe | {"letter-x": long_ago, "players-progressive": long_ago}).items():
        enter_opening(actor=None, code=code, figures=figures)

    tally = play()

    assert list(disagreements(tally)) == []
    assert tally.tonight.board.pots_won.keys() - {"turbo_challenge"} == {
        *ripe,
        "letter-x",
        "players-progressive",
    }
    assert all(tally.seen[each] for each in ("voids", "refunds", "miscalls", "floor reports"))
    assert all(tally.seen[each] for each in ("deposits", "sales on devices", "cash-outs"))
    assert tally.seen["Turbo games"] == (sample == "ontario")
    assert Claim.objects.filter(status="invalid").exists()
    assert (
        AuditEntry.objects.filter(action="ball.called").count()
        == CallEntry.objects.filter(action="call").count()
    )
    extras = [tally.seen[each] for each in ("sales in U.S. cash", "free books", "door prizes")]
    extras += [TrayCount.objects.exists(), AttendanceReading.objects.exists()]
    assert [bool(each) for each in extras] == [sample == "alberta"] * 5
    if sample == "ontario":
        assert not ALBERTA_OPTIONS & tally.seen.keys()
    else:
        reading = AttendanceReading.objects.get()
        assert reading.players == reading.whole + reading.partial // 2
        assert SaleLine.objects.filter(product="second-half-book", sale__at__gt=reading.at).exists()
        assert tally.tonight.board.pots_won["super-jackpot"] == 300_00
    checks = BingoSession.objects.get(status="closed").sign_off.checklist
    assert {each["code"] for each in checks if not each["done"]} <= {"variance"}
    # Who wins is luck, so an option that one night has not shown gets further nights.
    unseen = ALBERTA_OPTIONS - tally.seen.keys() if sample == "alberta" else set()
    for _ in range(8):
        if unseen:
            tally = play()
            assert list(disagreements(tally)) == []
            unseen -= tally.seen.keys()
    assert unseen == set()


def test_the_tally_follows_turbos_pot_through_its_cap_seed_minimum_and_must_go():
    small_practice_hall("page-1")
    days.prepare(days=1, seed=1, sample=None)
    change_house_rules(actor=None, changes={"turbo_pot_count": 4})
    terms = {"start_cents": 5_00, "cap_cents": 20_00, "at_cap": "seed"}
    terms |= {"must_go": "session_at_cap", "minimum_cents": 10_00}
    terms |= {"growth": "side_game", "won_by": "side_game"}
    save_pot(actor=None, plan=PotPlan(code=TURBO, name="Turbo pot", **terms))
    enter_opening(actor=None, code=TURBO, figures=Figures(balance_cents=19_95))

    tally = play(sessions=2)

    assert list(disagreements(tally)) == []
    assert [each.board.pots_won[TURBO] for each in tally.sessions] == [0, 20_00]


@pytest.mark.parametrize("sample", ["ontario", "alberta"])
def test_the_tally_agrees_when_every_game_goes_wrong_after_its_close(sample, monkeypatch):
    monkeypatch.setattr(mishaps, "MISHAP_CHANCE", 1)
    small_practice_hall(*POT_GAMES, sample=sample)
    long_ago = Figures(capped_on=business_date_now() - timedelta(days=90))
    ripe = {"loonie": Figures(balance_cents=5_000_00), "super-jackpot": Figures(count=75)}
    for code, figures in (ripe | {"letter-x": long_ago, "players-progressive": long_ago}).items():
        enter_opening(actor=None, code=code, figures=figures)

    tally = play(sessions=2)

    assert list(disagreements(tally)) == []
    assert all(tally.seen[each] for each in MISHAPS)


def test_the_tally_follows_a_closed_day_and_a_minimum_purchase():
    small_practice_hall("page-3")
    rules = {"closed_days_count": False, "minimum_purchase_cents": 60_00}
    change_house_rules(actor=None, changes=rules)
    first, *_, last = days.prepare(days=3, seed=1, sample=None)
    enter_opening(actor=None, code="letter-x", figures=Figures(capped_on=first.business_date))

    tally = days.play([first, last], seed=1, players=5)

    assert list(disagreements(tally)) == []
    assert tally.tonight.board.stakes["letter-x"].count == 9
    assert not Sale.objects.filter(book_seen=True).exists()


def test_a_seed_always_plays_the_same_night():
    small_practice_hall("page-3")

    def history(seed):
        with transaction.atomic():
            restart_ids()
            play(seed=seed)
            money_moved = list(Transfer.objects.values_list("debit", "credit", "amount_cents"))
            balls = list(CallEntry.objects.values_list("ball", "at"))
            transaction.set_rollback(True)
        return sorted(money_moved), balls

    assert history(1) == history(1) != history(2)


@pytest.mark.parametrize(
    ("module", "name", "fault", "complaint"),
    [
        (shares, "divide_up", lambda cents, n, step: cents // n + step, "share_rounding is"),
        (growth, "share_of", lambda cents, rate: cents * rate // 10_000 + 1, "Loonie: balance"),
    ],
)
def test_a_mistake_in_the_rules_fails_the_run(module, name, fault, complaint, monkeypatch):
    small_practice_hall("page-1")
    Slot.objects.exclude(session_type__code="matinee").delete()
    monkeypatch.setattr(module, name, fault)

    with pytest.raises(CommandError, match=complaint):
        simulate()


def test_a_second_run_follows_on_from_a_session_left_open(practice):
    Slot.objects.exclude(session_type__code="matinee").delete()
    practice.run(8, seconds=60)

    assert "agree with the tally" in simulate("--days", "2")

    played = BingoSession.objects.values_list("business_date", "status")
    assert list(played) == [(business_date_now() + timedelta(days=n), "closed") for n in range(3)]


@pytest.mark.parametrize("command", [["simulate"], ["demo", "--fresh", "--port", "0"]])
def test_a_real_hall_is_refused_untouched(hall, command):
    entries = AuditEntry.objects.count()

    with pytest.raises(CommandError, match="holds a real hall"):
        call_command(*command)

    assert AuditEntry.objects.count() == entries


BESIDE_THE_TALLY = ("__init__", "comparison", "days", "reports")
TALLY = sorted(Path(demo.simulation.__file__).parent.rglob("*.py"))


@pytest.mark.parametrize(
    "path", [each for each in TALLY if each.stem not in BESIDE_THE_TALLY], ids=lambda p: p.stem
)
def test_the_tally_borrows_no_arithmetic(path):
    source = path.read_text()
    modules = [each.module for each in ast.walk(ast.parse(source)) if hasattr(each, "module")]
    borrowed = {"rules", "services", "selectors", "money"}
    products = [each for each in modules if not each.startswith("demo.")]
    assert [each for each in products if borrowed & set(each.split("."))] == []
