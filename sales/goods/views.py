"""This page shows the stock of goods, and takes deliveries and counts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, signed_in
from sales.goods.selectors import stock_of_goods
from sales.stock.selectors.stock import KEEPERS, READERS


@page("goods/", *READERS, menu=("Money", "Goods", 22))
def goods_stock(request: HttpRequest) -> HttpResponse:
    staff = signed_in(request)
    context = {
        "stock": stock_of_goods(),
        "keeps": staff.holds(*KEEPERS),
        "manages": staff.holds(MANAGER),
        "oversees": staff.holds(*OVERSEERS),
    }
    return render(request, "sales/goods/stock.html", context)
