"""This command closes idle player accounts, and erases whose they were."""

from core.commands import command, note
from devices.selectors.idle_accounts import accounts_past_keeping
from sales.accounts.services.players import close_account


@command("accounts.purged")
def purge_accounts(*, actor: None = None) -> int:
    idle = list(accounts_past_keeping())
    for account in idle:
        close_account(account)
    note(accounts=[account.id for account in idle])
    return len(idle)
