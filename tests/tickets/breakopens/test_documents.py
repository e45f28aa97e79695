"""Break-opens in the set-up file, the guide, the pack and the reports."""

import json

import pytest

from hall.backups.recovery_key import hall_key
from hall.backups.services.backups import restore
from hall.backups.writing import write_backup
from hall.details.selectors.hall import the_hall
from planning.services.setup_file import export_setup, import_setup
from reports.guide.chapters import the_guide
from reports.pack import pack_of
from sessions.models import BingoSession
from tests.hall.backups.test_restoring import empty_the_hall
from tests.support.deals import at_deal, deal, give_back, stock, take
from tests.support.hall import Person

pytestmark = pytest.mark.standalone


@pytest.fixture
def stocked(hall):
    hall.manager.post("pots/", name="Major", growth="deals", won_by="draw")
    stock(hall, steps=[{"pot": "major", "step_cents": 75_00}])
    return hall


def test_types_travel_in_the_set_up_file_and_are_printed_in_the_guide(stocked):
    setup = json.loads(export_setup())
    [held] = setup["ticket_types"]
    setup["ticket_types"].append(held | {"code": "maple", "name": "Maple", "price_cents": 2_00})
    import_setup(actor=None, content=json.dumps(setup).encode())

    [chapter] = [each for each in the_guide().chapters if each.title == "Break-open tickets"]
    maple = chapter.blocks[1].rows[1]
    assert [cell.text for cell in maple] == ["Maple", "$2.00", "2,000", "$1,400.00"]
    assert maple[0].note == "Each deal sold out adds $75 to Major."


def test_the_pack_keeps_the_figures_that_were_signed(stocked):
    hall = stocked
    hall.open()
    take(hall)
    turn = give_back(hall, "A100", 0, 1_400_00)
    hall.close()
    right = {"unsold": 0, "winners_cents": 1_300_00, "reason": "Added up wrongly."}
    hall.manager.post(f"deal-counts/{turn['id']}/correct/", **right)

    pack = pack_of(BingoSession.objects.get(), the_hall())
    tables = {table.name: table for table in pack.tables}
    assert tables["break-opens-by-deal"].total("win_cents") == 525_00
    assert tables["break-opens-by-seller"].total("drawer_gains_cents") == 600_00
    assert {stat.key: stat.value for stat in pack.stats}["net_cents"] == 525_00


def test_a_restore_keeps_a_deal_that_is_out_and_skips_slip_numbers(stocked, tmp_path):
    hall = stocked
    hall.open()
    take(hall)
    write_backup(tmp_path / "hall.zip")
    winner = {"session_id": hall.session["id"], "amount_cents": 1_000_00}
    [lost] = hall.runner.post(at_deal(hall, "winners/"), **winner)["slips"]
    empty_the_hall()
    restore(tmp_path / "hall.zip", hall_key().printed)

    hall.runner, hall.manager = Person(hall.runner.staff), Person(hall.manager.staff)
    assert deal(hall)["status"] == "out"
    [again] = hall.runner.post(at_deal(hall, "winners/"), **winner)["slips"]
    assert again > lost
