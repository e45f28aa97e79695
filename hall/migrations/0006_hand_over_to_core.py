"""These models are now `core`'s. No table changes."""

from django.db import migrations

MOVED = ("AuditEntry", "AuditHead", "JobRun", "RememberedAnswer")


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial"), ("hall", "0005_wrong_tries_by_place")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MOVED]
        )
    ]
