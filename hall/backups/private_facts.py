"""This module hides an audit entry's text in a backup, except under the keys listed here."""

from typing import Any

WITHHELD = "(sealed)"

# These hold codes, dates, usernames or set-up, however deep they go.
_PLAIN = frozenset(
    {
        *("action", "code", "codes", "kind", "status", "result", "method", "hold", "ground"),
        *("username", "approved_by", "seller", "paid_by", "manager", "roles", "by", "secret"),
        *("source", "target", "paid_from", "receipts", "entry", "was", "asks", "decision"),
        *("valued_at", "valued_as", "due_at", "made_at", "added_at", "business_date", "until"),
        *("date", "days", "month", "starts_at", "starts_on", "approved_on", "advances", "slots"),
        *("product", "program", "price_list", "pot", "pots", "policy", "event", "session_type"),
        *("before", "after", "drawing", "perm", "colour", "serial", "run", "order", "charity"),
        *("sections", "games_left", "not_done", "job", "key", "keys", "title", "licence_number"),
        *("checksum", "sha256", "workbook_sha256", "time_zone", "jurisdiction"),
        *("key_number", "withheld_entries"),
    }
)
# These are plain only in the actions that start with this word.
_PLAIN_IN = {
    "backup": {"path", "reason", "folder"},
    "clock": {"confirmed_at", "proven_at", "believed_at"},
    "hall": {"name", "details", "changed"},
    "printer": {"name", "address"},
    "staff": {"address"},
    **{word: {"name"} for word in ("setup", "game", "charity", "pattern", "perm")},
}


def withheld_facts(action: str, facts: dict[str, Any]) -> dict[str, Any]:
    plain = _PLAIN.union(_PLAIN_IN.get(action.partition(".")[0], ()))
    shown: dict[str, Any] = without_text(facts, plain)
    if "steps" in facts:
        shown["steps"] = [withheld_facts(step["action"], step) for step in facts["steps"]]
    return shown


def without_text(value: Any, plain_keys: frozenset[str], key: str = "") -> Any:
    """Return the same JSON, with a stand-in for all text that is not under a plain key."""
    if key in plain_keys:
        return value
    if isinstance(value, dict):
        return {name: without_text(each, plain_keys, name) for name, each in value.items()}
    if isinstance(value, list):
        return [without_text(each, plain_keys) for each in value]
    if isinstance(value, str) and value:
        # Reports look past a blank name, to the one that the person has now.
        return "" if key == "name" else WITHHELD
    return value
