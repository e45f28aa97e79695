import re
from datetime import UTC, datetime, time
from pathlib import Path
from zoneinfo import ZoneInfo

from django.template import Context, Template
from django.utils import timezone

from core.utc_offsets import coming_utc_offsets


def test_a_page_writes_a_moment_in_the_halls_zone():
    page = Template('{% load hall %}{{ at|clock:"M j" }}|{{ noon|clock }}|{{ never|clock }}')
    values = {"at": datetime(2027, 3, 2, 5, 5, tzinfo=UTC), "noon": time(12), "never": None}

    with timezone.override("America/Toronto"):
        assert page.render(Context(values)) == "Mar 2, 12:05 AM|12:00 PM|"


def test_no_page_has_a_time_format_of_its_own():
    pages = list((Path(__file__).parents[2] / "templates").rglob("*.html"))

    assert pages
    assert [page.name for page in pages if re.search(r"\bg:i|[ap]\.m\.", page.read_text())] == []


def test_screens_are_given_the_offset_in_force_and_the_next_to_the_second(clock):
    winter, summer = datetime(2026, 11, 1, 6, tzinfo=UTC), datetime(2027, 3, 14, 7, tzinfo=UTC)

    assert coming_utc_offsets(ZoneInfo("America/Toronto")) == [
        (winter.timestamp(), -300),
        (summer.timestamp(), -240),
    ]
    assert [minutes for _, minutes in coming_utc_offsets(ZoneInfo("America/Atikokan"))] == [-300]
