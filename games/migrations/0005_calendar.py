import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bingo_sessions", "0004_calendar"),
        ("games", "0004_prizes_by_balls"),
    ]

    operations = [
        migrations.CreateModel(
            name="SessionProgram",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.JSONField()),
                ("name", models.CharField(max_length=60)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="program",
            name="timing",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="programuse",
            name="session_type",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="program_uses",
                to="bingo_sessions.sessiontype",
            ),
        ),
        migrations.AddConstraint(
            model_name="programuse",
            constraint=models.UniqueConstraint(fields=("session_type", "program"), name="one_use"),
        ),
        migrations.AddField(
            model_name="sessionprogram",
            name="session",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="program",
                to="bingo_sessions.bingosession",
            ),
        ),
    ]
