"""How a figure opens onto its transactions."""

from typing import Any

from reports.framework import Ask, Link


def opening(ask: Ask, cents: int, account: str, **filters: Any) -> Link:
    """`account` is one account, a kind of account, or "prize_costs", "other" or "net"."""
    kept = {name: ask[name] for name in ("session_type", "session")}
    return ask.link(cents, "transactions", **{**kept, "account": account, **filters})
