from hall.jobs import nightly
from hall.jobs.registry import NONE_DUE
from verification.selectors.winners import details_past_keeping
from verification.services.winners import purge_winners


@nightly("Erase old winners' details", erases=True)
def erase_old_winners() -> str:
    if not details_past_keeping().exists():
        return NONE_DUE
    count = purge_winners()
    return f"Erased the details of {count} winner{'s' * (count != 1)}."
