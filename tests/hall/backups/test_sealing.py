"""A backup gives nobody away, and restores with its recovery key or without it."""

import json
import shutil
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from core.audit.models import AuditEntry
from core.database import triggers
from core.errors import Refusal
from core.inspection import find_faults
from core.jobs.running import run_due_jobs
from core.timekeeping import CONFIRMED
from hall.backups import archive, folder, privacy, tables
from hall.backups.private_facts import withheld_facts
from hall.backups.recovery_key import LETTERS, RecoveryKey, hall_key
from hall.backups.selectors.backups import hall_mark
from hall.backups.selectors.sealing import key_needs_printing, withheld_entries
from hall.backups.services import sealing
from hall.backups.services.backups import restore
from hall.backups.writing import write_backup
from hall.details.models import Hall
from hall.staff.models import Staff, Token
from hall.staff.services.staff import recover_manager
from links.joining.models import Link
from links.joining.services.hosting import add_hall, define_link
from sales.accounts.models import Device, PlayerAccount
from sessions.models import BingoSession
from tests.hall.backups.test_restoring import (
    STAFF,
    empty_the_hall,
    everything,
    rewritten,
)
from tests.links.support import TERMS, join_a_link
from tests.releases.figures import report_figures
from tests.support.cash import count, move_cash
from tests.support.hall import MONDAY, Person, Refused, refused
from tests.support.players import new_player
from tests.support.prizes import FRO_CLEAR, set_prize, win_a_line
from tests.support.staff import PASSWORD, Station, found, hire
from verification.prizes.models.payments import WinnerDetails

pytestmark = pytest.mark.django_db

RELEASED = Path(__file__).parents[2] / "releases" / "1.0.0" / "ontario-backup.zip"
MARK = "Zebulon"


def unzipped(path):
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def members_with(path, *texts):
    members = unzipped(path)
    return [(name, text) for name in members for text in texts if text.encode() in members[name]]


@pytest.mark.parametrize("release", ["first", "latest"])
def test_every_column_that_could_hold_text_is_classed(release):
    loader = MigrationLoader(None)
    chosen = {m for m in loader.graph.nodes if release == "latest" or m[1].startswith("0001")}
    unclassed = [
        f"{name}.{column}"
        for name, table in tables.tables_at(loader, tables.ours(chosen)).items()
        for column in privacy.unclassed(name, tables.columns_of(table))
    ]
    assert unclassed == [], "List each as SEALED or PLAIN in hall/backups/privacy.py."


def test_what_nobody_has_classed_is_sealed():
    fields = {"id": models.BigAutoField(), "diet": models.TextField(), "age": models.IntegerField()}
    assert list(privacy.stand_ins("kitchen_guest", fields)) == ["diet"]
    facts = {"guest": "Ann", "steps": [{"action": "guest.fed", "name": "Ann", "cents": 5}]}
    assert withheld_facts("setup.imported", facts) == {
        "guest": "(sealed)",
        "steps": [{"action": "guest.fed", "name": "", "cents": 5}],
    }


def test_a_key_is_read_back_forgivingly_and_any_one_slip_is_caught():
    key = RecoveryKey("0123456789ABCDEFGHJKMNPQRSTV")
    sloppy = key.printed.lower().replace("-", "  ").replace("0", "o").replace("1", "l")
    assert RecoveryKey.typed(f" {sloppy}\n") == key
    whole = key.printed.replace("-", "")
    slips = [whole[:n] + c + whole[n + 1 :] for n in range(32) for c in LETTERS if c != whole[n]]
    for typed in [*slips, whole[:-1], whole + "0", "é" * 32, "-"]:
        with pytest.raises(Refusal, match="mistyped"):
            RecoveryKey.typed(typed)


def test_a_confirmed_date_survives_a_restore_without_the_key(hall, tmp_path):
    hall.wait(timedelta(days=40))
    confirmed = AuditEntry.objects.filter(action=CONFIRMED).latest("number")
    write_backup(tmp_path / "hall.zip")
    empty_the_hall()
    assert restore(tmp_path / "hall.zip").faults == []
    assert AuditEntry.objects.get(number=confirmed.number).facts == confirmed.facts


