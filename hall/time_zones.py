"""This module lists time zones for a manager to choose from, the provinces' own first."""

from zoneinfo import available_timezones

from hall.provinces.registry import JURISDICTIONS


def _provinces_zones() -> dict[str, str]:
    """Return each province's usual zone, and then their other zones."""
    provinces = JURISDICTIONS.values()
    named = {each.usual_time_zone: each.time_zones[each.usual_time_zone] for each in provinces}
    for each in provinces:
        for zone, words in each.time_zones.items():
            named.setdefault(zone, words)
    return named


def zone_choices(*also: str) -> dict[str, str]:
    """Return the words for every time zone. `also` keeps a hall's own unusual zone on offer."""
    first = _provinces_zones()
    zones = {*also, *(zone for zone in available_timezones() if "/" in zone)} - first.keys()
    return first | {zone: zone.replace("_", " ") for zone in sorted(zones)}
