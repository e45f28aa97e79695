"""This template tag puts the hall's fingerprints on the sheet of the stations' links."""

from typing import Any

from django import template

from bingohall.https.authority import authorities

register = template.Library()


@register.inclusion_tag("bingohall/https/trust/on_the_sheet.html")
def fingerprints() -> dict[str, Any]:
    return {"authorities": authorities()}
