import sqlite3
from contextlib import closing

from celery import Celery

CAPPED_THREE_DAYS_AGO = """
from datetime import timedelta
from demo.samples.load import load_sample
from core import clock
from core.database.migrating import migrate
from progressives.services.figures import enter_opening
from progressives.shapes.pots import Figures
from sessions.selectors.schedule import business_date_now

migrate()
with clock.fixed_at(clock.now() - timedelta(days=3, hours=1)):
    load_sample(actor=None, sample="ontario", faces=30)
    enter_opening(actor=None, code="letter-x", figures=Figures(capped_on=business_date_now()))
"""


def test_a_worker_records_the_missed_days_once_however_many_ticks_come(installation, redis):
    installation.env.pop("DATABASE_URL", None)
    installation.env["REDIS_URL"] = redis.url
    prepared = installation.run("shell", "-c", CAPPED_THREE_DAYS_AGO)
    assert prepared.returncode == 0, prepared.stderr
    with Celery(broker=redis.url, set_as_current=False) as beat:
        for _ in range(2):
            beat.send_task("bingohall.tasks.tick")
    worker = installation.start(
        "--app", "bingohall.celery", "worker", "--loglevel", "info", module="celery"
    )
    worker.wait_for(r"(?s)tick\S+ succeeded.*tick\S+ succeeded")
    [file] = installation.data_dir.glob("*.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        counts = database.execute("SELECT count FROM progressives_countadvance ORDER BY day")
        recorded = [count for (count,) in counts]
    assert recorded[:3] == [9, 10, 11]
    assert len(recorded) == len(set(recorded))
