import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bingo_sessions", "0001_initial"),
        ("sales", "0001_initial"),
        ("verification", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="TurboCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("price_cents", models.PositiveIntegerField()),
                ("packed", models.BinaryField(max_length=24)),
                ("likeness", models.BinaryField(max_length=24)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="turbo_cards",
                        to="sales.playeraccount",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TurboGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("selling", "On sale"),
                            ("playing", "In play"),
                            ("claimed", "Bingo"),
                            ("won", "Won"),
                            ("unclaimed", "Unclaimed, refunded"),
                            ("cancelled", "Cancelled, refunded"),
                        ],
                        default="selling",
                        max_length=10,
                    ),
                ),
                ("calls", models.JSONField(default=list)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("prize_cents", models.PositiveBigIntegerField(default=0)),
                ("pot_added_cents", models.PositiveBigIntegerField(default=0)),
                ("pot_paid_cents", models.PositiveBigIntegerField(default=0)),
                ("pot_left_cents", models.PositiveBigIntegerField(default=0)),
                (
                    "prizes",
                    models.ManyToManyField(related_name="turbo_games", to="verification.prize"),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="turbo_games",
                        to="bingo_sessions.bingosession",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TurboClaim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("claimed_on", models.PositiveSmallIntegerField()),
                ("completed_on", models.PositiveSmallIntegerField(null=True)),
                ("line", models.IntegerField(default=0)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sales.playeraccount",
                    ),
                ),
                (
                    "card",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="claim",
                        to="turbo.turbocard",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="claims",
                        to="turbo.turbogame",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="turbocard",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="cards",
                to="turbo.turbogame",
            ),
        ),
        migrations.CreateModel(
            name="TurboReturn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("reason", models.CharField(max_length=500)),
                (
                    "card",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="returned",
                        to="turbo.turbocard",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TurboSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("on", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(null=True)),
                ("waiting", models.CharField(blank=True, max_length=100)),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="turbo",
                        to="bingo_sessions.bingosession",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TurboShutters",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mask", models.IntegerField()),
                (
                    "card",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shutters",
                        to="turbo.turbocard",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="turbocard",
            constraint=models.UniqueConstraint(
                fields=("game", "likeness"), name="no_turbo_card_twice"
            ),
        ),
        migrations.AddConstraint(
            model_name="turbosession",
            constraint=models.UniqueConstraint(
                condition=models.Q(("on", True)), fields=("on",), name="one_turbo_on"
            ),
        ),
    ]
