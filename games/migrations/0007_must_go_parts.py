from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_side_prizes"),
    ]

    operations = [
        migrations.AddField(
            model_name="part",
            name="spares_pots",
            field=models.JSONField(default=list),
        ),
    ]
