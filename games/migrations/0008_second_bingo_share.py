from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_must_go_parts"),
    ]

    operations = [
        migrations.AddField(
            model_name="part",
            name="second_bingo_bp",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="part",
            name="second_bingo_least_cents",
            field=models.PositiveBigIntegerField(default=0),
        ),
    ]
