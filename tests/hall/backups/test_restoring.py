import hashlib
import io
import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, models

from core.audit.models import AuditEntry
from core.database import triggers
from core.errors import Refusal
from hall.backups import archive, tables, writing
from hall.backups.recovery_key import hall_key
from hall.backups.services.backups import require_no_broken_restore, restore
from hall.backups.writing import write_backup
from hall.details.models import Hall
from hall.details.services.setup import setup_code
from tests.core.test_commands import bank, in_threads
from tests.support.staff import Station, code_of, found, hire

pytestmark = pytest.mark.django_db


def everything():
    ours = [m for m in apps.get_models(True) if m._meta.app_label in tables.hall_labels()]
    return {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in ours}


def empty_the_hall():
    connection.check_constraints()
    call_command("flush", interactive=False, verbosity=0, inhibit_post_migrate=True)


@pytest.fixture
def backup(tmp_path):
    found()
    hire("manager")
    bank()
    write_backup(tmp_path / "hall.zip")
    empty_the_hall()
    return tmp_path / "hall.zip"


def test_a_hall_whose_restore_was_cut_short_is_not_served(backup, monkeypatch):
    def power_cut(*_arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("hall.backups.numbering.facts_of_gaps", power_cut)
        restore(backup)
    with pytest.raises(Refusal, match="cut short"):
        require_no_broken_restore()

    empty_the_hall()
    restore(backup)
    require_no_broken_restore()


def test_the_sample_hall_comes_back_exactly(hall, tmp_path):
    hall.wait(0.123456)
    hall.manager.post("tokens/", name="Ünïcode “✓”", roles=["auditor"])
    hall.open()
    before = everything()
    manifest = write_backup(tmp_path / "hall.zip")
    assert manifest.rows == sum(map(len, before.values()))
    empty_the_hall()
    assert restore(tmp_path / "hall.zip", hall_key().printed).faults == []
    after = everything()
    assert after["core.AuditEntry"].pop()["action"] == "backup.restored"
    del before["core.AuditHead"], after["core.AuditHead"]
    assert after == before
    assert hire("newcomer", "runner").id > max(each["id"] for each in before["hall.Staff"])


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (models.BinaryField(), bytes(range(256))),
        (models.DateField(), date(2027, 3, 1)),
        (models.DateTimeField(), datetime(2027, 3, 1, 1, 2, 3, 456789, UTC)),
        (models.TimeField(), time(1, 2, 3, 456789)),
        (models.DurationField(), timedelta(400, 1, 1)),
        (models.DecimalField(max_digits=9, decimal_places=2), Decimal("0.10")),
        (models.UUIDField(), UUID(int=7)),
    ],
    ids=lambda each: type(each).__name__,
)
def test_every_kind_of_value_survives(field, value):
    read = tables.decoder(field)(json.loads(json.dumps(value, default=tables.encode)))
    expected = field.get_db_prep_value(value, connection)
    # psycopg2 wraps bytes in an adapter.
    assert getattr(read, "adapted", read) == getattr(expected, "adapted", expected)


def rewritten(path, change, *, reseal=False):
    with ZipFile(path) as original:
        members = {name: original.read(name) for name in original.namelist()}
    manifest = json.loads(members[archive.MANIFEST])
    change(members, manifest)
    if reseal:
        for name, contents in manifest["tables"].items():
            data = members.get(archive.member(name), b"")
            contents.update(sha256=hashlib.sha256(data).hexdigest(), rows=data.count(b"\n"))
        members[archive.MANIFEST] = json.dumps(manifest).encode()
        members[archive.MANIFEST_SUM] = hashlib.sha256(members[archive.MANIFEST]).hexdigest()
    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name, data in members.items():
            copy.writestr(name, data)
    return file


def replacing(name, old, new):
    def change(members, _manifest):
        assert old in members[name]
        members[name] = members[name].replace(old, new)

    return change


LEDGER, STAFF = archive.member("ledger_transfer"), archive.member("hall_staff")


def test_a_damaged_or_newer_backup_is_refused_with_nothing_touched(backup):
    whole = backup.read_bytes()
    with ZipFile(backup) as zipped:
        inside = zipped.getinfo(STAFF).header_offset + 100
    flipped = whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :]
    refused = {
        "backup_damaged": [
            *map(io.BytesIO, (b"", b"name,price\n", whole[:-30], whole[:inside], flipped)),
            rewritten(backup, replacing(LEDGER, b",100]", b",900]")),
            rewritten(backup, replacing(archive.MANIFEST, b"made_at", b"made_on")),
            rewritten(backup, lambda members, _: members.pop(LEDGER)),
            rewritten(backup, replacing(LEDGER, b",100]", b",-1]"), reseal=True),
            rewritten(backup, replacing(LEDGER, b",100]", b"]"), reseal=True),
        ],
        "backup_too_new": [
            rewritten(backup, lambda _, m: m.update(format=3), reseal=True),
            rewritten(backup, lambda _, m: m["migrations"].append(["hall", "9999"]), reseal=True),
        ],
        "backup_does_not_fit": [
            rewritten(backup, lambda _, m: m["tables"]["hall_hall"]["columns"].pop(), reseal=True)
        ],
    }
    Station().sign_in("too-early")
    before = everything()
    for code, files in refused.items():
        for file in files:
            with pytest.raises(Refusal) as refusal:
                restore(file)
            assert refusal.value.code == code
    assert (everything(), triggers.missing()) == (before, [])
    assert restore(backup).faults == []


def test_books_altered_inside_a_backup_are_reported(backup):
    forged = rewritten(backup, replacing(LEDGER, b",100]", b",900]"), reseal=True)
    assert restore(forged).faults == ["The ledger transfers of audit entry 3 have been altered."]


def test_a_full_disk_leaves_the_earlier_backup_as_it_was(backup):
    resource = pytest.importorskip("resource")
    before, usual = backup.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, usual[1]))
    try:
        with pytest.raises(Refusal, match="its disk has room"):
            write_backup(backup)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert backup.read_bytes() == before
    assert list(backup.parent.glob("*.partial")) == []


def test_a_restore_never_overwrites_a_hall(backup):
    found()
    with pytest.raises(Refusal, match="never overwrites"):
        restore(backup)
    assert AuditEntry.objects.count() == 1


def test_the_set_up_page_restores_only_with_its_code(backup):
    def send(code):
        with backup.open("rb") as file:
            return Station().post(
                f"/api/v1/backups/restore/?code={code}", {"file": file, "key": hall_key().printed}
            )

    code = setup_code()
    assert code_of(send("AAAA-AAAA")) == (403, "wrong_code")
    assert not Hall.objects.exists()
    assert send(code).json()["faults"] == []
    assert Station().sign_in("manager").status_code == 200
    assert code_of(send(code)) == (409, "already_set_up")
    cache.clear()


@pytest.mark.django_db(transaction=True)
def test_writes_go_on_during_a_backup_and_stay_out_of_it(tmp_path, monkeypatch):
    found()
    bank()
    write_table = writing._write_table

    def with_a_write_before_each(*arguments):
        in_threads(lambda _: bank(), 1)
        return write_table(*arguments)

    monkeypatch.setattr(writing, "_write_table", with_a_write_before_each)
    manifest = write_backup(tmp_path / "hall.zip")
    assert AuditEntry.objects.count() == 2 + len(manifest.tables)
    assert [manifest.tables[name].rows for name in ("hall_auditentry", "ledger_transfer")] == [2, 1]
