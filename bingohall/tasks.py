"""This is the one Celery task, which watches the clock and runs the jobs that are due."""

from celery import shared_task

from core.jobs.running import run_due_jobs
from hall.dating.services import watch_the_clock


@shared_task(ignore_result=True)
def tick() -> None:
    watch_the_clock()
    run_due_jobs()
