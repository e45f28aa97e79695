import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.errors import Refusal
from core.subprocesses import parent
from core.subprocesses.parent import in_subprocess
from tests.reports import held
from tests.support.hall import refused
from tests.support.processes import wait_until


def test_a_ball_is_called_and_shown_while_a_report_is_held_in_mid_run(server, hall, tmp_path):
    hall.open()
    hall.sell()
    hall.start("Mini 1")
    screen = server.follow()
    with ThreadPoolExecutor(parent.PLACES) as threads:
        try:
            running = [threads.submit(in_subprocess, held.count_balls_twice, tmp_path)]
            wait_until((tmp_path / "held").exists)
            for _ in range(parent.PLACES - 1):
                running.append(threads.submit(in_subprocess, held.count_balls_twice, tmp_path))
            wait_until(lambda: parent._places._value == 0)

            hall.call("7")
            screen.snapshot(lambda seen: (seen["game"] or {}).get("calls") == [7])
            assert hall.auditor.get("reports/sales/", **{"from": "2027-03-01"})["tables"][0]["rows"]
            for slow in ("reports/sales/", "reports/sales.xlsx", hall.at("pack.pdf")):
                with refused("busy") as refusal:
                    hall.auditor.get(slow)
                assert refusal.status == 429
            assert not any(each.done() for each in running)
        finally:
            (tmp_path / "go").touch()

    first, second, _ = (each.result() for each in running)
    assert (first["balls"], second["balls"]) == ((0, 0), (1, 1))
    assert first["pid"] == second["pid"] != os.getpid()
    assert first["nice"] == 19

    with pytest.raises(Refusal, match="no such thing") as raised:
        in_subprocess(held.refuse)
    assert raised.value.status == 404
    with pytest.raises(Refusal, match="was stopped"):
        in_subprocess(held.die)
    assert hall.auditor.get("reports/sales/")["stats"][-1]["value"] == 8_00
