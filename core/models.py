"""Django finds an app's models here. Each subject has its own, and they are imported from there."""

import core.audit.models
import core.jobs.models  # noqa: F401
