import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("bingo_sessions", "0001_initial"),
        ("sales", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SharingTerms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField(unique=True)),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("percentage", "One percentage"),
                            ("ontario_pooling", "Ontario pooling"),
                        ],
                        max_length=20,
                    ),
                ),
                ("marketing_bp", models.PositiveSmallIntegerField()),
                ("operator_bp", models.PositiveSmallIntegerField()),
                ("non_gaming_bp", models.PositiveSmallIntegerField()),
                ("hst_bp", models.PositiveSmallIntegerField()),
                ("sales_fee_bp", models.PositiveSmallIntegerField()),
                ("session_fee_cents", models.PositiveIntegerField()),
            ],
            options={"ordering": ["month"]},
        ),
        migrations.CreateModel(
            name="SignedMonth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField(unique=True)),
                ("statement", models.JSONField()),
                ("steps", models.JSONField()),
                ("remark", models.CharField(blank=True, max_length=500)),
                ("at", models.DateTimeField()),
                ("entry_number", models.BigIntegerField()),
                (
                    "manager",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "chairperson",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"ordering": ["month"]},
        ),
        migrations.CreateModel(
            name="Voucher",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("expense", "Expense"),
                            ("income", "Other income"),
                            ("payment", "Payment"),
                            ("collection", "Collection"),
                        ],
                        max_length=10,
                    ),
                ),
                ("account", models.CharField(max_length=80)),
                ("amount_cents", models.PositiveBigIntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[("drawer", "Drawer"), ("safe", "Safe"), ("bank", "Bank")],
                        max_length=10,
                    ),
                ),
                ("month", models.DateField(null=True)),
                ("payee", models.CharField(max_length=60)),
                ("reference", models.CharField(blank=True, max_length=60)),
                ("remark", models.CharField(blank=True, max_length=500)),
                ("at", models.DateTimeField()),
                ("business_date", models.DateField(db_index=True)),
                ("entry_number", models.BigIntegerField()),
                (
                    "drawer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vouchers",
                        to="sales.drawer",
                    ),
                ),
                (
                    "before_count",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sales.cashcount",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vouchers",
                        to="bingo_sessions.bingosession",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="accounting.voucher",
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "witness",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"ordering": ["id"]},
        ),
    ]
