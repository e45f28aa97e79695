"""These models store the newest message on each topic, to and from the other halls.

A message's number is that of the audit entry that wrote it, and `written` is that entry's time.
"""

from django.db import models

EVERY_HALL = 0


class Outgoing(models.Model):
    link = models.ForeignKey("links.Link", models.PROTECT, related_name="+")
    to = models.PositiveSmallIntegerField(default=EVERY_HALL)
    topic = models.CharField(max_length=40)
    number = models.BigIntegerField(db_index=True)
    written = models.CharField(max_length=40)
    body = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["link", "topic", "to"], name="one_outgoing_a_topic")
        ]


class Incoming(models.Model):
    link = models.ForeignKey("links.Link", models.PROTECT, related_name="+")
    hall = models.PositiveSmallIntegerField()
    topic = models.CharField(max_length=40)
    number = models.BigIntegerField()  # It is 0 once its sender is found to have been restored.
    written = models.CharField(max_length=40)
    body = models.TextField(blank=True)
    waiting = models.BooleanField(default=False)  # Its handler has yet to succeed.
    problem = models.CharField(max_length=500, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["link", "topic", "hall"], name="one_incoming_a_topic")
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(waiting=True), name="incoming_waiting")
        ]
