"""A new hall is made by its migrations, whole or not at all."""

import sqlite3
from contextlib import closing

from tests.support.cut_short import kill_the_server

# Django has made the first of the hall's tables, and is about to record that it did.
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
