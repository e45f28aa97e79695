"""This nightly job clears out old answers, sign-ins and job runs."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore

from core import clock, commands
from core.database.erasing import empty_the_log
from core.jobs.models import JobRun
from core.jobs.registry import nightly

RUNS_KEPT_FOR = timedelta(days=90)


@nightly("Clear out old working records")
def tidy_up() -> None:
    commands.forget_old_answers()
    SessionStore.clear_expired()
    JobRun.objects.filter(finished_at__lt=clock.sure_now() - RUNS_KEPT_FOR).delete()
    empty_the_log()
