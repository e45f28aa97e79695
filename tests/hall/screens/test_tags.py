import re
from datetime import date, time

import pytest
import segno
from barcode import Code128
from django.core.paginator import Paginator
from django.template import Context, RequestContext, Template
from django.template.loader import render_to_string

from tests.hall.screens.specimen import SINGLE, specimen


def render(source, **context):
    return Template("{% load hall %}" + source).render(Context(context))


@pytest.mark.parametrize(
    ("name", "value", "shown"),
    [
        ("money", 123450, "$1,234.50"),
        ("money", 0, "$0.00"),
        ("money", None, "—"),
        ("short_money", 5000, "$50"),
        ("short_money", 1670, "$16.70"),
        ("signed_money", 5, "+$0.05"),
        ("signed_money", -5, "-$0.05"),
        ("plain_money", 123450, "1234.50"),
        ("plain_money", 0, "0.00"),
        ("percent", 3333, "33.33%"),
        ("percent", 10000, "100%"),
        ("percent", 0, "0%"),
        ("ball_label", 15, "B-15"),
        ("ball_label", 16, "I-16"),
        ("ball_label", 75, "O-75"),
    ],
)
def test_filters(name, value, shown):
    assert render("{{ value|" + name + " }}", value=value) == shown


def test_a_pattern_lights_the_squares_of_its_mask():
    picture = render("{% pattern mask %}", mask=1 << 1 | 1 << 23)
    assert re.findall(r'x="(\d+).5" y="(\d+).5"[^>]*"on"', picture) == [("10", "0"), ("30", "40")]


def test_either_number_daubs_a_dual_dab_square():
    squares = [number and (number, number + 7) for number in SINGLE]
    face = render("{% face squares called=called %}", squares=squares, called=[8, 16])
    classes = re.findall(r'class="square (.*?)"', face)
    assert [at for at, each in enumerate(classes) if "daubed" in each] == [0, 1, 12]


def dark_modules(picture):
    runs = re.findall(r"M(\d+) (\d+)h(\d+)", picture)
    return {(int(x) + step, int(y)) for x, y, length in runs for step in range(int(length))}


def test_codes_draw_every_module_inside_a_quiet_zone():
    bars = Code128("R-000123").build()[0]
    assert dark_modules(render('{% barcode "R-000123" %}')) == {
        (x + 10, 0) for x, module in enumerate(bars) if module == "1"
    }
    matrix = segno.make_qr("hall").matrix
    assert dark_modules(render('{% qr "hall" %}')) == {
        (x + 4, y + 4) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark
    }


@pytest.mark.parametrize(
    "tag",
    [
        "colour_chip text",
        "pattern 1 text",
        "barcode text",
        "icon text",
        "field text text value=text hint=text placeholder=text",
        "face squares colour=text label=text",
    ],
)
def test_text_stays_text(tag):
    assert "<i>" not in render("{% " + tag + " %}", text='"><i>', squares=SINGLE)


@pytest.mark.parametrize(
    ("kind", "value", "shown"),
    [
        ("money", 50, "0.50"),
        ("percent", 1250, "12.5"),
        ("number", 0, "0"),
        ("date", date(2026, 3, 8), "2026-03-08"),
        ("time", time(19), "19:00"),
    ],
)
def test_a_field_shows_its_value_as_its_control_takes_it(kind, value, shown):
    assert f'value="{shown}"' in render('{% field "x" "X" kind value %}', kind=kind, value=value)


def test_pagination_keeps_the_filters(rf):
    source = Template('{% include "hall/parts/pagination.html" %}')
    page = Paginator(range(25), 10).page(2)
    links = source.render(RequestContext(rf.get("/?who=ann&page=2"), {"page": page}))
    assert re.findall(r'href="(\?.*?)"', links) == ["?who=ann&amp;page=1", "?who=ann&amp;page=3"]


@pytest.mark.parametrize("layout", ["office", "station", "print"])
def test_only_a_practice_hall_says_practice(layout):
    assert "PRACTICE" in specimen(layout=f"hall/{layout}.html")
    assert "PRACTICE" not in specimen(layout=f"hall/{layout}.html", hall=None)


def test_the_error_page_needs_no_request_or_database():
    assert "Something went wrong" in render_to_string("500.html")
