"""These are the hall's own settings, with a stopwatch on the write lock."""

from bingohall.settings import *  # noqa: F403
from bingohall.settings import MIDDLEWARE

MIDDLEWARE = ["benchmarks.baselines.stopwatch.timing_the_lock", *MIDDLEWARE]
