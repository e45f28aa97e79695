"""No report, list route or page asks the database more often for having more to show."""

import re
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from hall.staff.roles import STAFF
from reports.framework.registry import all_reports
from tests.hall.test_every_route import doors
from tests.reports.night import count_and_close, play_to_a_held_prize, refund, sell_and_play
from tests.support.cash import count, deliver, hand, move_cash
from tests.support.hall import MONDAY

NO_DATABASE = ("/api/v1/schema/", "/api/v1/docs/", "/healthz")


def addresses(session_id):
    """Every GET that needs no id, or only a session's."""
    yield from (f"/reports/{report.name}/" for report in all_reports())
    for door in doors():
        method, _, address = door.name.partition(" ")
        address = address.replace("<int:session_id>", str(session_id))
        if method == "GET" and "<" not in address and address not in NO_DATABASE:
            yield address


def query_counts(hall, reader):
    counts = []
    for address in addresses(hall.session["id"]):
        client = reader.client
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address)
        assert response.status_code < 500, address
        assert response.status_code == 200 or not address.startswith("/reports/"), address
        counts.append((re.sub(r"/\d+/", "/N/", address), len(queries)))
    return dict(counts)


def add_one_of_everything(hall, n):
    runner = hall.hire(f"runner{n}", "runner")
    lot = deliver(hall, "jackpot", serial=f"J{n}")
    hand(hall, "issue", lot, runner, 1, 10)
    move_cash(hall, "float", 20_00, runner)
    runner.post(hall.at("floor-sales/"), items={"jackpot": 2})
    refund(hall, hall.sell())
    hall.manager.post("incidents/", session_id=hall.session["id"], text=f"Incident {n}")
    hall.manager.post("exclusions/", name=f"Person {n}", ground="self")
    hall.manager.post("tokens/", name=f"Program {n}", roles=["auditor"])
    hall.manager.post("printers/", name=f"Printer {n}", address=f"/dev/usb/lp{n}")
    closing = hall.caller.get(hall.in_game("closings/"))[0]
    hall.manager.post(f"closings/{closing['id']}/disputes/", account=f"I shouted, {n}.")


def play_a_day(hall, day, extras):
    slip = play_to_a_held_prize(hall, day)
    hall.paymaster.post(f"prizes/{slip}/remit/", cheque_number=900 + slip)
    count(hall.cashier, 1_00)
    hall.close()
    sell_and_play(hall, day=day)
    for n in extras:
        add_one_of_everything(hall, n)


def test_query_counts_do_not_grow(hall):
    reader = hall.hire("everyone", *STAFF)
    play_a_day(hall, MONDAY, [1])
    few = query_counts(hall, reader)
    count_and_close(hall)
    play_a_day(hall, MONDAY + timedelta(days=1), [2, 3, 4])
    many = query_counts(hall, reader)
    assert len(few) > 60
    assert {name: (few[name], now) for name, now in many.items() if now > few[name]} == {}
