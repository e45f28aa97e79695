from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore

from hall import clock, runner
from hall.erasing import empty_the_log
from hall.jobs.registry import nightly
from hall.models import JobRun

RUNS_KEPT_FOR = timedelta(days=90)


@nightly("Clear out old working records")
def tidy_up() -> None:
    runner.forget_old_answers()
    SessionStore.clear_expired()
    JobRun.objects.filter(finished_at__lt=clock.sure_now() - RUNS_KEPT_FOR).delete()
    empty_the_log()
