from django.db import models

from hall.models import History


class SessionPack(History):
    """The PDF made at a session's close. In the database, it is in every backup."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="pack"
    )
    at = models.DateTimeField()
    pdf = models.BinaryField()
