"""How a figure opens onto its transactions."""

from typing import Any

from reports.framework import Ask, Link


def opening(ask: Ask, cents: int, account: str, **filters: Any) -> Link:
    """`account` is one account, a kind of account, or a group such as "prize_costs"."""
    kept = {name: ask[name] for name in ("session_type", "session")}
    chosen = {"account" if ":" in account else "kind": account}
    return ask.link(cents, "transactions", **{**kept, **chosen, **filters})
