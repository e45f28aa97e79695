from floor.selectors.idle_accounts import accounts_past_keeping
from floor.services.idle_accounts import purge_accounts
from hall.jobs import nightly
from hall.jobs.registry import NONE_DUE


@nightly("Close idle player accounts", erases=True)
def close_idle_accounts() -> str:
    if not accounts_past_keeping().exists():
        return NONE_DUE
    count = purge_accounts()
    return f"Closed {count} empty account{'s' * (count != 1)}, and erased whose they were."
