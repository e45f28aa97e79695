"""This is the `hall` template library, which pages load with `{% load hall %}`. docs/screens.md
shows each tag in use.
"""

from django import template

from . import bingo, codes, fields, figures, page, sending, times

register = template.Library()
for module in (bingo, codes, fields, figures, page, sending, times):
    register.tags.update(module.register.tags)
    register.filters.update(module.register.filters)
