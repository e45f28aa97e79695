from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("verification", "0002_judging_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="prize",
            name="cancelled_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="prizeline",
            name="at",
            field=models.DateTimeField(null=True),
        ),
    ]
