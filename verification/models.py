"""Django finds an app's models here. Each subject has its own, and they are imported from there."""

import verification.claims.models
import verification.disputes.models
import verification.prizes.models.payments
import verification.prizes.models.prizes
import verification.side_prizes.models  # noqa: F401
