"""Django finds this app's models here. Other code imports them from each subject's own module."""

import hall.backups.models
import hall.details.models
import hall.policies.models
import hall.staff.models  # noqa: F401
