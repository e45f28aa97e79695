"""Django finds an app's models here. Each subject has its own, and they are imported from there."""

import floor.calling.models
import floor.closing.models
import floor.stage.models  # noqa: F401
