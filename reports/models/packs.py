"""A session's pack is stored, so that it is the same whenever it is opened."""

from django.db import models

from core.audit.history import History


class SessionPack(History):
    """This is the PDF and workbook made at a close. Being a row, it is in every backup."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="pack"
    )
    at = models.DateTimeField()
    pdf = models.BinaryField()
    workbook = models.BinaryField(null=True)  # The earliest packs were saved without one.
