"""Every page in the registry, opened in a browser in a hall that has played a session."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from accounting.expenses.services import pay_expense
from accounting.expenses.shapes import NewExpense
from core.audit.models import AuditEntry
from core.web.access import ANYONE, admits
from demo.practice.opening import get_ready
from games.models import Game, Pattern, Perm
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON, MANAGER
from hall.staff.selectors import people_who_hold
from hall.web.pages import PAGES
from refunds.models import Refund
from reports.framework.registry import all_reports
from sales.cash.models.drawers import CashMove, Drawer
from sales.stock.models.stock import Lot
from sales.till.models.sales import Sale
from sessions.models import BingoSession, PriceList
from sessions.selectors.sessions import open_sessions
from tests.demo.conftest import small_practice_hall
from tests.support.deals import LUCKY_LOON
from tests.support.hall import Person
from tests.support.raffles import ACE
from turbo.models import TurboGame
from verification.prizes.models.prizes import Prize

pytestmark = pytest.mark.standalone

ARGUMENT = re.compile(r"([\w-]+)/<[^>]+>")
NOT_WHOLE_PAGES = {"guide.pdf", "tonight/dashboard/", "checkup/panel/"}
ONLY_BEYOND_LOOPBACK = {"trust/bingo-hall.crt"}
GRAVE = {"serious", "critical"}
# Stations draw themselves from the API, so axe waits until nothing more is arriving.
INSPECT = """async () => {
  const arrivals = () => performance.getEntriesByType("resource").map((each) => each.responseEnd);
  while (performance.now() - Math.max(...arrivals()) < 150) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  const options = { resultTypes: ["violations"], preload: false, iframes: false };
  return (await axe.run(options)).violations;
}"""


@pytest.fixture
def arguments(transactional_db, monkeypatch):
    """What can follow each word of an address. A page with a new argument adds it here."""
    # Reports are made here: the other tests would starve a child of the lowest priority.
    monkeypatch.setattr("core.subprocesses.parent.IN_A_CHILD.is_set", lambda: True)
    monkeypatch.setattr("demo.loops.the_shift", lambda: None)
    monkeypatch.setattr("demo.practice.opening.PAST_WITHIN", (float("inf"),))
    monkeypatch.setattr("demo.robots.cashier.LEAVING_CHANCE", 1)
    monkeypatch.setattr("demo.robots.cashier.Cashier.house", lambda *_: 10)
    monkeypatch.setattr("demo.practice.opening.EARLY_BIRDS", 3)
    small_practice_hall("page-1", "page-3", "page-5")
    get_ready(None)
    played, tonight = BingoSession.objects.earliest("id").id, open_sessions()[0].id
    manager = Person(Staff.objects.get(username=MANAGER))
    sheet = manager.post(f"sessions/{tonight}/ball-sheets/", witness="A player")
    manager.post("safe/deposits/", pieces={"2000": 5})
    on_the_floor = manager.post(f"sessions/{tonight}/floor-sales/", items={"loonie-pot-ticket": 2})
    player = {"name": "A Player", "born_on": "1950-06-01", "pin": "2468", "cash_cents": 20_00}
    account = manager.post("accounts/", **player)
    expense = NewExpense(category="rent", amount_cents=1, source="bank", payee="A", reference="1")
    voucher = pay_expense(
        actor=manager.staff, approver=people_who_hold(CHAIRPERSON)[0], asked=expense
    )
    ticket_type = manager.post("ticket-types/", name="Maple Cash", **LUCKY_LOON)["code"]
    raffle = manager.post("raffles/", **ACE)["code"]
    sold = manager.post(f"sessions/{tonight}/raffles/{raffle}/sales/", bundle=1, total_cents=2_00)
    [deal] = manager.post("deals/", ticket_type=ticket_type, serials=["PAGES-1"])
    manager.post(f"deals/{deal['id']}/take/", session_id=tonight)
    return {
        "accounts": [account["code"]],
        "audit-trail": [AuditEntry.objects.filter(action="sale.made").first().number],
        "ball-sheets": [sheet["id"]],
        "break-opens": [deal["id"]],
        "deposits": [CashMove.objects.filter(kind=CashMove.Kind.DEPOSIT).first().id],
        "drawer": [Drawer.objects.first().id],
        "drawers": [Drawer.objects.first().id],
        "floor-sales": [on_the_floor["id"]],
        "help": ["caller"],
        "import": ["products"],
        "new": ["evening"],
        "patterns": [Pattern.objects.first().id],
        "payouts": [Prize.objects.first().number, Prize.objects.last().number],
        "perms": [Perm.objects.first().id],
        "pots": ["loonie"],
        "price-lists": [PriceList.objects.first().id],
        "programs": ["regular"],
        "put-right": [tonight],
        "receipts": [Sale.objects.first().number],
        "refunds": [Refund.objects.first().number],
        "replays": [Game.objects.filter(session_id=played).first().id],
        "reports": [report.name for report in all_reports()],
        "return": [Drawer.objects.first().staff_id],
        "runner": [tonight],
        "sessions": [played],
        "stock": [Lot.objects.first().id],
        "ticket-types": [ticket_type],
        "raffle-types": [raffle],
        "raffle-tickets": [sold["number"]],
        "tonight": [played],
        "turbo": [TurboGame.objects.earliest("id").id],
        "vouchers": [voucher.id],
    }


def addresses(pattern, arguments):
    if not (found := ARGUMENT.search(pattern)):
        return [f"/{pattern}"]
    filled = [pattern.replace(found[0], f"{found[1]}/{each}") for each in arguments[found[1]]]
    return [address for each in filled for address in addresses(each, arguments)]


def faults_of(tab, address):
    answer = tab.goto(address, timeout=120_000)
    if not answer.ok:
        return [f"{address} answered {answer.status}"]
    return [
        f"{address} {each['id']} at {node['target']}: {node['failureSummary']}"
        for each in tab.evaluate(INSPECT)
        if each["impact"] in GRAVE
        for node in each["nodes"][:2]
    ]


def test_every_page_opens_cleanly_and_is_accessible(arguments, new_page):
    manager, faults = Staff.objects.get(username=MANAGER), []
    public, staff = new_page(reduced_motion="reduce"), new_page(manager, reduced_motion="reduce")
    for tab in (public, staff):
        tab.add_init_script(Axe().axe_script)
    for page in PAGES:
        assert admits(page.access, manager), f"Nobody here can open {page.address}"
        if page.address in ONLY_BEYOND_LOOPBACK:
            continue
        for address in addresses(page.address, arguments):
            if page.address in NOT_WHOLE_PAGES:
                assert staff.request.get(address).ok, address
            else:
                faults += faults_of(public if ANYONE in page.access else staff, address)
    assert not faults, "\n".join(faults)
