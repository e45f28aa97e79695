from tests.sales.printing.printer import NetworkPrinter
from tests.support.prizes import win_a_line


def test_a_slip_goes_to_a_receipt_printer(hall):
    hall.open()
    win_a_line(hall)
    with NetworkPrinter() as printer:
        printer.switch_on()
        added = hall.manager.post("printers/", name="Office", address=printer.address)
        slips = []
        for _ in range(2):
            hall.paymaster.post("prizes/1/print/", printer_id=added["id"])
            slips.append(printer.slip())
    assert all(b"Prize slip 1" in slip and b"NOT YET PAID" in slip for slip in slips)
    assert [b"COPY" in slip for slip in slips] == [False, True]
