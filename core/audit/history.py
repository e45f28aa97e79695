"""This is the base of every model whose rows are history."""

from django.db import models


class History(models.Model):
    """A row of history is never changed or deleted. Database triggers enforce that."""

    class Meta:
        abstract = True
