from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_second_bingo_share"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="link",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
    ]
