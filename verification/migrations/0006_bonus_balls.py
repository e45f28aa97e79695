from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("verification", "0005_ways_of_playing")]

    operations = [
        migrations.AlterField(
            model_name="claim",
            name="pay_level_bp",
            field=models.PositiveIntegerField(default=10000),
        ),
        migrations.AddField(
            model_name="claim",
            name="bonus_times",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="claim",
            name="bonus_cents",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="dispute",
            name="pay_level_bp",
            field=models.PositiveIntegerField(default=10000),
        ),
    ]
