"""This nightly job erases the stills that the hall need no longer keep."""

from datetime import UTC, timedelta

from core import clock
from core.jobs.registry import NONE_DUE, nightly
from core.words import counted
from floor.camera import stills
from hall.details.selectors.hall import the_hall


@nightly("Erase old stills of the balls")
def erase_old_stills() -> str:
    # No command is involved, so nothing else would stop a run that a manager had queued.
    if clock.doubt():
        return "None was erased, because the date is in doubt."
    kept_from = clock.sure_now() - timedelta(days=the_hall().rules.still_days)
    count = stills.erase_before(kept_from.astimezone(UTC).date())
    return f"Erased {counted(count, 'still')}." if count else NONE_DUE
