"""These routes exist only for the till's benchmark, which compares a sale with them."""

from importlib import import_module
from threading import Lock

from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CASHIER
from sales.till.api.sales import make_sale
from sales.till.shapes.sales import NewTillSale


class Row(models.Model):
    class Meta:
        app_label = "benchmarks"
        managed = False


_queue = Lock()


@api.post("benchmark/rows/", CASHIER, once=False)
def insert_row(request: ApiRequest) -> int:
    """The least that a signed-in write can do: no audit entry, stored answer or push."""
    with _queue:
        return int(Row.objects.create().pk)


@api.post("benchmark/unqueued-rows/", CASHIER, once=False)
def insert_row_unqueued(request: ApiRequest) -> int:
    """SQLite puts the writers that lose to sleep, so the others are quick and the tail is long."""
    return int(Row.objects.create().pk)


@api.post("benchmark/sessions/<int:session_id>/sales/", CASHIER)
def count_queries(request: ApiRequest, body: NewTillSale, session_id: int) -> int:
    """Make a real sale, and answer with the number of its queries."""
    with CaptureQueriesContext(connection) as queries:
        make_sale(request, body, session_id)
    return len(queries)


# Imported last, because it lists the routes that are registered by then.
urlpatterns = import_module("bingohall.urls").urlpatterns
