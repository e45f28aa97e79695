from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("progressives", "0002_tallies_and_play_offs"),
        ("bingo_sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            "potmove",
            "session",
            models.ForeignKey(
                "bingo_sessions.bingosession", models.PROTECT, null=True, related_name="+"
            ),
        ),
        migrations.AddField(
            "potmove", "game_ref", models.CharField(blank=True, default="", max_length=40)
        ),
    ]
