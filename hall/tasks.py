from celery import shared_task

from hall.jobs import run_due_jobs


@shared_task(ignore_result=True)
def tick() -> None:
    run_due_jobs()
