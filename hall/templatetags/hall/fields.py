"""These tags draw form controls and their values, in the markup that forms.js reads."""

import secrets
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils import timezone
from pydantic_core import to_json

from core.shapes import Approvable
from core.web import api

from .figures import plain_money, plain_percent

register = template.Library()


def _shown(kind: str, value: Any) -> Any:
    if kind == "money":
        return plain_money(value)
    if kind == "percent":
        return plain_percent(value)
    if isinstance(value, datetime):
        return timezone.localtime(value).strftime("%Y-%m-%dT%H:%M")
    if isinstance(value, time):
        return value.strftime("%H:%M")
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else value


def _pair(option: Any) -> tuple[Any, Any]:
    """Return the value and label of a pair, a row of the database, or a plain value."""
    if isinstance(option, tuple | list):
        return option[0], option[1]
    if hasattr(option, "pk"):
        return option.pk, getattr(option, "name", option)
    return option, option


def _pairs(options: Iterable[Any] | None) -> list[tuple[Any, Any]]:
    if isinstance(options, Mapping):
        return list(options.items())
    return [_pair(option) for option in options or ()]


@register.inclusion_tag("hall/parts/field.html")
def field(
    name: str,
    label: str,
    kind: str = "text",
    value: Any = None,
    hint: str = "",
    options: Iterable[Any] | None = None,
    blank: str | None = None,
    full: bool = False,
    **extra: Any,
) -> dict[str, Any]:
    """Draw a labelled control. Other keywords become attributes, such as `required=True`."""
    if options is not None and kind == "text":
        kind = "select"
    pairs = _pairs(options)
    chosen = {str(_pair(each)[0]) for each in (value or () if kind == "checks" else [value])}
    # The id is random, because a page may hold the same field many times and gain more by htmx.
    control_id = extra.pop("id", f"field-{secrets.token_hex(4)}")
    attributes = {
        "name": name,
        "id": None if kind in ("checks", "radios") else control_id,
        "aria-describedby": f"{control_id}-hint" if hint else None,
        "data-type": "int" if pairs and all(type(key) is int for key, _ in pairs) else None,
        **{key.replace("_", "-"): setting for key, setting in extra.items()},
    }
    return {
        "id": control_id,
        "label": label,
        "kind": kind,
        "value": _shown(kind, value),
        "hint": hint,
        "blank": blank,
        "full": full,
        "attributes": flatatt(attributes),
        "options": [{"value": k, "label": text, "chosen": str(k) in chosen} for k, text in pairs],
    }


@register.simple_tag
def form_values(route_name: str, row: object, **overrides: Any) -> str:
    """Return the JSON that fills an editor: what `row` holds for each field of the route's body.

    The body's shape lists the fields, so a new one cannot be forgotten here. A keyword gives a
    value that the row lacks, or holds in another form.
    """
    shape = {route.name: route for route in api.ROUTES}[route_name].hints["body"]
    # An approval is asked for when the form is sent, and is never stored.
    names = [name for name in shape.model_fields if name not in Approvable.model_fields]
    values = {name: overrides[name] if name in overrides else getattr(row, name) for name in names}
    return to_json(values).decode()
