"""These selectors say when each background job last ran, and whether it is late or failing."""

from datetime import datetime, timedelta

from core import clock
from core.jobs.models import JobRun
from core.jobs.registry import Job, all_jobs, latest_night
from hall.background.shapes import JobState, JobStatus
from hall.details.models import Hall
from hall.details.selectors.hall import the_hall

LATE_AFTER = timedelta(minutes=5)


def job_statuses() -> list[JobStatus]:
    hall = the_hall()
    return [job_status(job, hall) for job in sorted(all_jobs().values(), key=lambda j: j.title)]


def job_status(job: Job, hall: Hall) -> JobStatus:
    runs = JobRun.objects.filter(job=job.name)
    last = runs.exclude(finished_at=None).order_by("finished_at", "id").last()
    unfinished = list(runs.filter(finished_at=None).order_by("due_at"))
    failures = [run.outcome for run in unfinished if run.attempts and not run.running]
    times = [run.due_at for run in unfinished[:1]] + _next_night(job, hall)
    next_run_at = min(times, default=None)
    return JobStatus(
        name=job.name,
        title=job.title,
        nightly_at=job.nightly_at,
        state="failed" if failures else _state(unfinished, next_run_at),
        last_finished_at=last.finished_at if last else None,
        last_outcome=last.outcome if last else "",
        waiting=len(unfinished),
        failure=failures[0] if failures else "",
        next_run_at=next_run_at,
    )


def _next_night(job: Job, hall: Hall) -> list[datetime]:
    if job.nightly_at is None:
        return []
    night = latest_night(job.nightly_at, clock.now(), hall.zone)
    if JobRun.objects.filter(job=job.name, night__gte=night).exists():
        night += timedelta(days=1)
    return [datetime.combine(night, job.nightly_at, hall.zone)]


def _state(unfinished: list[JobRun], next_run_at: datetime | None) -> JobState:
    now = clock.now()
    if any(run.running and run.due_at > now for run in unfinished):
        return "running"
    if next_run_at is None or next_run_at > now:
        return "idle"
    return "late" if now - next_run_at > LATE_AFTER else "waiting"
