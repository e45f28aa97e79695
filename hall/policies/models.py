"""This model stores the hall's written policies."""

from django.db import models

from core.versions import version_of


class Policy(models.Model):
    """A policy is one of the hall's written rules, as the game guide prints it."""

    key = models.CharField(max_length=60, unique=True)
    title = models.CharField(max_length=60)
    text = models.TextField()
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position", "id"]
        verbose_name_plural = "policies"

    @property
    def paragraphs(self) -> list[str]:
        return [line.strip() for line in self.text.splitlines() if line.strip()]

    @property
    def version(self) -> str:
        return version_of(self.title, self.text)
