"""This module readies a hall's data for the program that has just been installed."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core.database.migrating import migrate, needs_migrating
from core.database.only_server import only_server
from core.errors import Refusal
from hall.backups import tables
from hall.backups.upgrading import back_up_before_migrating


def back_up_and_upgrade() -> None:
    """Do both, or refuse and leave the data as the earlier program can still use it."""
    with only_server():
        loader = MigrationLoader(connection)
        if tables.ours(loader.applied_migrations) - loader.graph.nodes.keys():
            message = "This hall's records are from a newer Bingo Hall. Use that one's installer."
            raise Refusal("newer_hall", message)
        if not needs_migrating():  # A migration takes a backup of its own.
            back_up_before_migrating()
        migrate()
