from tests.rulebook.night import phrase
from tests.support.products import add_goods, add_need, balances, edit_product


@phrase('"<name>" costs <money> after a player\'s first')
def costs_less_later(night, name, money):
    edit_product(night.hall, name, later_price_cents=money)


@phrase('"<name>" needs <n> "<product>"')
def needs_another(night, name, n, product):
    add_need(night.hall, name, n, product)


@phrase('the hall sells the goods "<name>" at <money> plus <rate> tax')
def sells_goods(night, name, money, rate):
    add_goods(night.hall, name, money, rate)


@phrase('the hall sells the goods "<name>" at <money> including <rate> tax')
def sells_goods_with_tax(night, name, money, rate):
    add_goods(night.hall, name, money, rate, tax_included=True)


@phrase("the hall owes <money> in tax")
def owes_tax(night, money):
    assert balances(night.hall)["tax_owed"] == money
