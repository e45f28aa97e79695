"""The audit trail, stored answers and job runs belong to `core`. Their tables keep their names."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

MODELS = [
    migrations.CreateModel(
        name="AuditHead",
        fields=[
            ("id", models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False)),
            ("number", models.BigIntegerField(default=0)),
            ("hash", models.CharField(default="", max_length=64)),
        ],
        options={
            "db_table": "hall_audithead",
        },
    ),
    migrations.CreateModel(
        name="AuditEntry",
        fields=[
            ("number", models.BigIntegerField(primary_key=True, serialize=False)),
            ("at", models.DateTimeField(db_index=True)),
            ("action", models.CharField(db_index=True, max_length=60)),
            ("session_id", models.BigIntegerField(db_index=True, null=True)),
            ("facts", models.JSONField(default=dict)),
            ("transfers_digest", models.CharField(blank=True, max_length=64)),
            ("hash", models.CharField(max_length=64)),
            (
                "actor",
                models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
        ],
        options={
            "db_table": "hall_auditentry",
        },
    ),
    migrations.CreateModel(
        name="JobRun",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("job", models.CharField(max_length=100)),
            ("night", models.DateField(null=True)),
            ("arguments", models.JSONField(default=dict)),
            ("queued_at", models.DateTimeField()),
            ("due_at", models.DateTimeField()),
            ("attempts", models.PositiveIntegerField(default=0)),
            ("running", models.BooleanField(default=False)),
            ("tried_at", models.DateTimeField(null=True)),
            ("finished_at", models.DateTimeField(db_index=True, null=True)),
            ("outcome", models.CharField(blank=True, max_length=500)),
        ],
        options={
            "db_table": "hall_jobrun",
            "constraints": [
                models.UniqueConstraint(fields=("job", "night"), name="one_run_a_night")
            ],
        },
    ),
    migrations.CreateModel(
        name="RememberedAnswer",
        fields=[
            ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
            ("fingerprint", models.CharField(max_length=64)),
            ("answer", models.TextField()),
            ("at", models.DateTimeField(db_index=True)),
            ("sender", models.CharField(default="", max_length=40)),
            ("withdrawn", models.BooleanField(default=False)),
        ],
        options={
            "db_table": "hall_rememberedanswer",
            "indexes": [
                models.Index(
                    condition=models.Q(("withdrawn", True)),
                    fields=["sender"],
                    name="withdrawn_keys",
                )
            ],
        },
    ),
]


class Migration(migrations.Migration):
    dependencies = [("hall", "0005_wrong_tries_by_place")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=MODELS)]
