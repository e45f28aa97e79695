from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("sales", "0004_devices_for_one_day"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="playeraccount",
            name="wrong_pin_at",
        ),
        migrations.RemoveField(
            model_name="playeraccount",
            name="wrong_pins",
        ),
    ]
