"""Whole installations, through the commands that an operator types."""

import sqlite3
from contextlib import closing

import psycopg2
import pytest
from playwright.sync_api import expect

from core.jobs.running import run_due_jobs
from hall.backups.recovery_key import hall_key
from hall.backups.writing import write_backup
from hall.details.services.setup import setup_code
from tests.hall.backups.test_restoring import empty_the_hall
from tests.support.staff import PASSWORD, found, hire

# A stand-in for two releases: one more app, whose second migration renames and rewrites.
FIRST_RELEASE = {
    "release.py": """
from bingohall.settings import *
HALL_APPS, INSTALLED_APPS = ["kitchen", *HALL_APPS], ["kitchen", *INSTALLED_APPS]
""",
    "kitchen/__init__.py": "",
    "kitchen/migrations/__init__.py": "",
    "kitchen/models.py": """
from django.db import models
class Snack(models.Model):
    dollars = models.IntegerField()
""",
    "kitchen/migrations/0001_initial.py": """
from django.db import migrations, models
class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            "Snack",
            [("id", models.BigAutoField(primary_key=True)), ("dollars", models.IntegerField())],
        )
    ]
""",
}
SECOND_RELEASE = {
    "kitchen/models.py": FIRST_RELEASE["kitchen/models.py"].replace("dollars", "cents"),
    "kitchen/migrations/0002_cents.py": """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("kitchen", "0001_initial")]
    operations = [
        migrations.RenameField("Snack", "dollars", "cents"),
        migrations.RunSQL("UPDATE kitchen_snack SET cents = cents * 100"),
    ]
""",
}
A_NIGHTS_WORK = """
from core.database.migrating import migrate; migrate()
from kitchen.models import Snack; Snack.objects.create(id=41, dollars=3)
from tests.support.staff import found, hire; found(); hire("manager", password=None)
from tests.core.test_commands import bank; bank()
from hall.backups.services import backups; backups.SMALL_HALL = 0
print(backups.back_up_as_planned("close"))
"""


def install(installation, files):
    for name, text in files.items():
        (installation.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (installation.folder / name).write_text(text)
    installation.env["DJANGO_SETTINGS_MODULE"] = "release"


def succeeded(process):
    assert process.returncode == 0, process.stderr
    return process.stdout


@pytest.mark.slow
def test_an_sqlite_hall_is_upgraded_and_its_old_backup_grows_onto_postgresql(
    installation, postgres
):
    run, kept = installation.run, installation.data_dir / "backups"
    install(installation, FIRST_RELEASE)
    assert "Saved and checked" in succeeded(run("shell", "-v0", "-c", A_NIGHTS_WORK))
    assert len(list(kept.glob("*-close.zip"))) == 1

    install(installation, SECOND_RELEASE)
    assert "Test Hall" in succeeded(run("backup", "upgraded.zip"))
    (before_upgrade,) = kept.glob("*-upgrade.zip")
    with closing(sqlite3.connect(installation.data_dir / "hall.sqlite3")) as embedded:
        assert embedded.execute("SELECT cents FROM kitchen_snack").fetchall() == [(300,)]

    url = postgres.new_database()
    assert "books balance" in succeeded(run("restore", before_upgrade, DATABASE_URL=url))
    with closing(psycopg2.connect(url)) as served, served.cursor() as cursor:
        cursor.execute("INSERT INTO kitchen_snack (cents) VALUES (50)")
        cursor.execute("SELECT id, cents FROM kitchen_snack ORDER BY id")
        assert cursor.fetchall() == [(41, 300), (42, 50)]
        with pytest.raises(psycopg2.Error, match="History is never edited"):
            cursor.execute("DELETE FROM ledger_transfer")

    new = installation.folder / "new"
    succeeded(run("restore", before_upgrade, BINGOHALL_DATA_DIR=str(new)))
    with closing(sqlite3.connect(new / "hall.sqlite3")) as embedded:
        assert embedded.execute("SELECT cents FROM kitchen_snack").fetchall() == [(300,)]


def test_a_manager_restores_from_the_set_up_page_and_backs_up_again(new_page, tmp_path):
    found()
    hire("manager")
    write_backup(tmp_path / "hall.zip")
    empty_the_hall()
    page = new_page(None, "/backups/")
    page.get_by_role("button", name="Restore a backup instead").click()
    page.get_by_label("Code from the installer").fill(setup_code())
    page.get_by_label("Backup file").set_input_files(tmp_path / "hall.zip")
    page.get_by_label("Recovery key").fill(hall_key().printed.lower())
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.get_by_text("The hall is restored.")).to_be_visible()
    page.goto("/backups/")
    page.get_by_label("Username").fill("manager")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Back up now").click()
    expect(page.get_by_text("A backup is being made.")).to_be_visible()
    run_due_jobs()
    with page.expect_download() as download:
        page.get_by_role("row", name="By a manager").get_by_role("link").click()
    assert download.value.suggested_filename.endswith("-manual.zip")
