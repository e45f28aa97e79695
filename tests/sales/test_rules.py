from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sales.door.rules.door import latest_birth_date
from sales.printing.escpos import encode, printable
from sales.printing.rules import is_device, network_address
from sales.printing.slips import Row
from sales.till.rules.keys import assign_keys
from sales.till.rules.pricing import Priced, looks_like_a_card_number, price_package, tenders_for
from sales.till.rules.receipts import number_in, receipt_code


def test_a_discount_comes_off_the_dearest_and_then_the_next():
    prices = {"book": 800, "ticket": 200, "bonanza": 50}
    assert price_package({"ticket": 1, "book": 3}, 2500, prices) == [
        Priced("ticket", 1, 200),
        Priced("book", 2, 767),
        Priced("book", 1, 766),
    ]
    deep = price_package(dict.fromkeys(prices, 1), 150, prices)
    assert [line.unit_cents for line in deep] == [0, 100, 50]


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(1, 100), st.integers(0, 5000)), min_size=1, max_size=6),
    st.integers(0, 100_000),
)
def test_a_packages_lines_come_to_its_price(contents, price):
    items = {str(n): count for n, (count, _) in enumerate(contents)}
    lines = price_package(items, price, {str(n): cents for n, (_, cents) in enumerate(contents)})
    assert sum(line.quantity * line.unit_cents for line in lines) == price
    assert sum(line.quantity for line in lines) == sum(items.values())
    assert all(line.unit_cents >= 0 and line.quantity > 0 for line in lines)


def test_only_the_cash_part_is_rounded():
    assert [tenders_for(c).cash_cents for c in range(100, 106)] == [100, 100, 100, 105, 105, 105]
    assert tenders_for(1052, card_cents=1052).rounding_cents == 0
    assert tenders_for(1052, card_cents=504).cash_cents == 550


def test_a_cards_own_number_is_told_from_a_reference():
    assert looks_like_a_card_number("4111 1111 1111 1111")
    assert not looks_like_a_card_number("4111 1111 1111 1112")
    assert not looks_like_a_card_number("004217")


def test_receipt_numbers_are_read_as_typed_or_scanned():
    assert [number_in(text) for text in (receipt_code(12), "r12", " 12 ", "#12")] == [12] * 4
    assert [number_in(text) for text in ("", "P000012", "1" * 13, "١٢", "-1")] == [None] * 5


def test_the_latest_birth_date_around_a_leap_day():
    assert latest_birth_date(date(2028, 2, 29), 18) == date(2010, 2, 28)
    assert latest_birth_date(date(2026, 3, 1), 18) == date(2008, 3, 1)


def test_sixty_products_and_twelve_packages_each_have_a_key():
    products, packages, _ = assign_keys({f"p{n}": n for n in range(60)}, list("ABCDEFGHIJKL"))
    keys = [*products.values(), *packages.values()]
    assert len(set(keys)) == 72
    assert not {"r", ".", *"0123456789"} & set(keys)
    assert assign_keys({"p2": 2}, [])[0]["p2"] == products["p2"] == "c"


def test_paper_and_its_trade_ins_have_keys_however_many_goods_come_before_them():
    goods = [f"g{n}" for n in range(150)]
    positions = {code: n for n, code in enumerate(["early", *goods, "late"])}
    keys = assign_keys(positions, ["pack"], ["early", "late"], goods)
    assert (keys.products["early"], keys.products["late"]) == ("a", "Alt+b")
    assert keys.trade_ins == {"early": "Alt+a", "late": "Alt+c"}
    given = [key for shelf in keys for key in shelf.values()]
    assert len(given) == len(set(given))


def test_what_can_be_a_printers_address():
    assert network_address("192.168.1.50") == ("192.168.1.50", 9100)
    assert is_device("/dev/usb/lp0")
    assert not any(map(is_device, ("hall.sqlite3", "/dev/usb/lp0/../x", "/dev/lp0\n")))
    for address in ("printer.example", "203.0.113.9", "10.0.0.5:80", "10.0.0.5:x"):
        with pytest.raises(ValueError, match=r"address|port"):
            network_address(address)


def test_text_cannot_become_a_printer_command():
    open_drawer, cut = "\x1bp\x00\x19\xfa", "\x1dV\x00"
    assert printable(f"Café {open_drawer}{cut}\n← 2 × 中") == "Café pú V < 2 x Zhong"
    assert printable("João Stó:lō Tłı̨chǫ ÈVE Cafe\u0301") == "Joao Stó:lo Tlicho EVE Café"
    sent = encode([Row("line", open_drawer, cut), Row("barcode", f"R1{cut}")], columns=42)
    assert (sent.count(b"\x1bp"), sent.count(b"\x1dV")) == (0, 1)


def test_a_long_name_wraps_and_its_figure_stays_at_the_right():
    sent = encode([Row("line", "Treasure Chest Special of the Night", "$10.00")], columns=24)
    assert b"Treasure Chest Special\nof the Night      $10.00\n" in sent
