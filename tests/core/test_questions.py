"""A write that looks like a slip is put to the person first."""

from types import ModuleType

import pytest
from django.test import Client

from core.audit.models import AuditEntry
from core.commands import command
from core.questions import ask
from core.shapes import Approvable, Cents
from core.web import api
from hall.staff.roles import CASHIER
from tests.support.staff import found, hire


class Gift(Approvable):
    amount_cents: Cents


@command("test.given")
def give(*, actor, cents):
    if cents > 100_00:
        ask(f"{cents} is a lot.", lines=["Most gifts are small."], yes="Give it")


@pytest.fixture
def send(db, settings, monkeypatch):
    monkeypatch.setattr(api, "ROUTES", [])

    @api.post("gifts/", CASHIER)
    def gift(request, body: Gift) -> None:
        give(actor=request.actor, cents=body.amount_cents)

    settings.ROOT_URLCONF = urls = ModuleType("urls")
    urls.urlpatterns = api.urlpatterns()
    found()
    client = Client()
    client.force_login(hire("cashier", CASHIER))
    return lambda cents, **headers: client.post(
        "/api/v1/gifts/", {"amount_cents": cents}, content_type="application/json", headers=headers
    )


def gifts():
    return AuditEntry.objects.filter(action="test.given").count()


def test_nothing_is_done_until_the_question_is_answered(send):
    error = send(200_00, Confirmed="none").json()["error"]
    assert (error["code"], error["details"]["yes"], gifts()) == (
        "confirmation_needed",
        "Give it",
        0,
    )
    assert send(200_00, Confirmed=f"none, {error['details']['question']}").status_code == 204
    assert gifts() == 1


def test_a_yes_does_not_cover_another_amount(send):
    question = send(200_00, Confirmed="none").json()["error"]["details"]["question"]
    assert send(300_00, Confirmed=question).status_code == 409


def test_a_program_that_cannot_answer_is_not_asked(send):
    assert send(200_00).status_code == 204
