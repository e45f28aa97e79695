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
            name="BrailleCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(unique=True)),
                ("squares", models.JSONField()),
                ("retired", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Pattern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("drawing", models.JSONField()),
                ("group", models.CharField(blank=True, max_length=60)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Perm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("dual", models.BooleanField()),
                ("face_count", models.PositiveIntegerField()),
                ("first_number", models.PositiveIntegerField()),
                ("last_number", models.PositiveIntegerField()),
                ("checksum", models.CharField(max_length=64)),
                ("generated", models.BooleanField()),
                ("added_at", models.DateTimeField()),
                ("audit_number", models.PositiveBigIntegerField()),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Program",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=60)),
                ("games", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("code", models.CharField(max_length=60)),
                ("name", models.CharField(max_length=60)),
                ("colour", models.CharField(blank=True, max_length=10)),
                ("wild_ball", models.PositiveSmallIntegerField(null=True)),
                ("precall_balls", models.PositiveSmallIntegerField()),
                ("precall_before", models.CharField(blank=True, max_length=60)),
                ("mock", models.BooleanField()),
                ("played_on", models.CharField(max_length=10)),
                ("dual", models.BooleanField()),
                ("products", models.JSONField()),
                ("lucky_pots", models.JSONField()),
                ("tickets", models.JSONField()),
                ("opens", models.JSONField(default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("precall", "Precall"),
                            ("suspended", "Suspended"),
                            ("playing", "Playing"),
                            ("reopened", "Reopened"),
                            ("finished", "Finished"),
                            ("skipped", "Skipped"),
                            ("abandoned", "Abandoned"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("drawn", models.JSONField(default=list)),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                ("last_ball_at", models.DateTimeField(null=True)),
                ("showing", models.PositiveSmallIntegerField(null=True)),
                ("auto_call_seconds", models.PositiveSmallIntegerField(null=True)),
                ("asks", models.PositiveSmallIntegerField(default=0)),
                ("asked_on_call", models.PositiveSmallIntegerField(default=0)),
                ("ask_due", models.BooleanField(default=False)),
                ("ball_due", models.BooleanField(default=False)),
                ("sealed", models.BooleanField(default=False)),
                ("wait_until", models.DateTimeField(null=True)),
                ("won_in_precall", models.BooleanField(default=False)),
                ("tray_balls", models.PositiveSmallIntegerField(null=True)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="bingo_sessions.bingosession",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="CallEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("call", "Call"),
                            ("replace", "Replace"),
                            ("insert", "Insert"),
                            ("remove", "Remove"),
                        ],
                        max_length=10,
                    ),
                ),
                ("ball", models.PositiveSmallIntegerField()),
                ("other", models.PositiveSmallIntegerField(null=True)),
                ("by_software", models.BooleanField(default=False)),
                ("late", models.BooleanField(default=False)),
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
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("pattern", models.CharField(max_length=60)),
                ("ways", models.JSONField()),
                ("frozen_prize", models.JSONField()),
                ("pot", models.CharField(blank=True, max_length=60)),
                ("must_go", models.BooleanField()),
                ("sales_cents", models.PositiveBigIntegerField(default=0)),
                ("prize_cents", models.PositiveBigIntegerField(null=True)),
                (
                    "carry_on",
                    models.CharField(
                        blank=True,
                        choices=[("", "None"), ("consolation", "Consolation"), ("pot", "Pot")],
                        max_length=12,
                    ),
                ),
                ("won_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="parts",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="GamePaper",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("product", models.CharField(max_length=60)),
                ("product_name", models.CharField(max_length=60)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="papers",
                        to="games.game",
                    ),
                ),
                (
                    "perm",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="game_papers",
                        to="games.perm",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Face",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("packed", models.BinaryField(max_length=48)),
                (
                    "perm",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="faces",
                        to="games.perm",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Printing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.CharField(max_length=20)),
                ("colours", models.JSONField()),
                ("faces_per_page", models.PositiveSmallIntegerField()),
                ("books", models.PositiveIntegerField()),
                ("large_print", models.BooleanField()),
                ("first_number", models.PositiveIntegerField()),
                ("last_number", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "perm",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="printings",
                        to="games.perm",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ProgramUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "program",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="games.program",
                    ),
                ),
                (
                    "session_type",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="program_use",
                        to="bingo_sessions.sessiontype",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("session", "code"), name="one_game_a_code"),
        ),
        migrations.AddConstraint(
            model_name="face",
            constraint=models.UniqueConstraint(fields=("perm", "number"), name="one_face_a_number"),
        ),
    ]
