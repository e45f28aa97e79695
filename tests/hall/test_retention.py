"""A name that staff typed into a reason or an incident lasts no longer than a winner's details."""

import io

import pytest
from django.db import DatabaseError, transaction
from pypdf import PdfReader

from core.audit.inspections import chain_faults
from core.audit.models import AuditEntry
from core.commands import forget_old_answers
from core.database import triggers
from core.jobs.registry import NONE_DUE
from hall.retention.jobs import erase_old_text
from reports.jobs.packs import make_session_pack
from sessions.models import Incident
from tests.verification.prizes.test_holds import tables_that_mention

NAME = "Quentin"


def pack_words(hall, session):
    pdf = hall.manager.client.get(f"/api/v1/sessions/{session}/pack.pdf").content
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


@pytest.fixture
def night(hall):
    hall.set_rules(winner_details_days=30)
    session = hall.open()["id"]
    hall.sell(), hall.sell()
    hall.manager.post("receipts/1/void/", reason=f"{NAME} left.")
    hall.manager.post("incidents/", session_id=session, text=f"{NAME} fell.")
    barred = hall.manager.post("exclusions/", name="Ed Example", ground="hall")["id"]
    hall.manager.post(f"exclusions/{barred}/end/", reason=f"It was {NAME}.")
    return session


def test_typed_text_is_erased_everywhere_and_every_seal_still_holds(hall, night):
    hall.close()
    make_session_pack(session_id=night)
    assert NAME in pack_words(hall, night)
    seals = list(AuditEntry.objects.order_by("number").values_list("hash", flat=True))
    hall.stay_in_use(29)
    hall.manager.post("incidents/", text="Rosalind fell.")
    assert erase_old_text() == NONE_DUE
    assert {"AuditEntry", "Incident", "Sale"} <= set(tables_that_mention(NAME))

    hall.stay_in_use(2)
    forget_old_answers()
    assert erase_old_text().startswith("Erased")
    assert tables_that_mention(NAME) == []
    assert NAME not in pack_words(hall, night)
    assert {each["text"] for each in hall.manager.get("incidents/")} >= {
        "(erased)",
        "Rosalind fell.",
    }
    assert erase_old_text() == NONE_DUE
    hall.assert_books_are_sound()
    assert [each.hash for each in AuditEntry.objects.order_by("number")][: len(seals)] == seals
    with pytest.raises(DatabaseError, match=triggers.COMPLAINT), transaction.atomic():
        Incident.objects.update(text="Nobody fell.")


@pytest.mark.parametrize("erased_first", [True, False])
def test_erasing_hides_no_tampering(hall, night, erased_first):
    hall.stay_in_use(31)
    entry = AuditEntry.objects.get(facts__icontains=NAME)
    sound = transaction.savepoint()
    if erased_first:
        erase_old_text()
    with triggers.allowing_updates(AuditEntry._meta.db_table):
        AuditEntry.objects.filter(pk=entry.pk).update(actor=hall.cashier.staff)
    erase_old_text()
    assert list(chain_faults()) == [
        f"Audit entry {entry.number} ({entry.action}) has been altered."
    ]
    transaction.savepoint_rollback(sound)
