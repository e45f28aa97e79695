from django.db import models


class JobRun(models.Model):
    """One piece of background work. It is bookkeeping: what the job changes has its own audit."""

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
