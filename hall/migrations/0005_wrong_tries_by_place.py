from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0004_end_tokens_left_behind"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="wrongtries",
            name="one_run_of_tries",
        ),
        migrations.AddField(
            model_name="wrongtries",
            name="opened_by",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="wrongtries",
            name="place",
            field=models.CharField(default="", max_length=16),
        ),
        migrations.AddConstraint(
            model_name="wrongtries",
            constraint=models.UniqueConstraint(
                fields=("username_hash", "secret", "opened_by", "place"), name="one_run_at_a_place"
            ),
        ),
    ]
