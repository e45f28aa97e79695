from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_ways_of_playing")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="bonuses",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="gold_balls",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="super_ball",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="part",
            name="won_cents",
            field=models.PositiveBigIntegerField(null=True),
        ),
    ]