def a_night_full_of_names(hall):
    """Every box that takes a name or a remark is given the mark."""
    manager, said = hall.manager, f"{MARK} said so"
    signed = {"reason": said, "approval": hall.chairperson.approval}
    set_prize("mini-1", amount_cents=1_000_00)
    charity = manager.post("charities/", name="The Legion", licence_number="L1")["id"]
    duty = {"session_type": "evening", "business_date": str(MONDAY), "charity_id": charity}
    manager.post("charities/roster/", **duty, volunteers=[f"{MARK} Volunteer"])
    hall.open()
    manager.patch(f"staff/{hall.cashier.staff.id}/", name=f"{MARK} Cashier")
    manager.post("staff/", username="zc", name=f"{MARK} New", roles=["runner"], password=PASSWORD)
    manager.post("tokens/", name="Accounts", roles=["auditor"])
    link = define_link(name="Hosted", terms=TERMS, address="127.0.0.1", actor=None)
    add_hall(link_id=link.pk, name="North", key_hash=f"{MARK} hash")
    Link.objects.filter(id=join_a_link().pk).update(key=f"{MARK} key")
    player = new_player(hall, name=f"{MARK} Holder", born_on="1951-07-23")
    barred = {"born_on": "1951-07-23", "description": said, "ground": "hall"}
    manager.post("exclusions/", name=f"Quentin {MARK}ovich", **barred)
    ended = manager.post("exclusions/", name="Someone Else", ground="hall")["id"]
    manager.post(f"exclusions/{ended}/end/", reason=said)
    manager.post("incidents/", text=said)
    manager.put("message/", text=said)
    manager.post("pots/loonie/adjustments/", balance_cents=123_00, **signed)
    hall.cashier.post(f"receipts/{hall.sell()['number']}/void/", reason=said)
    hall.paymaster.post("cheques/spoil/", number=7, reason=said)
    hall.caller.post(hall.at("ball-sheets/"), witness=f"{MARK} Witness")
    win_a_line(hall, receipts=[hall.sell()])
    hall.paymaster.post("prizes/1/holds/fro/", **FRO_CLEAR | {"name": f"{MARK} Winner"})
    hall.paymaster.post("prizes/1/pay/")
    hall.start("Mini 2")
    hall.caller.post(hall.in_game("tray-counts/"), witness=f"{MARK} Witness", in_tray=3)
    manager.post(hall.in_game("abandon/"), **signed)
    count(hall.cashier, 10_00, remark=said, approval=manager.approval)
    manager.post(hall.at("close/"), **signed)
    run_due_jobs()
    return player


@pytest.fixture
def night(hall, tmp_path):
    hall.player = a_night_full_of_names(hall)
    write_backup(tmp_path / "hall.zip")
    return tmp_path / "hall.zip"


def test_a_backup_holds_no_name_hash_or_key_and_the_key_brings_all_back(hall, night):
    key, before = hall_key(), everything()
    assert sum(MARK in str(rows) for rows in before.values()) >= 15
    hashes = [
        *Staff.objects.exclude(password__startswith="!").values_list("password", flat=True),
        *Staff.objects.exclude(pin_hash="").values_list("pin_hash", flat=True),
        PlayerAccount.objects.get().pin_hash,
        Device.objects.get().token_hash,
        Token.objects.get().secret_hash,
        "PRIVATE KEY",
    ]
    # "JVBERi" is how a PDF, such as a session's pack, begins in base64.
    assert members_with(night, MARK, "1951-07-23", "JVBERi", key.secret, key.printed, *hashes) == []

    empty_the_hall()
    restored = restore(night, key.printed)
    assert (restored.faults, restored.missing, key_needs_printing()) == ([], [], False)
    after = everything()
    after["core.AuditEntry"].pop()
    del before["core.AuditHead"], after["core.AuditHead"]
    assert after == before


def test_without_the_key_the_money_is_whole_and_there_is_a_way_back_in(hall, night, tmp_path):
    figures, session = report_figures(), hall.session["id"]
    empty_the_hall()
    restored = restore(night)
    assert restored.faults == []
    assert MARK not in str(everything())
    told = " ".join(restored.missing)
    for words in ("bingohall recover manager", "excluded people (1)", "Player accounts (1)"):
        assert words in told
    changed = {name for name, figure in report_figures().items() if figures[name] != figure}
    assert [name for name in changed if not name.startswith("audit")] == []
    assert Token.objects.get().revoked_at

    assert Station().sign_in("zc").status_code >= 400
    recover_manager(username="manager", password=PASSWORD)
    assert Station().sign_in("manager").status_code == 200
    manager, second = (Person(Staff.objects.get(username=u)) for u in ("manager", "chairperson"))
    manager.put(f"staff/{second.staff.id}/pin/", pin=second.approval["pin"])
    manager.put(hall.player.at("pin/"), new_pin="7391", approval=second.approval)
    with pytest.raises(Refused, match="details in a restore"):
        manager.post(hall.player.at("pairing-code/"), pin="7391")
    assert manager.get(hall.player.at())["balance_cents"] == 50_00
    hall.manager = manager
    hall.open(day=MONDAY + timedelta(days=1))
    move_cash(hall, "float", 50_00, manager, approval=second.approval)
    manager.post(hall.player.at("cash-out/"), pin="7391")
    assert manager.get(hall.player.at())["balance_cents"] == 0
    assert manager.get(f"sessions/{session}/summary/")["drawers"][0]["counted_cents"] == 10_00
    for address in (f"/api/v1/sessions/{session}/pack.pdf", "/", "/staff/", "/payouts/1/"):
        assert manager.client.get(address, follow=True).status_code == 200

    # What was restored can be backed up and restored again, and still cannot be altered unseen.
    write_backup(tmp_path / "again.zip")
    empty_the_hall()
    assert restore(tmp_path / "again.zip").faults == []
    number = min(withheld_entries())
    entry = AuditEntry.objects.filter(number=number)
    facts = entry.get().facts
    connection.check_constraints()
    triggers.drop()
    entry.update(facts=facts | {"amount_cents": 1})
    assert f"Audit entry {number} ({entry.get().action}) has been altered." in find_faults()
    entry.update(facts=facts)
    connection.check_constraints()
    triggers.install()


