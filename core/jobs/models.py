"""This model is the queue and the log of background jobs."""

from django.db import models


class JobRun(models.Model):
    """This is one run of a background job. It is not history: what the job changes is audited."""

    job = models.CharField(max_length=100)
    night = models.DateField(null=True)
    arguments = models.JSONField(default=dict)
    queued_at = models.DateTimeField()
    due_at = models.DateTimeField()
    attempts = models.PositiveIntegerField(default=0)
    running = models.BooleanField(default=False)
    tried_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True)
    outcome = models.CharField(max_length=500, blank=True)

    class Meta:
        db_table = "hall_jobrun"
        constraints = [models.UniqueConstraint(fields=["job", "night"], name="one_run_a_night")]
