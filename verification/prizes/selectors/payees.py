"""This selector finds the account to which a prize can be credited."""

from verification.prizes.models.prizes import Prize


def account_of(prize: Prize) -> int | None:
    """Return the id of the winner's account, if the prize was won on a device."""
    dealt = prize.player.dealt if prize.player else None
    return dealt.account_id if dealt else prize.account_id
