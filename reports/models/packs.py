from django.db import models

from core.audit.history import History


class SessionPack(History):
    """The PDF and workbook made at a session's close. In the database, they are in every backup."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="pack"
    )
    at = models.DateTimeField()
    pdf = models.BinaryField()
    workbook = models.BinaryField(null=True)  # The earliest packs were saved without one.
