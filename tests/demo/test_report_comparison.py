import pytest

from demo.simulation.comparison import disagreements
from ledger.accounts import PRIZE_COSTS
from reports.selectors import books
from tests.demo.conftest import small_practice_hall
from tests.demo.test_simulation import play


@pytest.mark.usefixtures("db", "clock")
def test_a_wrong_report_is_caught_though_the_ledger_is_right(monkeypatch):
    small_practice_hall("page-3")
    tally = play()
    assert list(disagreements(tally)) == []

    monkeypatch.setattr(books, "PRIZE_COSTS", (*PRIZE_COSTS, "pot_funding"))
    faults = list(disagreements(tally))
    assert faults and all(fault.startswith("The takings report") for fault in faults)
