import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bingo_sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SessionPack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("pdf", models.BinaryField()),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pack",
                        to="bingo_sessions.bingosession",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
