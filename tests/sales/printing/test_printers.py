import os
from contextlib import nullcontext

import pytest

from core.attempts import services as attempts
from core.web import repeats
from sales.printing import delivery
from tests.sales.printing.printer import NetworkPrinter
from tests.support.cash import count, own_drawer
from tests.support.hall import refused
from tests.support.prizes import win_a_line

OPEN_DRAWER = b"\x1bp"


def test_a_receipt_prints_and_only_the_original_opens_the_drawer(hall):
    hall.open()
    hall.sell()
    with NetworkPrinter() as printer:
        settings = {"name": "Front", "address": printer.address, "has_cash_drawer": True}
        job = {"printer_id": hall.manager.post("printers/", **settings)["id"]}
        with refused("printer_fault"):
            hall.cashier.post("receipts/1/print/", original=True, **job)
        printer.switch_on()
        hall.cashier.post("receipts/1/print/", original=True, **job)
        original = printer.slip()
        hall.cashier.post("receipts/1/print/", **job)
        copy = printer.slip()
        hall.manager.post(f"printers/{job['printer_id']}/test/")
        assert b"*** TEST ***" in printer.slip()
        count(hall.cashier, 7_00)
        hall.cashier.post(f"drawers/{own_drawer(hall.cashier)['id']}/print/", **job)
        assert b"Short" + b"$1.00\n".rjust(38) in printer.slip()
    assert b"1 x 6 ON Regular Book                $8.00\n" in original
    assert b"{BR000001" in original
    assert (OPEN_DRAWER in original, b"COPY" in original) == (True, False)
    assert (OPEN_DRAWER in copy, b"COPY" in copy) == (False, True)
    assert len(hall.manager.get("receipts/")) == 1


def test_a_print_that_is_sent_again_comes_out_once_unless_it_had_failed(hall):
    hall.open()
    hall.sell()
    [prize] = win_a_line(hall)
    with NetworkPrinter() as printer:
        added = hall.manager.post("printers/", name="Front", address=printer.address)
        job = {"printer_id": added["id"]}
        receipt = ("post", "receipts/1/print/", job | {"original": True})
        with refused("printer_fault"):
            hall.cashier.send(*receipt, key="lost")
        printer.switch_on()
        for _ in range(2):
            hall.cashier.send(*receipt, key="lost")
        assert b"Receipt 1" in printer.slip()
        for _ in range(2):
            hall.paymaster.send("post", f"prizes/{prize}/print/", job, key="lost")
        assert b"Prize slip 1" in printer.slip()
        hall.manager.post(f"printers/{added['id']}/test/")
        assert b"*** TEST ***" in printer.slip()


def test_a_manager_sets_printers_up(hall):
    added = hall.manager.post("printers/", name="Front", address="/dev/usb/lp0")
    for name, address, field in (("Front", "COM3", "name"), ("Back", "notes.txt", "address")):
        with refused("bad_input") as refusal:
            hall.manager.post("printers/", name=name, address=address)
        assert list(refusal.fields) == [field]
    hall.manager.put(f"printers/{added['id']}/", name="Front", address="COM3", columns=48)
    assert "COM3" in hall.manager.client.get("/printers/").text
    hall.manager.delete(f"printers/{added['id']}/")
    assert hall.cashier.get("printers/") == []


def test_a_device_takes_a_slip_and_a_jammed_one_is_given_up_on(monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 0.1)
    paper, port = os.openpty()
    try:
        delivery.write_to_device(os.ttyname(port), b"Receipt 1")
        assert os.read(paper, 100) == b"Receipt 1"
        with pytest.raises(BlockingIOError):
            delivery.write_to_device(os.ttyname(port), b"x" * 2**20)
    finally:
        os.close(paper)
        os.close(port)


@pytest.mark.parametrize("first_try", ["fails", "prints", "is cut off"])
def test_a_repeat_that_overtakes_a_print_waits_for_its_result(hall, monkeypatch, first_try):
    added = hall.manager.post("printers/", name="Front", address="/dev/usb/lp0")
    tries = []

    def send():
        hall.manager.send("post", f"printers/{added['id']}/test/", {}, key="slow")

    def jam(*_job):
        tries.append("jam")
        raise TimeoutError

    with monkeypatch.context() as still_going:
        still_going.setattr(delivery, "_deliver", lambda *_job: None)
        still_going.setattr(attempts, "finish_key", lambda key: tries.append(key))
        send()
    key = tries.pop()
    monkeypatch.setattr(delivery, "_deliver", jam)
    ends = {"fails": attempts.release_key, "prints": attempts.finish_key}
    if first_try in ends:
        monkeypatch.setattr(repeats.time, "sleep", lambda _seconds: ends[first_try](key=key))
    else:
        monkeypatch.setattr(repeats, "LONGEST_TRY_SECONDS", 0)
    with nullcontext() if first_try == "prints" else refused("printer_fault"):
        send()
    assert tries == ["jam"] * (first_try == "fails")
