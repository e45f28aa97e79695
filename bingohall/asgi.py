"""This module builds the ASGI application, with the background loops that run beside it."""

import gc
import os
import sys

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingohall.settings")
django.setup()

from bingohall.routing import make_application  # noqa: E402
from core.jobs.running import TICK_SECONDS, run_due_jobs  # noqa: E402
from floor.live.loops import every, registered_steps  # noqa: E402
from hall.backups.running_copy.copier import COPY_SECONDS, Copier  # noqa: E402
from hall.dating.services import WATCH_SECONDS, watch_the_clock  # noqa: E402

steps = [*registered_steps(), every(WATCH_SECONDS, watch_the_clock)]
steps.append(every(COPY_SECONDS, Copier().keep_copy))
if not settings.REDIS_URL:  # With Redis, Celery runs the jobs.
    steps.append(every(TICK_SECONDS, run_due_jobs))
application = make_application(steps)

# What is loaded by now lives for ever. A garbage collection that walked it would stall a ball.
gc.freeze()
# At the default of 700, a room that reconnects sets off several walks of every socket's objects.
gc.set_threshold(5_000)
# A ball's thread gives up the GIL at each query. By default, a busy page would keep it for 5 ms.
# Windows waits in whole milliseconds, so there a shorter wait would be a busy one.
sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
