from refunds.models import Refund
from tests.support.hall import refused
from tests.support.players import new_player
from tests.support.prizes import win_a_line


def test_each_printed_code_leads_to_its_page(hall):
    hall.open()
    receipt, player = hall.sell(), new_player(hall)
    handed = {"receipts": ["1"], "items": {"6-on-regular-book": 1}, "total_cents": 8_00}
    hall.cashier.post("refunds/", **handed, reason="Unwell", approval=hall.manager.approval)
    win_a_line(hall)
    pages = {
        receipt["code"]: "/receipts/1/",
        "rf000001": "/refunds/1/print/",
        "P000001": "/payouts/1/",
        player.code.lower(): f"/accounts/{player.code}/",
    }
    assert {code: hall.manager.get(f"codes/{code}/")["page"] for code in pages} == pages
    slip = hall.manager.client.get(f"/refunds/{Refund.objects.get().number}/print/")
    assert "Barcode RF000001" in slip.text

    for code in ("P000001", "P000099"):
        assert hall.cashier.get(f"codes/{code}/") == {"kind": "prize", "page": None}
    for code, why in [
        ("B417", "not_a_code"),
        ("R" + "9" * 40, "not_a_code"),
        ("P000099", "not_found"),
    ]:
        with refused(why):
            hall.manager.get(f"codes/{code}/")
