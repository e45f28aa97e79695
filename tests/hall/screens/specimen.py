"""A page that uses every shared component."""

import re
from pathlib import Path
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from django.contrib.staticfiles import finders
from django.template import Context, Template

from hall.web.pages import MENU_GROUPS, MenuGroup, MenuItem

COLOURS = "blue orange green yellow pink grey red purple brown white olive aqua black tan"
SINGLE = [0 if at == 12 else at % 5 * 15 + at // 5 + 1 for at in range(25)]


def specimen(**context):
    menu = [
        MenuGroup(
            name, [MenuItem(f"{name} {n}", "#", (name, n) == ("Set-up", 2)) for n in range(6)]
        )
        for name in MENU_GROUPS
    ]
    defaults = {
        "hall": SimpleNamespace(
            name="Sample Hall", practice=True, zone=ZoneInfo("America/Toronto")
        ),
        "user": SimpleNamespace(name="Manager", username="manager", pk=1),
        "csrf_token": "token",
        "menu": menu,
        "single": SINGLE,
        "dual": [number and (number, number + 7) for number in SINGLE],
        "called": [1, 16, 31, 46, 61, 9, 50, 33],
        "colours": COLOURS.split(),
        "sizes": [3, 6, 9],
        "icons": re.findall('id="(.+?)"', Path(finders.find("hall/icons.svg")).read_text()),
    }
    source = Path(__file__).with_suffix(".html").read_text()
    return Template(source).render(Context(defaults | context))
