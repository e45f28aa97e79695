"""This is Celery for a served hall. Run `celery -A bingohall.celery worker`, and also `beat`.

Beat only ticks. What is due is kept in the database, so a lost or doubled tick does no harm.
"""

import os

import django
from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bingohall.settings")
django.setup()

from core.jobs.running import TICK_SECONDS  # noqa: E402

if not settings.REDIS_URL:
    raise SystemExit("Celery needs REDIS_URL. Without it, `bingohall serve` runs the jobs itself.")

app = Celery("bingohall", include=["bingohall.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL.replace("unix://", "redis+socket://", 1),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    timezone="UTC",
    worker_concurrency=1,
    worker_hijack_root_logger=False,
    beat_schedule_filename=str(settings.DATA_DIR / "celery-beat"),
    beat_sync_every=1,  # The age of that file is beat's health check.
    beat_schedule={
        "tick": {
            "task": "bingohall.tasks.tick",
            "schedule": TICK_SECONDS,
            "options": {"expires": 60},
        }
    },
)
