import pytest

from sales.printing import cups as commands
from sales.printing import queues
from tests.sales.printing.cups import Cups
from tests.support.hall import refused

pytestmark = pytest.mark.standalone

OPEN_DRAWER, LEAVE_CHINESE_MODE, RESET = b"\x1bp", b"\x1c.", b"\x1b@"
ODD_NAME = "-oReçu$(id);&,2"


@pytest.fixture
def cups(monkeypatch):
    monkeypatch.setattr(queues, "PATIENCE_SECONDS", 120)
    monkeypatch.setattr(commands, "ANSWER_SECONDS", 120)
    with Cups() as server:
        monkeypatch.setenv("CUPS_SERVER", server.socket)
        yield server


def test_a_queue_prints_and_a_slip_for_a_printer_that_is_off_never_comes_out(
    hall, cups, monkeypatch
):
    for name in (ODD_NAME, "L" * 55, "2"):
        cups.add(name)
    _, _, too_long = found = hall.manager.get("print-queues/")
    assert found[0] == {"name": ODD_NAME, "address": f"queue:{ODD_NAME}"}
    assert too_long["address"] is None
    settings = {"name": "Front", "address": found[0]["address"], "has_cash_drawer": True}
    printer = hall.manager.post("printers/", **settings)["id"]
    page = hall.manager.client.get("/printers/").text
    assert ("In use" in page, "Not found" in page, ODD_NAME in page) == (True, False, False)

    hall.manager.post(f"printers/{printer}/test/")
    [slip] = cups.slips()
    assert OPEN_DRAWER in slip
    assert slip.rindex(RESET) < slip.index(LEAVE_CHINESE_MODE) < slip.index("Café".encode("cp437"))

    hall.open()
    hall.sell()
    cups.switch_off()
    with monkeypatch.context() as impatient, refused("printer_fault"):
        impatient.setattr(queues, "PATIENCE_SECONDS", 0)
        hall.cashier.post("receipts/1/print/", printer_id=printer, original=True)
    cups.switch_on()
    hall.cashier.post("receipts/1/print/", printer_id=printer)
    assert [b"COPY" in each for each in cups.slips() if b"Receipt 1" in each] == [True]


def test_a_queue_that_the_server_lacks_is_named_and_nothing_is_sent(hall):
    assert hall.manager.get("print-queues/") == []
    for address in ("queue:", "queue:a\nb"):
        with refused("bad_input"):
            hall.manager.post("printers/", name="Front", address=address)
    printer = hall.manager.post("printers/", name="Front", address="queue:TM-T20")["id"]
    assert "Not found on the server" in hall.manager.client.get("/printers/").text
    with refused("printer_fault") as refusal:
        hall.manager.post(f"printers/{printer}/test/")
    assert "TM-T20 must be there" in refusal.message
