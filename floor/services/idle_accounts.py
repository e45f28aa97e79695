from floor.selectors.idle_accounts import accounts_past_keeping
from hall.runner import command, note
from sales.services.players import close_account


@command("accounts.purged")
def purge_accounts(*, actor: None = None) -> int:
    idle = list(accounts_past_keeping())
    for account in idle:
        close_account(account)
    note(accounts=[account.id for account in idle])
    return len(idle)
