from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("verification", "0004_closes_as_signed"),
    ]

    operations = [
        migrations.AddField(
            "claim", "no_perm", models.CharField(blank=True, default="", max_length=60)
        ),
        migrations.AddField("claim", "more_faces", models.JSONField(default=list)),
        migrations.AddField("claim", "bad_face", models.PositiveIntegerField(null=True)),
        migrations.AddField(
            "dispute", "no_perm", models.CharField(blank=True, default="", max_length=60)
        ),
        migrations.AddField("dispute", "more_faces", models.JSONField(default=list)),
        migrations.AddField("dispute", "call_back", models.JSONField(null=True)),
        migrations.AlterField(
            "closing",
            "carry_on",
            models.CharField(
                blank=True,
                choices=[
                    ("", "None"),
                    ("consolation", "Consolation"),
                    ("second", "Second"),
                    ("pot", "Pot"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            "purse",
            "kind",
            models.CharField(
                choices=[
                    ("prize", "Prize"),
                    ("early", "Early"),
                    ("second", "Second"),
                    ("pot", "Pot"),
                    ("dispute", "Dispute"),
                ],
                max_length=10,
            ),
        ),
    ]
