"""This model ties a game in this hall's program to a game of the link."""

from functools import cached_property

from django.db import models

from links.play.messages import Notice, Report


class LinkedGame(models.Model):
    link = models.ForeignKey("links.Link", models.PROTECT, related_name="games")
    game = models.OneToOneField("games.Game", models.PROTECT, related_name="linked_game")
    # A member's game has no number or notice until the host has opened it too.
    number = models.PositiveBigIntegerField(null=True)
    stored_notice = models.JSONField(null=True)
    stored_report = models.JSONField(default=dict)
    result_at = models.DateTimeField(null=True)  # When the result last changed, as heard here.

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["link", "number"], name="one_game_a_number")]

    @cached_property
    def notice(self) -> Notice | None:
        """Return the host's last notice: as it sent it, or as this member has heard it."""
        return Notice.model_validate(self.stored_notice) if self.stored_notice else None

    @cached_property
    def report(self) -> Report:
        return Report.model_validate(self.stored_report)

    @property
    def topic(self) -> str:
        return f"game:{self.number}"
