from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="callentry",
            name="after_close",
            field=models.BooleanField(default=False),
        ),
    ]
