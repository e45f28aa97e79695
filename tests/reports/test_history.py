"""A report of today does no more work for all the sales that went before."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from hall.details.selectors.hall import the_hall
from ledger.models import Transfer
from reports.framework.running import result_of
from reports.pack import pack_of
from sessions.models import BingoSession
from tests.reports.night import play_to_a_held_prize
from tests.support.hall import MONDAY

SALES = 3_000
REPORTS = ("owed", "fro", "pots", "player-accounts", "turbo", "takings", "electronic")


def steps_taken(work):
    """SQLite's own count of its instructions, in hundreds."""
    taken = []
    connection.connection.set_progress_handler(lambda: taken.append(1), 100)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(taken) * 100


@pytest.mark.standalone
@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's instructions.")
def test_no_report_reads_the_sales_of_other_days(hall):
    play_to_a_held_prize(hall, MONDAY)
    works = {name: lambda name=name: result_of(name, MONDAY, MONDAY) for name in REPORTS}
    works["pack"] = lambda: pack_of(BingoSession.objects.get(), the_hall())
    works["balance"] = lambda: result_of("transactions", MONDAY, MONDAY, account="owed")
    before = {name: steps_taken(work) for name, work in works.items()}

    sale = {"kind": "sale", "debit": "drawer:0", "credit": "sales:x", "amount_cents": 1}
    with transaction.atomic():
        Transfer.objects.bulk_create(
            Transfer(at=timezone.now(), entry_number=0, business_date=MONDAY + away, **sale)
            for away in (timedelta(-5), timedelta(5))
            for _ in range(SALES)
        )
        after = {name: steps_taken(work) for name, work in works.items()}
        transaction.set_rollback(True)

    assert [name for name in works if after[name] > before[name] + SALES] == []
