"""These models store the audit chain, and the answers that are kept for repeated requests."""

import hashlib
import json
from collections.abc import Sequence
from datetime import UTC

from django.conf import settings
from django.db import models

from core.audit.history import History


def digest(facts: Sequence[object]) -> str:
    text = json.dumps(facts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


class AuditHead(models.Model):
    """This is the end of the audit chain. Its one row is also the write lock on PostgreSQL."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    number = models.BigIntegerField(default=0)
    hash = models.CharField(max_length=64, default="")

    class Meta:
        db_table = "hall_audithead"


class AuditEntry(History):
    """An entry records who did what and when in one command.

    Its hash covers the entry before it.
    """

    number = models.BigIntegerField(primary_key=True)
    at = models.DateTimeField(db_index=True)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=60, db_index=True)
    session_id = models.BigIntegerField(null=True, db_index=True)
    facts = models.JSONField(default=dict)
    transfers_digest = models.CharField(max_length=64, blank=True)
    hash = models.CharField(max_length=64)

    class Meta:
        db_table = "hall_auditentry"

    def hash_after(self, previous_hash: str) -> str:
        at = self.at.astimezone(UTC).isoformat(timespec="microseconds")
        who_and_what = [self.actor_id, self.action, self.session_id, self.facts]
        return digest([previous_hash, self.number, at, *who_and_what, self.transfers_digest])


class RememberedAnswer(models.Model):
    """This stores the first answer under an Idempotency-Key, with only a keyed hash of the request.

    A withdrawn key has no answer: it was settled before its request came, and refuses it.
    """

    key = models.CharField(max_length=100, primary_key=True)
    fingerprint = models.CharField(max_length=64)
    answer = models.TextField()
    at = models.DateTimeField(db_index=True)
    sender = models.CharField(max_length=40, default="")
    withdrawn = models.BooleanField(default=False)

    class Meta:
        db_table = "hall_rememberedanswer"
        indexes = [
            models.Index(
                fields=["sender"], condition=models.Q(withdrawn=True), name="withdrawn_keys"
            )
        ]
