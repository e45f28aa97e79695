from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bingo_sessions", "0002_goods_and_lower_prices")]

    operations = [
        migrations.AlterField(
            model_name="offer",
            name="pay_level_bp",
            field=models.PositiveIntegerField(default=10000),
        ),
        migrations.AlterField(
            model_name="product",
            name="pay_level_bp",
            field=models.PositiveIntegerField(default=10000),
        ),
    ]
