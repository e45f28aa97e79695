"""Django finds an app's models here. Each subject has its own, and they are imported from there."""

import tickets.breakopens.models
import tickets.raffles.models  # noqa: F401
