from ledger.selectors import net_sales
from sales.selectors.receipts import attendance, holdings


def test_a_package_and_a_top_up_reach_the_books(hall):
    assert hall.cashier.get("prices/")["sessions"][0]["id"] is None
    session = hall.open()["id"]
    assert hall.cashier.get("prices/")["sessions"][0]["id"] == session
    first = hall.cashier.post(hall.at("sales/"), packages={"night-out": 1}, total_cents=1200)
    hall.cashier.post(hall.at("sales/"), items={"bonanza": 2}, total_cents=100, book_receipt=1)
    hall.cashier.post(
        hall.at("sales/"), items={"bonanza": 2}, total_cents=100, book_receipt=first["code"]
    )
    assert net_sales(session)["6-on-regular-book"] == 700
    assert holdings(session, [2]).has_regular_book
    assert attendance(session) == 1
