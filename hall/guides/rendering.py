"""This module turns a guide's Markdown into HTML."""

import re
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from hall.guides.rules import GUIDES

_TO_A_GUIDE = re.compile(rf"({'|'.join(GUIDES)})\.md(#.+)?")


@cache
def guide_html(name: str) -> SafeString:
    from markdown_it import MarkdownIt  # A server that nobody asks for help need not hold it.

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    source = settings.ASSETS_DIR / "docs" / "guides" / f"{name}.md"
    tokens = markdown.parse(source.read_text(encoding="utf-8"))[3:]  # The page has the title.
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            # The prefix keeps a heading's id apart from those of the station underneath.
            token.attrSet("id", f"guide-{slugify(tokens[place + 1].content)}")
        elif token.type == "table_open":
            token.attrSet("class", "table compact")
        leads_nowhere = False
        for part in token.children or ():
            if part.type == "link_open":
                address = _address(str(part.attrGet("href")))
                part.attrSet("href", address)
                leads_nowhere = not address
            if part.type in ("link_open", "link_close"):
                part.hidden = leads_nowhere
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return mark_safe(html)


def guide_address(name: str, heading: str = "") -> str:
    return reverse("job_guide", args=[name]) + (heading and f"#guide-{heading}")


def _address(link: str) -> str:
    """Return where a link leads in the hall, or "" if it is to the rest of the manual."""
    found = _TO_A_GUIDE.fullmatch(link)
    return guide_address(found[1], (found[2] or "").removeprefix("#")) if found else ""
