"""A new hall's tables come straight from the models, and the test database's from migrations."""

import json

from django.db import connection

from core.database import triggers
from core.database.migrating import needs_migrating

DESCRIBE = f"""
import json, core.database.migrating, {__name__} as here
core.database.migrating.migrate()
print(json.dumps(here.layout()))
"""


def layout():
    """All but what may differ: the order of columns, and the names that Django makes up."""
    look, tables = connection.introspection, []
    with connection.cursor() as cursor:
        # The hall uses none of Django's permissions, whose own migrations differ from its models.
        for table in (name for name in look.table_names() if not name.startswith("auth_")):
            columns = look.get_table_description(cursor, table)
            rules = look.get_constraints(cursor, table).values()
            tables += [f"{table} {each.name} {each.type_code} {each.null_ok}" for each in columns]
            tables += [f"{table} {json.dumps(each, sort_keys=True)}" for each in rules]
    return {"tables": tables, "unguarded": triggers.missing(), "behind": needs_migrating()}


def test_they_are_the_same(db, installation, settings, request):
    if settings.SERVED:
        installation.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    made = installation.run("shell", "-v0", "--command", DESCRIBE)
    assert made.returncode == 0, made.stderr
    new, migrated = json.loads(made.stdout), layout()
    assert sorted(set(new["tables"]) ^ set(migrated["tables"])) == []
    assert (new["unguarded"], new["behind"]) == ([], False)
