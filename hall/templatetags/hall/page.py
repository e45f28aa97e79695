"""These tags give the layouts their icons, the page's title, its menu and its months."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from hall.guides.rendering import guide_address
from hall.guides.rules import guide_for

register = template.Library()

MENU_ICONS = {
    "Stations": "monitor",
    "Tonight": "moon",
    "Money": "cash",
    "Reports": "chart",
    "Set-up": "settings",
    "Hall": "home",
}
LINKS_THAT_FIT = 12


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("hall/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_block_tag
def capture(content: str) -> str:
    """With `as`, keep what a block says, since a template may not name one block twice."""
    return mark_safe(content.strip())


@register.simple_tag
def own_guide(path: str, roles: Sequence[str]) -> str:
    return guide_address(*guide_for(path, roles))


@register.inclusion_tag("hall/parts/month_steps.html")
def month_steps(month: date) -> dict[str, date]:
    """Link to the same page for the month before and the month after."""
    first = month.replace(day=1)
    return {
        "before": first - timedelta(days=1),
        "after": (first + timedelta(days=31)).replace(day=1),
    }


@register.filter
def menu_icon(group_name: str) -> str:
    return MENU_ICONS.get(group_name, "ball")


@register.filter
def opens_in(group: Any, menu: Sequence[Any]) -> bool:
    """Say whether a group of the menu starts open.

    A short menu is all open. A long one opens this page's group, or else its first.
    """
    if sum(len(each.items) for each in menu) <= LINKS_THAT_FIT:
        return True
    current = (each for each in menu if any(item.current for item in each.items))
    return group is next(current, menu[0])
