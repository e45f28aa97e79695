"""A bad entry is answered in hall words. Its key is only ever used to find its box."""

import pytest

from tests.support.hall import refused


def test_a_count_that_is_too_high_does_not_show_its_products_key(hall):
    hall.open()
    with refused("bad_input") as refusal:
        hall.runner.post(hall.at("floor-sales/"), items={"loonie-pot-ticket": 2001})
    assert refusal.message == "Enter 2000 or less."
    assert refusal.fields == {"items.loonie-pot-ticket": "Enter 2000 or less."}


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({"tax_bp": 150_00}, "Enter 100% or less."),
        ({"minimum_payout_cents": 2_000_00}, "Enter $1,000.00 or less."),
        ({"kind": "sheet"}, "Choose regular book, book, special, ticket or goods."),
        ({"needs_book": "perhaps"}, "Choose yes or no."),
        ({"faces_per_page": None}, "Something that is needed was left blank."),
    ],
)
def test_limits_and_choices_are_worded_as_the_form_shows_them(hall, entries, words):
    with refused("bad_input") as refusal:
        hall.manager.post("products/", name="Extra", **entries)
    assert refusal.message == words


def test_a_product_that_is_not_on_sale_is_called_by_its_name(hall):
    hall.open()
    items = {"budget-super-jackpot": 1}
    for send in (
        lambda: hall.runner.post(hall.at("floor-sales/"), items=items),
        lambda: hall.cashier.post(hall.at("sales/"), items=items, total_cents=1_00),
    ):
        with refused("not_sold") as refusal:
            send()
        assert refusal.message == "Evening does not sell Budget Super Jackpot. Take it out."
