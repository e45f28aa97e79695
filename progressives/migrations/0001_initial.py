import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bingo_sessions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("balance_cents", models.PositiveBigIntegerField()),
                ("seed_cents", models.PositiveBigIntegerField()),
                ("count", models.PositiveSmallIntegerField()),
                ("capped_on", models.DateField(null=True)),
                ("code", models.CharField(max_length=60, unique=True)),
                ("settings", models.JSONField()),
                ("retired", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="PotApproval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reference", models.CharField(max_length=60)),
                ("approved_on", models.DateField()),
                ("settings", models.JSONField()),
                ("terms", models.JSONField()),
                ("at", models.DateTimeField()),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="approvals",
                        to="progressives.pot",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="PotPlay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("frozen_settings", models.JSONField()),
                ("indicator", models.PositiveSmallIntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("estimate", "Estimate"),
                            ("locked", "Locked"),
                            ("played", "Played"),
                            ("won", "Won"),
                        ],
                        default="estimate",
                        max_length=10,
                    ),
                ),
                ("locked_entry", models.BigIntegerField(null=True)),
                ("sales_cents", models.PositiveBigIntegerField(default=0)),
                ("share_cents", models.PositiveBigIntegerField(default=0)),
                ("prize_cents", models.PositiveBigIntegerField(default=0)),
                ("count", models.PositiveSmallIntegerField(default=0)),
                ("must_go", models.BooleanField(default=False)),
                (
                    "pot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plays",
                        to="progressives.pot",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pot_plays",
                        to="bingo_sessions.bingosession",
                    ),
                ),
            ],
            options={
                "ordering": ["pot_id"],
            },
        ),
        migrations.CreateModel(
            name="PotMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("balance_cents", models.PositiveBigIntegerField()),
                ("seed_cents", models.PositiveBigIntegerField()),
                ("count", models.PositiveSmallIntegerField()),
                ("capped_on", models.DateField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opening", "Opening"),
                            ("adjusted", "Adjusted"),
                            ("completed", "Completed"),
                            ("unwon", "Unwon"),
                            ("won", "Won"),
                            ("late_sales", "Late Sales"),
                            ("undone", "Undone"),
                            ("unrefunded", "Unrefunded"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("business_date", models.DateField()),
                ("reason", models.CharField(blank=True, max_length=500)),
                ("added_cents", models.BigIntegerField(default=0)),
                ("guarantee_cents", models.BigIntegerField(default=0)),
                ("paid_cents", models.BigIntegerField(default=0)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="progressives.pot",
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undone_by",
                        to="progressives.potmove",
                    ),
                ),
                (
                    "play",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="progressives.potplay",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="CountAdvance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("count", models.PositiveSmallIntegerField()),
                ("capped_on", models.DateField()),
                ("at", models.DateTimeField()),
                (
                    "pot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="advances",
                        to="progressives.pot",
                    ),
                ),
            ],
            options={
                "ordering": ["day"],
                "constraints": [
                    models.UniqueConstraint(fields=("pot", "day"), name="one_advance_a_day")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="potplay",
            index=models.Index(
                fields=["pot", "locked_entry"], name="progressive_pot_id_02f0ce_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="potplay",
            constraint=models.UniqueConstraint(fields=("session", "pot"), name="one_play_a_pot"),
        ),
    ]
