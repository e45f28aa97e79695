"""Time zones as a manager chooses them: the provinces' own first, in words."""

from zoneinfo import available_timezones

NEARBY = {
    "America/Toronto": "Ontario (Eastern)",
    "America/Edmonton": "Alberta",
    "America/Winnipeg": "Northwestern Ontario (Central)",
    "America/Atikokan": "Atikokan (no clock changes)",
}


def zone_choices(*also: str) -> dict[str, str]:
    zones = {*also, *(zone for zone in available_timezones() if "/" in zone)} - NEARBY.keys()
    return NEARBY | {zone: zone.replace("_", " ") for zone in sorted(zones)}
