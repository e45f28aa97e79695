"""This nightly job records the days on which a pot's count rose."""

from core.jobs.registry import nightly
from progressives.selectors.advances import unrecorded_advances
from progressives.services.advances import record_advances
from sessions.selectors.schedule import DAY_TURNS_AT


@nightly("Record the advance of the counts", at=DAY_TURNS_AT)
def advance_counts() -> str:
    advances = record_advances() if unrecorded_advances() else []
    latest = {each.pot.name: each.count for each in advances}
    risen = [f"{name} rose to {count} calls." for name, count in latest.items()]
    return " ".join(risen) or "No count rose."
