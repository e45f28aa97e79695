"""These are a practice hall's way of sharing its proceeds, and its bookkeeper's accounts."""

from datetime import date

from accounting.exports.plans import BookkeepingPlan
from accounting.exports.services import save_bookkeeping
from accounting.statements.services import set_sharing
from accounting.statements.shapes import SharingPlan
from ledger.accounts import KINDS, Nature

FIRST_NUMBERS = {nature: 1_000 * place for place, nature in enumerate(Nature, start=1)}


def pool_the_proceeds(*, actor: None) -> None:
    set_sharing(actor=actor, plan=SharingPlan(month=date(2000, 1, 1), method="ontario_pooling"))


def map_the_accounts(*, actor: None) -> None:
    accounts = {
        kind: {"name": f"Bingo:{name}", "number": str(FIRST_NUMBERS[nature] + 10 * place)}
        for place, (kind, (nature, name)) in enumerate(KINDS.items())
    }
    facts = {"program": "quickbooks_online", "accounts": accounts}
    save_bookkeeping(actor=actor, plan=BookkeepingPlan.model_validate(facts))
