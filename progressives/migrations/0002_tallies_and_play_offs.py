from typing import Any

from django.db import migrations, models

KINDS = "opening adjusted completed unwon won late_sales undone unrefunded deal_step deal_won"


def figures(model: str) -> list[migrations.AddField]:
    fields: dict[str, models.Field[Any, Any]] = {
        "capped_sessions": models.PositiveIntegerField(default=0),
        "unwon_sessions": models.PositiveSmallIntegerField(default=0),
        "unwon_on": models.DateField(null=True),
        "played_off_on": models.DateField(null=True),
    }
    return [migrations.AddField(model, name, field) for name, field in fields.items()]


class Migration(migrations.Migration):
    dependencies = [("progressives", "0001_initial")]

    operations = [
        *figures("pot"),
        *figures("potmove"),
        migrations.AddField("potplay", "play_off_on", models.DateField(null=True)),
        migrations.AlterField(
            "potmove",
            "kind",
            models.CharField(
                choices=[(kind, kind.replace("_", " ").title()) for kind in KINDS.split()],
                max_length=10,
            ),
        ),
    ]
