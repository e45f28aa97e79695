"""A hall as an earlier release left it, and what it holds. These run in the hall's own process."""

import hashlib
from pathlib import Path

import time_machine
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from core.database.migrating import migrate
from core.inspection import find_faults
from hall.backups import archive, loading, tables
from hall.backups.recovery_key import hall_key
from tests.releases.figures import report_figures


def build(file):
    """Make the tables by that release's migrations, fill them from its backup, and stop there."""
    executor = MigrationExecutor(connection)
    leaves = set(executor.loader.graph.leaf_nodes())
    with archive.checked(Path(file)) as backup:
        released = set(backup.manifest.migrations)
        executor.migrate(sorted(released | (leaves - tables.ours(leaves))))
        with transaction.atomic():
            loading._replace_rows(backup, tables.tables_at(executor.loader, released), None)
    return history()


def history():
    """The rows that no upgrade may change: how many there are of each kind, and their digest."""
    queries = {
        "audit": "SELECT number, hash FROM hall_auditentry",
        "transfers": "SELECT * FROM ledger_transfer",
        "faces": "SELECT id, account_id, game_id, number, packed FROM sales_dealtface",
    }
    found = {}
    with connection.cursor() as cursor:
        for name, query in queries.items():
            cursor.execute(f"{query} ORDER BY 1")
            rows = [
                [bytes(each) if isinstance(each, memoryview) else each for each in row]
                for row in cursor.fetchall()
            ]
            found[name] = [len(rows), hashlib.sha256(repr(rows).encode()).hexdigest()]
    return found


def layout():
    """Every table's columns, indexes and constraints, whatever their order and names."""
    migrate()
    found, look = [], connection.introspection
    with connection.cursor() as cursor:
        for table in look.table_names():
            for c in look.get_table_description(cursor, table):
                found.append((table, c.name, c.type_code, c.display_size, c.null_ok, c.default))
            for each in look.get_constraints(cursor, table).values():
                found.append((table, sorted({**each, "columns": sorted(each["columns"])}.items())))
    return sorted(map(repr, found))


def upgrade(file):
    """Start the hall at the time of that backup, and say what it then holds."""
    with archive.checked(Path(file)) as backup:
        made_at = backup.manifest.made_at
    with time_machine.travel(made_at):
        migrate()
        return {
            "history": history(),
            "faults": find_faults(),
            "figures": report_figures(),
            "key_number": hall_key().number,
            "layout": layout(),
        }
