"""This module runs the jobs that are due. A timer or Celery may call it as often as it likes."""

import logging
from datetime import timedelta
from operator import itemgetter
from typing import Any

from django.db import close_old_connections, connection

from core import clock, hooks, timekeeping
from core.errors import Refusal
from core.faults import record_fault
from core.jobs.models import JobRun
from core.jobs.registry import Job, all_jobs, latest_night

logger = logging.getLogger(__name__)

TICK_SECONDS = 10
# A run that was cut off, as by a power cut, is taken up again after this long.
LEASE = timedelta(minutes=15)
LONGEST_RETRY_MINUTES = 60


def queue(name: str, /, **arguments: Any) -> JobRun:
    """Queue a run of a job. The arguments must be JSON."""
    job, now = all_jobs()[name], clock.now()
    return JobRun.objects.create(job=job.name, arguments=arguments, queued_at=now, due_at=now)


def run_due_jobs() -> list[JobRun]:
    """Run what is due, and return the runs that were tried.

    One that failed has no `finished_at`.
    """
    jobs = all_jobs()
    timekeeping.catch_up()
    if clock.doubt():
        # Nightly jobs go by the date. The backup at a session's close need not wait for it.
        jobs = {name: job for name, job in jobs.items() if job.nightly_at is None}
    _queue_tonight(list(jobs.values()))
    due = JobRun.objects.filter(finished_at=None, due_at__lte=clock.now(), job__in=jobs)
    return [_attempt(jobs[run.job], run) for run in due.order_by("id") if _take(run)]


def _queue_tonight(jobs: list[Job]) -> None:
    hall, now = hooks.hall_if_set_up(), clock.now()
    if hall is None:
        return
    # Missed jobs keep the night's order, so that a backup holds nothing that was due to be erased.
    hours = [(job.nightly_at, job) for job in jobs if job.nightly_at is not None]
    for hour, job in sorted(hours, key=itemgetter(0)):
        night = latest_night(hour, now, hall.zone)
        # The next night counts too, for when the clocks go back past the job's hour.
        runs = JobRun.objects.filter(job=job.name)
        if runs.filter(night__in=[night, night + timedelta(days=1)]).exists():
            continue
        runs.filter(finished_at=None, running=False, night__lt=night).delete()
        run = JobRun(job=job.name, night=night, queued_at=now, due_at=now)
        JobRun.objects.bulk_create([run], ignore_conflicts=True)


def _take(run: JobRun) -> bool:
    """Take a run for this worker, and say whether that worked.

    Of two workers that saw it due, only one finds its count of attempts unchanged.
    """
    now = clock.now()
    unchanged = JobRun.objects.filter(pk=run.pk, attempts=run.attempts, finished_at=None)
    run.attempts, run.tried_at = run.attempts + 1, now
    return bool(
        unchanged.update(attempts=run.attempts, running=True, tried_at=now, due_at=now + LEASE)
    )


def _attempt(job: Job, run: JobRun) -> JobRun:
    try:
        outcome = job.function(**run.arguments) or ""
    except Exception as error:
        logger.exception("The job “%s” failed, and will be tried again", job.title)
        record_fault("job", f"“{job.title}” failed on try {run.attempts}", error)
        if not connection.in_atomic_block:
            close_old_connections()
        outcome = (
            error.message if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        )
        minutes = min(2 ** (run.attempts - 1), LONGEST_RETRY_MINUTES)
        run.due_at = clock.now() + timedelta(minutes=minutes)
    else:
        run.finished_at = clock.now()
    run.running, run.outcome = False, outcome[:500]
    run.save(update_fields=["due_at", "finished_at", "running", "outcome"])
    return run
