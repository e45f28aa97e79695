"""This tag puts each staged game's templates into the shared pages."""

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from floor.stage.side_games import staged_games

register = template.Library()


@register.simple_tag
def side_game_parts(part: str, **context: object) -> SafeString:
    """Render the template that each game has for this part of a page.

    The parts are `monitor_head`, `monitor`, `device_head`, `device_link`, `device_shelf`,
    `session_link`, `tonight` and `put_right`.
    """
    names = [game.parts[part] for game in staged_games() if part in game.parts]
    return format_html_join("", "{}", ([render_to_string(name, context)] for name in names))
