from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("entry_number", models.BigIntegerField(db_index=True)),
                ("business_date", models.DateField()),
                ("session_id", models.BigIntegerField(null=True)),
                ("kind", models.CharField(max_length=30)),
                ("ref", models.CharField(db_index=True, max_length=80)),
                ("debit", models.CharField(max_length=80)),
                ("credit", models.CharField(max_length=80)),
                ("amount_cents", models.BigIntegerField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["debit", "business_date", "amount_cents"], name="transfer_debits"
                    ),
                    models.Index(
                        fields=["credit", "business_date", "amount_cents"], name="transfer_credits"
                    ),
                    models.Index(fields=["session_id", "entry_number"], name="transfer_by_session"),
                    models.Index(
                        fields=[
                            "business_date",
                            "session_id",
                            "kind",
                            "credit",
                            "debit",
                            "amount_cents",
                        ],
                        name="transfer_sums",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount_cents__gt", 0)), name="transfer_positive"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("debit", models.F("credit")), _negated=True),
                        name="transfer_between_two",
                    ),
                ],
            },
        ),
    ]
