"""A released hall's own database opens in this release, even if its upgrade is cut short."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest

from hall.backups import archive
from tests.releases.test_releases import lost
from tests.support.cut_short import kill_the_server

RELEASE = Path(__file__).parent / "1.0.0"
# The dealt faces' table has been rebuilt, and Django is about to record that it was.
IN_THE_MIDDLE = "INSERT INTO .django_migrations.*0003_lighter_dealt_faces"
# Every migration has run, and the triggers that guard history are not yet back.
AT_THE_END = "TRIGGER .keep_"


def ask(installation, function, *files, **env):
    code = "import json; from tests.releases import in_place; "
    code += f"print(json.dumps(in_place.{function}(*{list(map(str, files))})))"
    ran = installation.run("shell", "-v0", "--command", code, **env)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def migrations_and_guards(installation):
    if url := installation.env.get("DATABASE_URL"):
        database, triggers = psycopg2.connect(url), "SELECT tgname FROM pg_trigger"
    else:
        database = sqlite3.connect(installation.data_dir / "hall.sqlite3")
        triggers = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    with closing(database):
        cursor = database.cursor()
        cursor.execute(f"SELECT app || name FROM django_migrations UNION {triggers}")
        return sorted(cursor.fetchall())


@pytest.mark.parametrize(
    ("sample", "served"), [("ontario", False), ("alberta", True)], ids=["SQLite", "PostgreSQL"]
)
def test_it_opens_with_the_same_amounts_after_two_kills_during_the_upgrade(
    installation, request, sample, served
):
    installation.template = None
    if served:
        installation.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    file = RELEASE / f"{sample}-backup.zip"
    history = ask(installation, "build", file)
    assert all(count > 100 for count, _digest in history.values())
    released = migrations_and_guards(installation)

    for moment in (IN_THE_MIDDLE, AT_THE_END):
        kill_the_server(installation, moment)
        assert migrations_and_guards(installation) == released
    kept_before_a_kill = min((installation.data_dir / "backups").glob("*-upgrade.zip"))

    now = ask(installation, "upgrade", file)
    assert migrations_and_guards(installation) != released
    assert (now["history"], now["faults"]) == (history, [])
    figures = json.loads((RELEASE / f"{sample}-figures.json").read_bytes())
    assert lost(figures, now["figures"]) == []
    with archive.checked(kept_before_a_kill) as backup:
        assert backup.manifest.tables["hall_auditentry"].rows == history["audit"][0]
        assert backup.manifest.key_number == now["key_number"]

    # A new hall's tables are made in one step, and must be what the migrations made here.
    new = {"BINGOHALL_DATA_DIR": str(installation.folder / "new")}
    if served:
        new["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    assert [each for each in now["layout"] if "backup_recovery_key" not in each] == ask(
        installation, "layout", **new
    )
