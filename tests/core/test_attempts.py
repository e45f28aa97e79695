"""Settling a write whose answer was lost."""

import pytest
from django.test import Client

from core.attempts import services as attempts
from core.audit.models import AuditEntry, RememberedAnswer
from sales.till.models.sales import Sale
from tests.support.hall import refused
from tests.support.players import new_player

BOOK = {"items": {"6-on-regular-book": 1}, "total_cents": 8_00}
NOT_DONE = {"done": False, "own": False, "answer": None}
ANOTHERS = {"done": True, "own": False, "answer": None}


def sell(hall, key):
    return hall.cashier.send("post", hall.at("sales/"), BOOK, key)


def test_a_write_that_was_done_is_settled_with_its_answer_for_its_sender_alone(hall):
    hall.open()
    receipt = sell(hall, "k")
    assert hall.cashier.post("attempts/settle/", key="k") == {
        "done": True,
        "own": True,
        "answer": receipt,
    }
    assert hall.manager.post("attempts/settle/", key="k") == ANOTHERS
    player = new_player(hall)
    assert player.post("play/attempts/settle/", key="k") == ANOTHERS
    assert sell(hall, "k") == receipt


@pytest.mark.parametrize("settler", ["cashier", "manager"])
def test_a_request_that_comes_after_its_settling_is_refused(hall, settler):
    hall.open()
    person = getattr(hall, settler)
    assert person.post("attempts/settle/", key="k") == NOT_DONE
    entries = AuditEntry.objects.count()
    with refused("attempt_withdrawn"):
        sell(hall, "k")
    assert person.post("attempts/settle/", key="k") == NOT_DONE
    assert hall.cashier.get("sale-attempts/k/") == {"receipt": None}
    assert (Sale.objects.count(), AuditEntry.objects.count()) == (0, entries)


def test_only_asking_leaves_the_key_good(hall):
    hall.open()
    assert hall.cashier.post("attempts/settle/", key="k", withdraw=False) == NOT_DONE
    assert sell(hall, "k")["number"] == 1


def test_nobody_fills_the_database_with_withdrawn_keys(hall, monkeypatch):
    monkeypatch.setattr(attempts, "MOST_WITHDRAWN", 2)
    for address in ("attempts/settle/", "play/attempts/settle/"):
        response = Client().post(f"/api/v1/{address}", {"key": "k"}, "application/json")
        assert response.status_code == 401
    hall.open()
    player = new_player(hall)
    for key in "ab":
        player.post("play/attempts/settle/", key=key)
        hall.wait(1)
    with refused("too_fast"):
        player.post("play/attempts/settle/", key="c")
    assert hall.cashier.post("attempts/settle/", key="d") == NOT_DONE
    hall.wait(3600)
    assert player.post("play/attempts/settle/", key="c") == NOT_DONE
    withdrawn = RememberedAnswer.objects.filter(withdrawn=True)
    assert sorted(withdrawn.values_list("key", flat=True)) == ["b", "c", "d"]
