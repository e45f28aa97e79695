"""A new hall is made as its migrations say, whole or not at all."""

import sqlite3
from contextlib import closing

from django.db.migrations import RunPython, RunSQL
from django.db.migrations.loader import MigrationLoader

from hall.backups.tables import ours
from tests.support.cut_short import kill_the_server

# The hall's tables are made, and half of their migrations are recorded.
HALF_WAY = "INSERT INTO .django_migrations.*'hall', '0001_initial'"


def test_a_hall_that_is_killed_during_its_first_start_starts_the_next_time(installation):
    installation.template = None
    kill_the_server(installation, HALF_WAY)
    with closing(sqlite3.connect(installation.data_dir / "hall.sqlite3")) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == []

    server = installation.serve()
    server.wait_for("Set-up code")
    audit = installation.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_no_migration_runs_code_that_a_new_hall_would_miss():
    migrations = MigrationLoader(None).graph.nodes
    needed = [
        name
        for name in ours(migrations)
        for step in migrations[name].operations
        for each in getattr(step, "database_operations", [step])
        if isinstance(each, RunPython | RunSQL) and not each.elidable
    ]
    assert needed == [], "A new hall does not run it. If it only changes rows, mark it elidable."
