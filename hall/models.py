"""Django finds an app's models here. Each subject has its own, and they are imported from there."""

import hall.backups.models
import hall.details.models
import hall.policies.models
import hall.staff.models  # noqa: F401
