"""This nightly job erases winners' details once the hall need not keep them."""

from core.jobs.registry import NONE_DUE, nightly
from core.words import counted
from verification.holds.selectors import details_past_keeping
from verification.holds.services.winners import purge_winners


@nightly("Erase old winners' details", erases=True)
def erase_old_winners() -> str:
    if not details_past_keeping().exists():
        return NONE_DUE
    count = purge_winners()
    return f"Erased the details of {counted(count, 'winner')}."
