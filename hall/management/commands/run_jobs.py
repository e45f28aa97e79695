"""This command runs the background jobs that are due."""

from typing import Any

from django.core.management import CommandError

from core.jobs.registry import all_jobs
from core.jobs.running import run_due_jobs
from core.management.base import HallCommand


class Command(HallCommand):
    help = "Run the background jobs that are due, as the server or Celery would."

    def handle(self, *args: Any, **options: Any) -> None:
        runs = run_due_jobs()
        for run in runs:
            result = "done" if run.finished_at else "FAILED"
            self.stdout.write(f"{all_jobs()[run.job].title}: {result}. {run.outcome}".strip())
        if not runs:
            self.stdout.write("No job is due.")
        if not all(run.finished_at for run in runs):
            raise CommandError("A job failed. It will be tried again.")
