import io
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.models import F

from core import inspection
from core.audit.history import History
from core.audit.models import AuditEntry, AuditHead
from core.database import triggers
from core.inspection import find_faults
from ledger.models import Transfer
from tests.core.test_commands import bank, in_threads

pytestmark = pytest.mark.django_db


@pytest.fixture
def books():
    for cents in (100, 200, 300):
        bank(cents=cents)


def audit(*arguments):
    out = io.StringIO()
    call_command("audit", *arguments, stdout=out)
    return out.getvalue()


def settle_constraints():
    connection.check_constraints()  # PostgreSQL will not alter a table with checks pending.


def entry(number):
    return AuditEntry.objects.filter(number=number)


def transfer(number):
    return Transfer.objects.filter(entry_number=number)


def forge_a_transfer():
    forged = transfer(2).get()
    forged.pk = None
    forged.save()


def reseal_entry_two():
    forged = entry(2).get()
    forged.facts = {"cents": 1}
    forged.hash = forged.hash_after(entry(1).get().hash)
    forged.save()


def test_a_sound_hall_passes_and_holds_its_printed_seal(books):
    assert "3 entries" in audit("--seal", entry(2).get().hash[:12].upper())
    with pytest.raises(CommandError, match="No audit entry is sealed"):
        audit("--seal", "0123456789ab")


SECOND = timedelta(seconds=1)
TAMPERING = {
    "facts": (lambda: entry(2).update(facts={"cents": 1}), "entry 2 .* altered"),
    "time": (lambda: entry(2).update(at=F("at") + SECOND), "entry 2 .* altered"),
    "action": (lambda: entry(2).update(action="other"), "entry 2 .* altered"),
    "resealed": (reseal_entry_two, "entry 3 .* altered"),
    "gap": (lambda: entry(2).delete(), "entry 2 is missing"),
    "first": (lambda: entry(1).delete(), "entry 1 is missing"),
    "tail": (lambda: (entry(3).delete(), transfer(3).delete()), "should end at entry 3"),
    "head": (lambda: AuditHead.objects.update(number=2), "should end at entry 2"),
    "amount": (lambda: transfer(2).update(amount_cents=1), "entry 2 have been altered"),
    "account": (lambda: transfer(2).update(debit="card"), "entry 2 have been altered"),
    "transfer time": (lambda: transfer(2).update(at=F("at") + SECOND), "entry 2 have been"),
    "transfer gone": (lambda: transfer(2).delete(), "entry 2 are missing"),
    "transfer added": (forge_a_transfer, "entry 2 have been altered"),
}


@pytest.mark.parametrize("kind", TAMPERING)
def test_tampering_is_named(books, kind):
    tamper, complaint = TAMPERING[kind]
    settle_constraints()
    triggers.drop()
    tamper()
    settle_constraints()
    triggers.install()
    with pytest.raises(CommandError, match=complaint):
        audit()


def test_a_dropped_trigger_is_reported_and_not_repaired():
    triggers.drop()
    for _ in range(2):
        with pytest.raises(CommandError, match=r"trigger keep_\w+ is missing"):
            audit()


@pytest.mark.parametrize("table", ["hall_auditentry", "ledger_transfer"])
def test_the_database_refuses_to_edit_history(books, table):
    settle_constraints()
    statements = [f"UPDATE {table} SET session_id = 1", f"DELETE FROM {table}"]
    if connection.vendor == "postgresql":
        statements.append(f"TRUNCATE {table} CASCADE")
    for statement in statements:
        with pytest.raises(DatabaseError, match=triggers.COMPLAINT), transaction.atomic():
            connection.cursor().execute(statement)


def test_every_history_table_is_guarded():
    assert triggers.missing() == []
    triggers.drop()
    for model in apps.get_models():
        guarded = f"keep_{model._meta.db_table}_delete" in triggers.missing()
        assert guarded == issubclass(model, History)


@pytest.mark.django_db(transaction=True)
def test_a_hall_in_play_raises_no_false_alarm(books, monkeypatch):
    def write_meanwhile():
        head = AuditHead.objects.get().number
        in_threads(lambda _: bank(), 1)
        if AuditHead.objects.get().number != head:
            yield "A write showed in the middle of the audit."

    assert find_faults() == []
    monkeypatch.setattr(inspection, "_INSPECTIONS", [write_meanwhile, *inspection._INSPECTIONS])
    assert find_faults() == []
    assert AuditHead.objects.get().number == 4
    assert list(write_meanwhile()) != []
