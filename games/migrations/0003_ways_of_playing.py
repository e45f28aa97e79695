from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_judging_again"),
    ]

    operations = [
        migrations.AddField("game", "wilds_free", models.BooleanField(default=False)),
        migrations.AddField(
            "game", "free_numbers", models.CharField(blank=True, default="", max_length=20)
        ),
        migrations.AddField("game", "day", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("game", "letters", models.CharField(default="BINGO", max_length=5)),
        migrations.AddField("part", "faces", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField(
            "part", "second_bingo_cents", models.PositiveBigIntegerField(default=0)
        ),
        migrations.AddField("part", "skips_pots", models.JSONField(default=list)),
        migrations.AlterField(
            "part",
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
            "gamepaper",
            "perm",
            models.ForeignKey(
                null=True, on_delete=models.PROTECT, related_name="game_papers", to="games.perm"
            ),
        ),
    ]
