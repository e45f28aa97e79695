from hall.jobs import nightly
from verification.selectors.winners import details_past_keeping
from verification.services.winners import purge_winners


@nightly("Erase old winners' details")
def erase_old_winners() -> str:
    if not details_past_keeping().exists():
        return "None was due."
    count = purge_winners()
    return f"Erased the details of {count} winner{'s' * (count != 1)}."