def test_a_wrong_key_or_a_moved_secret_is_refused_with_nothing_written(tmp_path):
    def swap_secrets(members, _manifest):
        first, second = map(json.loads, members[STAFF].splitlines())
        first[-1], second[-1] = second[-1], first[-1]
        members[STAFF] = f"{json.dumps(first)}\n{json.dumps(second)}\n".encode()

    found(), hire("manager"), hire("runner")
    file, key = tmp_path / "hall.zip", hall_key()
    write_backup(file)
    empty_the_hall()
    for code, given, typed in [
        ("wrong_key", file, RecoveryKey.new().printed),
        ("key_mistyped", file, key.printed[:-1]),
        ("backup_damaged", rewritten(file, swap_secrets, reseal=True), key.printed),
    ]:
        with pytest.raises(Refusal) as refusal:
            restore(given, typed)
        assert (refusal.value.code, Hall.objects.exists(), hall_key()) == (code, False, key)


@pytest.mark.parametrize(("days", "kept"), [(729, True), (731, False), (3650, True)])
def test_old_details_are_erased_as_they_are_restored_unless_the_date_is_absurd(
    hall, night, days, kept
):
    empty_the_hall()
    hall.clock.shift(timedelta(days=days))
    restored = restore(night, hall_key().printed)
    assert WinnerDetails.objects.exists() == kept
    assert ("Erased the details of 1 winner." in restored.erased) != kept


def test_only_a_manager_in_person_is_shown_the_key(hall):
    secret = hall.manager.post("tokens/", name="Copier", roles=["manager"])["secret"]
    program = Station(headers={"Authorization": f"Bearer {secret}"})
    assert program.post("/api/v1/backups/recovery-key/").status_code == 403
    with refused("not_allowed"):
        hall.cashier.post("backups/recovery-key/")
    shown = hall.manager.post("backups/recovery-key/")["key"]
    assert shown == hall.manager.post("backups/recovery-key/")["key"] == hall_key().printed
    assert shown not in str(everything())


@pytest.mark.standalone
def test_the_first_releases_backups_are_sealed_once_the_key_is_on_paper(transactional_db, clock):
    with archive.checked(RELEASED) as backup:
        made_at = backup.manifest.made_at
    clock.move_to(made_at)
    restore(RELEASED)
    old, torn = (
        folder.own_folder() / folder.file_name(hall_mark(), made_at, reason)
        for reason in ("close", "manual")
    )
    shutil.copy(RELEASED, old)
    broken = rewritten(RELEASED, lambda members, _: members.pop(STAFF)).getvalue()
    torn.write_bytes(broken)
    before = everything()
    secrets = [each for each in Staff.objects.values_list("pin_hash", flat=True) if each]
    sealing.seal_old_backups()
    assert members_with(old, *secrets)

    manager = Person(Staff.objects.get(username="manager"))
    key = manager.post("backups/recovery-key/")["key"]
    with refused("bad_input"):
        manager.post("backups/recovery-key/printed/", last_group="")
    manager.post("backups/recovery-key/printed/", last_group=key[-4:].lower())
    with pytest.raises(Refusal, match=f"Sealed 1 older backup.*{torn.name}"):
        sealing.seal_old_backups()
    assert torn.read_bytes() == broken
    (upgrade,) = folder.own_folder().glob("*-upgrade.zip")
    assert members_with(old, *secrets) == members_with(upgrade, *secrets) == []

    empty_the_hall()
    assert restore(old, key).faults == []
    after = everything()
    for table in ("core.AuditEntry", "core.AuditHead"):
        del before[table], after[table]
    assert after == before
    assert BingoSession.objects.exists()
