"""These rules choose the guide that a person wants on a page."""

from collections.abc import Sequence

GUIDES = {
    "cashier": "Cashier",
    "caller": "Caller",
    "runner": "Runner",
    "paymaster": "Paymaster",
    "manager": "Manager",
    "chairperson": "Chairperson",
    "player": "Player",
    "bad-night": "A bad night",
}
# A station's guide and its heading, by the first word of its address.
_AT_STATIONS = {
    "till": ("cashier", ""),
    "refund": ("cashier", "when-something-goes-wrong"),
    "console": ("caller", ""),
    "turbo": ("caller", ""),
    "runner": ("runner", ""),
    "break-opens": ("runner", "break-opens"),
    "payouts": ("paymaster", ""),
}
_WIDEST_JOB_FIRST = ("manager", "chairperson", "paymaster", "caller", "cashier", "runner")


def guide_for(path: str, roles: Sequence[str]) -> tuple[str, str]:
    """Return the station's guide and heading, or on any other page those of the person's job."""
    if at_station := _AT_STATIONS.get(path.strip("/").partition("/")[0]):
        return at_station
    # An auditor reads the same reports as a chairperson.
    return next((job for job in _WIDEST_JOB_FIRST if job in roles), "chairperson"), ""
