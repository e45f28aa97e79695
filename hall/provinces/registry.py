"""This module lists the provinces that a hall can play under."""

from django.utils.module_loading import import_string

from core.errors import BadInput
from hall.provinces.jurisdictions import Jurisdiction

# To add a province, write its module and name it here. Forms offer them in this order.
PROVINCES = (
    "hall.provinces.ontario.ONTARIO",
    "hall.provinces.alberta.ALBERTA",
)

JURISDICTIONS: dict[str, Jurisdiction] = {each.code: each for each in map(import_string, PROVINCES)}


def province_choices() -> dict[str, str]:
    """Return each province's name under its code."""
    return {code: each.name for code, each in JURISDICTIONS.items()}


def require_province(code: str) -> None:
    """Refuse a code that no province has."""
    if code not in JURISDICTIONS:
        *others, last = province_choices().values()
        raise BadInput.at("jurisdiction", f"Choose {', '.join(others)} or {last}.")
