from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("refunds", "0002_goods_and_lower_prices"),
    ]

    operations = [
        migrations.AddField(
            model_name="refundline",
            name="trade_in_fee",
            field=models.BooleanField(default=False),
        ),
    ]
