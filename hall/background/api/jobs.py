"""These routes list the background jobs, and ask for one to be run."""

from core.web import api
from core.web.api import ApiRequest
from hall.background.selectors import job_status, job_statuses
from hall.background.services import request_run
from hall.background.shapes import JobStatus
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, OVERSEERS


@api.get("jobs/", *OVERSEERS)
def list_jobs(request: ApiRequest) -> list[JobStatus]:
    """When each background job last ran, and whether it is late or failing."""
    return job_statuses()


@api.post("jobs/<slug:name>/run/", MANAGER, status=202)
def run_job(request: ApiRequest, name: str) -> JobStatus:
    """Run a nightly job, or retry a failed one, at the next tick."""
    return job_status(request_run(actor=request.actor, name=name), the_hall())
