"""These are the hall's own settings, with the routes that only the till's benchmark has."""

from bingohall.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baselines.urls"
