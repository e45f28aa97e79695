import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def keep_card_faults(apps: Apps, _editor: object) -> None:
    """A card that was refused for itself must not win when a correction completes its face."""
    refused = apps.get_model("verification", "Claim").objects.filter(status="invalid")
    refused.filter(missing=0).update(card_fault=models.F("reason"))
    refused.filter(readable=False).update(
        card_fault="The card cannot be read, or it has been altered."
    )


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_judging_again"),
        ("progressives", "0001_initial"),
        ("verification", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Rejudgement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("outcome", models.TextField()),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="claim",
            name="bad_card",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="claim",
            name="card_fault",
            field=models.CharField(blank=True, max_length=500),
        ),
        migrations.AddField(
            model_name="closing",
            name="as_announced",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="closing",
            name="doubt",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="closing",
            name="log_length",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="purse",
            name="at_halls_cost",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="purse",
            name="in_place_of_cents",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="hold",
            name="kind",
            field=models.CharField(
                choices=[
                    ("fro", "Fro"),
                    ("signature", "Signature"),
                    ("manager", "Manager"),
                    ("review", "Review"),
                    ("ruling", "Ruling"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="closing",
            index=models.Index(
                condition=models.Q(("doubt__gt", "")), fields=["part"], name="closes_in_doubt"
            ),
        ),
        migrations.AddField(
            model_name="rejudgement",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="rejudgement",
            name="closing",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rejudgements",
                to="verification.closing",
            ),
        ),
        migrations.RunPython(keep_card_faults, migrations.RunPython.noop, elidable=True),
    ]
