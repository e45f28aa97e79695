"""This nightly job closes player accounts that have long been empty and idle."""

from core.jobs.registry import NONE_DUE, nightly
from core.words import counted
from devices.selectors.idle_accounts import accounts_past_keeping
from devices.services.idle_accounts import purge_accounts


@nightly("Close idle player accounts", erases=True)
def close_idle_accounts() -> str:
    if not accounts_past_keeping().exists():
        return NONE_DUE
    count = purge_accounts()
    return f"Closed {counted(count, 'empty account')}, and erased whose they were."
