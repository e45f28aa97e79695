"""This command asks for a background job to be run now."""

from core import clock
from core.commands import command, note
from core.errors import NotFound, Refusal
from core.jobs.models import JobRun
from core.jobs.registry import Job, all_jobs
from core.jobs.running import queue
from hall.staff.models import Staff


@command("job.requested")
def request_run(*, actor: Staff, name: str) -> Job:
    """Make a job's failed runs due now, or queue an extra run of a nightly one."""
    job = all_jobs().get(name)
    if job is None:
        raise NotFound("not_found", "There is no such job.")
    unfinished = JobRun.objects.filter(job=name, finished_at=None, running=False)
    if not unfinished.update(due_at=clock.now(), attempts=0):
        if job.nightly_at is None:
            raise Refusal("nothing_to_run", f"“{job.title}” has nothing waiting to be done.")
        queue(name)
    note(job=name)
    return job
