"""Every release's names still stand, and its data still opens. `scripts/release` records one."""

import io
import json
from datetime import timedelta
from pathlib import Path

import pytest
from openpyxl import load_workbook

from core.inspection import find_faults
from hall.backups import archive
from hall.backups.services.backups import restore
from hall.staff.models import Staff
from planning.services.setup_file import export_setup, import_setup
from sessions.models import BingoSession
from tests.releases.figures import link_figures, report_figures
from tests.releases.names import public_names
from tests.support.hall import Person

HERE = Path(__file__).parent
# By the sample: a type of session, the days until one is free, a regular book and its price.
SELLS = {
    "ontario": ("evening", 2, "6-on-regular-book", 8_00),
    "alberta": ("evening", 2, "6-on-regular-book", 8_00),
    "club": ("club-night", 7, "single-book", 10_00),
}


def recorded(pattern):
    files = sorted(HERE.glob(f"*/{pattern}"))
    assert files, pattern
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}/{f.stem}")


def read(file):
    return json.loads(file.read_bytes())


def lost(then, now, at=""):
    """Where `now` lacks something of `then`, or differs from it. It may have more."""
    if isinstance(then, dict) and isinstance(now, dict):
        absent = object()
        return [f for key in then for f in lost(then[key], now.get(key, absent), f"{at}/{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [f for n, each in enumerate(then) for f in lost(each, now[n], f"{at}/{n}")]
    return [] if then == now else [at]


def test_a_loss_or_a_change_is_noticed_and_an_addition_is_not():
    then = {"a": [{"b": 1}], "c": None, "d": 2}
    assert lost(then, {"a": [{"b": 1, "new": 0}], "c": None, "d": 2, "new": 0}) == []
    assert lost(then, {"a": [{"b": 3}], "d": 2}) == ["/a/0/b", "/c"]
    assert lost(then, {**then, "a": []}) == ["/a"]


@recorded("names.json")
def test_every_released_name_still_stands(file):
    now = public_names()
    assert {kind: set(names) - set(now[kind]) for kind, names in read(file).items()} == {
        kind: set() for kind in read(file)
    }


@recorded("*-backup.zip")
def test_a_released_backup_opens_with_the_same_figures_and_sells_again(
    file, transactional_db, clock
):
    with archive.checked(file) as backup:
        clock.move_to(backup.manifest.made_at)
    sample = file.name.removesuffix("-backup.zip")
    key = file.with_name(f"{sample}-key.txt").read_text() if backup.manifest.key_number else ""
    restored = restore(file, key)
    assert (restored.faults, restored.missing) == ([], [])
    assert Staff.objects.get(username="manager").name == "Manager"  # A name is sealed.
    figures = read(file.with_name(f"{sample}-figures.json"))
    assert lost(figures, report_figures() | link_figures()) == []

    manager, cashier = (Person(Staff.objects.get(username=u)) for u in ("manager", "cashier"))
    closed = BingoSession.objects.filter(status="closed").latest("starts_at")
    signer = closed.closed_by
    manager.patch(f"staff/{signer.id}/", name="Renamed")
    workbook = manager.client.get(f"/api/v1/sessions/{closed.id}/pack.xlsx").content
    about = str(list(load_workbook(io.BytesIO(workbook))["About"].values))
    assert f"by {signer.name}, with" in about

    session_type, days, product, cents = SELLS[sample]
    day = BingoSession.objects.latest("business_date").business_date + timedelta(days=days)
    session = manager.post("sessions/", session_type=session_type, business_date=str(day))
    book = {"items": {product: 1}, "total_cents": cents}
    assert cashier.post(f"sessions/{session['id']}/sales/", **book)["number"] > 1
    assert find_faults() == []


@recorded("*-set-up.json")
def test_a_released_set_up_imports_whole(file, db, clock):
    import_setup(actor=None, content=file.read_bytes())
    assert lost(read(file), json.loads(export_setup())) == []
