"""This template tag says how this month's proceeds are shared."""

from django import template

from accounting.statements.rules.ways import Way
from accounting.statements.selectors.terms import ways_of
from sessions.selectors.schedule import business_date_now

register = template.Library()


@register.simple_tag
def way_of_sharing() -> Way:
    month = business_date_now().replace(day=1)
    return ways_of([month])[month]
