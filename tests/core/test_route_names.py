"""Routes have names, and templates ask for addresses by them."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import get_resolver, resolve, reverse
from django.utils.text import smart_split

from core.web.api import ROUTES
from hall.web.pages import PAGES

URL_TAG = re.compile(r"""\{% url ["']([\w:]+)["'](.*?)(?: as \w+)? %\}""")
# A script gives an address whole, or gives its end to the sender of the console or of a device.
SPELLED = {
    r"""["`](?:/api/v1/|\$\{API\})((?:\$\{[^}]*\}|[^"`?])+)""": "",
    r"""\bsend\(["`](?!/)((?:\$\{[^}]*\}|[^"`?])+)""": "",
    r"""\bcall\("[A-Z]+", ["`]((?:\$\{[^}]*\}|[^"`?])*)""": "play/",
}
PART = re.compile(r"<[^>]+>")


@pytest.fixture(scope="module")
def templates():
    [folder] = settings.TEMPLATES[0]["DIRS"]
    found = {path: path.read_text(encoding="utf-8") for path in Path(folder).rglob("*.html")}
    assert found
    return found


@pytest.fixture(scope="module")
def addresses():
    assert get_resolver().url_patterns  # Reading them registers every route and page.
    pages = {page.view.__name__: page.address for page in PAGES}
    return pages | {f"api:{route.name}": route.address for route in ROUTES}


@pytest.mark.usefixtures("addresses")
def test_each_name_leads_to_its_own_route():
    for route in ROUTES:
        address = reverse(f"api:{route.name}", args=[7] * len(PART.findall(route.address)))
        assert address == "/api/v1/" + PART.sub("7", route.address)
        assert resolve(address).func.cls.routes[route.method] is route


def test_no_template_spells_out_an_address_of_the_api(templates):
    spelled = [str(path) for path, text in templates.items() if "api/v1" in text]
    assert spelled == [], "Write {% url 'api:NAME' %}, with the route's operation id."


def test_templates_name_real_routes_with_all_their_arguments(templates, addresses):
    needed = {name: len(PART.findall(address)) for name, address in addresses.items()}
    uses = [
        (str(path), name, len(list(smart_split(arguments))))
        for path, text in templates.items()
        for name, arguments in URL_TAG.findall(text)
    ]
    assert any(name.startswith("api:") for _, name, _ in uses)
    assert [(path, name) for path, name, given in uses if needed.get(name) != given] == []


def leads_to_a_route(spelled):
    """A `${}` stands for one part of the address, or for several at either end."""
    words = [re.escape(each) for each in re.split(r"\$\{[^}]*\}", spelled)]
    pattern = re.sub(r"^\[\^/\]\*|\[\^/\]\*$", ".*", "[^/]*".join(words))
    return any(re.fullmatch(pattern, PART.sub("7", route.address)) for route in ROUTES)


@pytest.mark.usefixtures("addresses")
def test_every_address_that_a_script_spells_leads_to_a_route():
    spelled = {
        (path.name, start + address)
        for path in Path(settings.STATICFILES_DIRS[0]).rglob("*.js")
        for pattern, start in SPELLED.items()
        for address in re.findall(pattern, path.read_text(encoding="utf-8"))
    }
    assert {("shop.js", "play/purchases/"), ("balls.js", "games/${id}/balls/")} <= spelled
    assert not leads_to_a_route("games/${id}/ball/")
    assert [each for each in sorted(spelled) if not leads_to_a_route(each[1])] == []
