from django.db import models


class History(models.Model):
    """A row that is never changed or deleted. Database triggers see to it."""

    class Meta:
        abstract = True
