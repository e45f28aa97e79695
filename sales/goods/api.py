"""These routes read and keep the stock of goods."""

from core.web import api
from core.web.api import ApiRequest
from sales.goods import services
from sales.goods.selectors import stock_of_goods
from sales.goods.shapes import GoodsCount, GoodsDelivery, GoodsEntry, GoodsStock
from sales.stock.selectors.stock import KEEPERS, READERS


@api.get("goods/", *READERS)
def list_goods(request: ApiRequest) -> list[GoodsStock]:
    """Each item of goods, and how many should be on hand."""
    return stock_of_goods()


@api.post("goods/<slug:code>/deliveries/", *KEEPERS, status=201)
def receive_goods(request: ApiRequest, body: GoodsDelivery, code: str) -> GoodsEntry:
    """Add a delivery to the stock."""
    entry = services.receive_goods(actor=request.actor, code=code, **dict(body))
    return GoodsEntry.model_validate(entry)


@api.post("goods/<slug:code>/counts/", *KEEPERS, status=201)
def count_goods(request: ApiRequest, body: GoodsCount, code: str) -> GoodsEntry:
    """Record a count. It becomes the stock, and its difference from the books is kept."""
    entry = services.count_goods(actor=request.actor, code=code, **dict(body))
    return GoodsEntry.model_validate(entry)
