"""What every route gets from its decorator, shown on routes made for the purpose."""

from types import ModuleType

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from core.audit.models import AuditEntry, RememberedAnswer
from core.commands import command, note
from core.errors import Refusal
from core.shapes import Approvable, Cents
from core.web import api
from hall.staff.roles import CASHIER, MANAGER
from hall.staff.services.approvals import require_approval
from hall.staff.services.lockout import TRIES
from tests.support.staff import PIN, code_of, found, hire

TIPS = "/api/v1/tips/"


class Tip(Approvable):
    amount_cents: Cents


@command("test.tipped")
def take_tip(*, actor, approver, cents):
    note(cents=cents)
    if cents > 100_00:
        require_approval(actor=actor, approver=approver, roles=[MANAGER], of="A large tip")
    if cents == 13:
        raise ZeroDivisionError("a secret")
    return tips() + 1


def tips():
    return AuditEntry.objects.filter(action="test.tipped").count()


@pytest.fixture
def till(db, settings, monkeypatch):
    monkeypatch.setattr(api, "ROUTES", [])

    @api.post("tips/", CASHIER, status=201)
    def tip(request, body: Tip) -> int:
        return take_tip(actor=request.actor, approver=request.approver, cents=body.amount_cents)

    @api.post("first-tip/", CASHIER)
    def first_tip(request) -> int:
        if tips():
            raise Refusal("not_first", "Too late.")
        return take_tip(actor=request.actor, approver=None, cents=1)

    @api.get("tips/<int:tip_id>/", MANAGER, CASHIER)
    def get_tip(request, tip_id) -> int:
        return tip_id

    @api.post("files/", CASHIER, upload=True, upload_bytes=2**19)
    def load(request, body: Tip) -> list[str]:
        return [request.file.read().decode(), request.approver.username]

    urls = ModuleType("urls")
    urls.urlpatterns = [*api.urlpatterns(), path("unmarked/", lambda _: HttpResponse("Secret"))]
    settings.ROOT_URLCONF = urls
    found()
    hire("manager")
    client = Client()
    client.force_login(hire("cashier"))
    yield client
    cache.clear()


def post(client, body, key="", address=TIPS):
    return client.post(address, body, "application/json", headers={"Idempotency-Key": key})


def test_every_failure_has_the_one_shape(till):
    caller = Client()
    caller.force_login(hire("caller"))
    big = SimpleUploadedFile("big.csv", b"x" * 2**20)
    answers = [
        (post(Client(), {}), 401, "sign_in_needed"),
        (post(caller, {}), 403, "not_allowed"),
        (till.get("/api/v1/nothing/"), 404, "not_found"),
        (Client(enforce_csrf_checks=True).post("/api/v2/tips"), 404, "not_found"),
        (till.get(f"{TIPS}{2**64}/"), 404, "not_found"),
        (till.get(TIPS, headers={"Accept": "text/html"}), 405, "method_not_allowed"),
        (post(till, "{"), 400, "bad_input"),
        (post(till, "[]"), 400, "bad_input"),
        (post(till, b"\xff"), 400, "bad_input"),
        (post(till, "[" * 5000), 400, "bad_input"),
        (till.post(TIPS, {"amount_cents": 1}), 400, "bad_input"),
        (post(till, {"amount_cents": 1}, key="k" * 101), 400, "bad_input"),
        (post(till, " " * 3 * 2**20), 413, "too_large"),
        (till.post("/api/v1/files/", {"file": big}), 413, "too_large"),
        (till.post("/api/v1/files/", {"amount_cents": 1}), 400, "bad_input"),
        (post(till, {"amount_cents": 13}), 500, "server_error"),
    ]
    assert [code_of(answer) for answer, *_ in answers] == [tuple(each[1:]) for each in answers]
    for answer, *_ in answers:
        assert answer.json()["error"].keys() == {"code", "message", "fields", "details"}
        assert "a secret" not in answer.text
    assert tips() == 0


def test_bad_fields_are_named_in_hall_words(till):
    assert post(till, {"amount_cents": -1, "colour": "red"}).json()["error"]["fields"] == {
        "amount_cents": "Enter $0.00 or more.",
        "colour": "There is no such field.",
    }


def test_a_view_that_names_nobody_is_closed(till, settings):
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "DIRS": []}]
    assert till.get("/unmarked/").status_code == 403
    assert Client().get("/unmarked/").status_code == 302


def test_a_repeat_gets_the_first_answer_and_another_body_is_refused(till):
    answers = [post(till, {"amount_cents": 5}, key) for key in ("a", "a", "b")]
    assert [(each.status_code, each.json()) for each in answers] == [(201, 1), (201, 1), (201, 2)]
    assert code_of(post(till, {"amount_cents": 6}, "a")) == (409, "key_reused")
    other = Client()
    other.force_login(hire("second", CASHIER))
    assert code_of(post(other, {"amount_cents": 5}, "a")) == (409, "key_reused")
    assert tips() == 2


def test_a_repeat_is_answered_before_the_routes_own_checks(till):
    answers = [post(till, {}, key, "/api/v1/first-tip/") for key in "aab"]
    assert [each.status_code for each in answers] == [200, 200, 409]


def test_an_approval_repeats_the_request_under_its_key(till):
    def approved(pin):
        approval = {"username": "manager", "pin": pin}
        return post(till, {"amount_cents": 200_00, "approval": approval}, "a")

    assert code_of(post(till, {"amount_cents": 200_00}, "a")) == (403, "approval_needed")
    assert code_of(approved("0000")) == (403, "approval_refused")
    assert AuditEntry.objects.latest("number").action == "staff.wrong_try"
    assert approved(PIN).json() == post(till, {"amount_cents": 200_00}, "a").json() == 1
    assert RememberedAnswer.objects.get().answer == "1"
    for _ in range(TRIES):
        approved("0000")
    assert code_of(approved(PIN)) == (429, "locked_out")


def test_an_upload_can_be_approved(till):
    form = {"amount_cents": 1, "approval.username": "manager", "approval.pin": PIN}
    answer = till.post("/api/v1/files/", {**form, "file": SimpleUploadedFile("a.csv", b"1,2")})
    assert answer.json() == ["1,2", "manager"]
