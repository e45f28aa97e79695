"""Django finds this app's models here. Other code imports them from each subject's own module."""

import core.audit.models
import core.jobs.models  # noqa: F401
