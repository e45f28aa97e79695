"""This tag puts each side game's templates into the shared pages."""

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from floor.stage.side_games import side_games

register = template.Library()


@register.simple_tag
def side_game_parts(part: str, **context: object) -> SafeString:
    """Render `<key>/parts/<part>.html` for each side game.

    The parts are `monitor_head`, `monitor`, `device_head`, `device_link`, `device_shelf` and
    `session_link`.
    """
    names = [f"{game.key}/parts/{part}.html" for game in side_games()]
    return format_html_join("", "{}", ([render_to_string(name, context)] for name in names))
