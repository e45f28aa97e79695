import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta

import pytest
from django.db import connection

from core import clock, commands
from core.audit.models import AuditEntry, RememberedAnswer
from core.commands import answer_once, command, note
from core.errors import Refusal
from core.inspection import find_faults
from hall.details.selectors.hall import audit_head
from ledger.models import Transfer
from ledger.services import Booking, Move, post

pytestmark = pytest.mark.django_db


@command("test.banked")
def bank(*, actor=None, cents=100, then=lambda: None):
    moves = [Move(debit="bank", credit="safe", cents=cents)]
    post(kind="deposit", ref="deposit:1", booking=Booking(date(2027, 3, 1)), moves=moves)
    note(cents=cents)
    then()
    return str(Transfer.objects.count())


@command("test.called", urgent=True)
def call(*, actor=None):
    pass


def refuse(**options):
    def refusal():
        raise Refusal("no", "Not now.", **options)

    return refusal


def actions():
    return list(AuditEntry.objects.order_by("number").values_list("action", flat=True))


def amounts():
    return list(Transfer.objects.order_by("id").values_list("amount_cents", flat=True))


def in_threads(work, count):
    together = threading.Barrier(count)

    def run(number):
        try:
            together.wait()
            return work(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


@pytest.fixture
def published(monkeypatch):
    seen = []

    def publish(version, urgent):
        seen.append((version, urgent, connection.in_atomic_block))

    monkeypatch.setattr(commands, "_publisher", publish)
    return seen


def test_a_command_reads_the_clock_once():
    times = []
    bank(then=lambda: times.append(clock.now()))
    assert times == [AuditEntry.objects.get().at] == [Transfer.objects.get().at]
    assert clock.now() > times[0]


def test_writes_outside_a_command_are_refused():
    with pytest.raises(RuntimeError):
        bank.__wrapped__()


@pytest.mark.parametrize(("then", "error"), [(refuse(), Refusal), (lambda: 1 / 0, ArithmeticError)])
def test_a_failure_leaves_nothing_and_frees_the_key(then, error):
    with pytest.raises(error):
        answer_once(lambda: bank() + bank(then=then), key="a", fingerprint="f")
    assert (actions(), amounts(), audit_head().number) == ([], [], 0)
    assert answer_once(bank, key="a", fingerprint="f") == "1"


def test_a_logged_refusal_keeps_only_its_own_entry():
    with pytest.raises(Refusal):
        bank(then=refuse(logged=True))
    assert (actions(), amounts()) == (["refused"], [])
    facts = {"action": "test.banked", "code": "no", "message": "Not now."}
    assert AuditEntry.objects.get().facts == facts


def test_a_nested_command_joins_the_outer_entry():
    bank(cents=1, then=lambda: bank(cents=2))
    steps = [{"action": "test.banked", "cents": 2}]
    assert AuditEntry.objects.get().facts == {"cents": 1, "steps": steps}
    assert (amounts(), find_faults()) == ([1, 2], [])


def test_a_refusal_that_is_caught_still_undoes_its_command():
    def try_in_vain():
        with suppress(Refusal):
            bank(cents=9, then=refuse())

    def request():
        try_in_vain()
        answer = bank(cents=1, then=try_in_vain)
        try_in_vain()
        return answer

    answer_once(request, key="a", fingerprint="f")
    assert (actions(), amounts(), find_faults()) == (["test.banked"], [1], [])


def test_old_answers_are_forgotten():
    with clock.fixed_at(clock.now() - commands.ANSWERS_KEPT_FOR - timedelta(minutes=1)):
        answer_once(bank, key="old", fingerprint="f")
    answer_once(bank, key="new", fingerprint="f")
    commands.forget_old_answers()
    assert RememberedAnswer.objects.get().key == "new"


@pytest.mark.django_db(transaction=True)
def test_publishing_follows_the_commit_and_cannot_fail_it(published, monkeypatch):
    bank()
    for _ in range(2):
        answer_once(lambda: bank(then=call), key="a", fingerprint="f")
    with pytest.raises(Refusal):
        bank(then=refuse())
    assert published == [(1, False, False), (2, True, False)]
    monkeypatch.setattr(commands, "_publisher", lambda *_: 1 / 0)
    assert bank() == "3"
    assert len(actions()) == 3


@pytest.mark.django_db(transaction=True)
def test_requests_at_once_take_turns_and_repeats_act_once():
    answers = in_threads(lambda n: answer_once(bank, key=f"key {n % 3}", fingerprint="f"), 12)
    assert sorted(answers[:3]) == ["1", "2", "3"]
    assert answers == answers[:3] * 4
    assert (len(amounts()), find_faults()) == (3, [])
