"""The server and the till each have a copy of the selling rules. Both run the same cases here."""

import json
from pathlib import Path

import pytest

from sales.cash.rules.us_cash import in_canadian
from sales.till.rules.pricing import tenders_for
from tests.alberta.set_up import add_product
from tests.support.hall import Refused

CASES = json.loads(Path(__file__).with_name("selling_cases.json").read_text(encoding="utf-8"))

JUDGE_BASKETS = """async ({ session, baskets }) => {
  const rules = await import("/static/sales/till/rules.js");
  const lines = (shelf, quantities = {}) =>
    Object.entries(quantities).map(([code, quantity]) => (
      { line: { quantity }, goods: shelf.find((goods) => goods.code === code) }
    ));
  return baskets.map(({ items, packages, book_seen: bookSeen = false }) => {
    const basket = [...lines(session.packages, packages), ...lines(session.products, items)];
    return [rules.costCents(session, basket), rules.whyNotSold(session, basket, bookSeen)];
  });
}"""
ROUND_AMOUNTS = """async ({ cash, us_cash: usCash }) => {
  const { inCanadian, inCash } = await import("/static/sales/till/rules.js");
  return [
    cash.map((each) => inCash(each.cents)),
    usCash.map((each) => inCanadian(each.us_cents, each.rate_cents)),
  ];
}"""


@pytest.fixture(params=CASES["sessions"], ids=lambda each: each["name"])
def baskets(request, hall):
    """Open a session under the cases' house rules, and start its first game."""
    add_product("Second Half", 4_00, "page-4", "page-5", kind="regular_book", partial=True)
    add_product("Door Special", 1_01, "page-5", needs_book=False)
    add_product("Late Special", 1_00, "page-5", needs_book=False, partial=True)
    add_product("Early Special", 1_00, "warm-ups")
    hall.set_rules(**request.param["rules"])
    hall.open()
    hall.start("Warm-Ups")
    return request.param["baskets"]


def server_answer(hall, case):
    """Return the refusal's code and words. A total that is not the server's own is refused."""
    sale = {key: case[key] for key in case.keys() - {"name", "refusal", "says"}}
    try:
        hall.cashier.post(hall.at("sales/"), **sale)
    except Refused as refusal:
        return refusal.code, refusal.message
    return None, ""


def test_the_server_judges_each_basket(hall, baskets):
    for case in baskets:
        code, words = server_answer(hall, case)
        assert code == case.get("refusal"), case["name"]
        assert case.get("says", "") in words, case["name"]


def test_the_till_judges_each_basket(new_page, hall, baskets):
    [session] = hall.cashier.get("till/")["sessions"]
    page = new_page(None, "/sign-in/")
    answers = page.evaluate(JUDGE_BASKETS, {"session": session, "baskets": baskets})
    for case, (total, words) in zip(baskets, answers, strict=True):
        assert (total, bool(words)) == (case["total_cents"], "refusal" in case), case["name"]
        assert case.get("says", "") in words, case["name"]


def test_the_server_rounds_cash():
    for case in CASES["cash"]:
        assert tenders_for(case["cents"]).cash_cents == case["in_cash"], case
    for case in CASES["us_cash"]:
        assert in_canadian(case["us_cents"], case["rate_cents"]) == case["worth_cents"], case


def test_the_till_rounds_cash(new_page):
    cash, us_cash = new_page(None, "/sign-in/").evaluate(ROUND_AMOUNTS, CASES)
    assert cash == [case["in_cash"] for case in CASES["cash"]]
    assert us_cash == [case["worth_cents"] for case in CASES["us_cash"]]
