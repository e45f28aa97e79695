"""This module makes empty tables in one step, as a list of migrations would leave them.

Replaying the migrations takes ten times as long, because Django builds its models again after each
of their operations. A migration's own code is not run, so it must be `elidable`.
"""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def make_tables(loader: MigrationLoader, migrations: Collection[tuple[str, str]]) -> None:
    """Make the tables of these migrations' apps, and record the migrations as applied."""
    labels = {label for label, _name in migrations}
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in loader.project_state(sorted(migrations)).apps.get_models():
            if model._meta.app_label in labels and model._meta.can_migrate(connection):
                editor.create_model(model)
        for label, name in sorted(migrations):
            recorder.record_applied(label, name)
