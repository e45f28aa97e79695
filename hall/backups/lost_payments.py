"""A restore forgets what was paid since its backup, so staff are asked before they pay it again."""

from collections.abc import Iterable

from core.questions import ask
from hall.backups import numbering


def ask_if_paid(what: str, paid: str = "paid") -> None:
    ask(
        f"{what} is from before the hall was restored, so it may have been {paid} already.",
        lines=["If it was, hand nothing over. Whoever paid it records it again, for their drawer."],
        yes="Record it",
    )


def ask_if_paid_back(receipts: Iterable[int]) -> None:
    if old := [each for each in receipts if numbering.predates_a_restore(numbering.RECEIPTS, each)]:
        ask_if_paid(f"Receipt {old[0]}", "paid back")
