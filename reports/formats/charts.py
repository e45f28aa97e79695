"""This module lays a chart out as plain marks, which both the page and the PDF then draw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from math import ceil, floor, log10
from typing import NamedTuple

from core.words import short_date, shortened
from reports.formats.words import shown
from reports.framework.results import Chart

WIDTH, HEIGHT, EDGE = 960, 270, 14
LETTER_WIDTH = 7
LONGEST_LABEL = 30
# Each series has its own dashes too, so that colour is never the only sign.
COLOURS = ("#3d31c4", "#e08a00", "#0b8648", "#dc2637", "#1594b8", "#57536e")
LOSS = "#dc2637"
DASHES = ((), (8, 3), (2, 3), (10, 3, 2, 3), (5, 5), (14, 4))


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    tip: str = ""


class Line(NamedTuple):
    points: list[tuple[float, float]]
    colour: str
    width: float = 1
    dashes: tuple[int, ...] = ()


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: str = "start"


@dataclass
class Picture:
    title: str
    description: str
    height: float
    width: float = WIDTH
    rules: list[Line] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def _ticks(chart: Chart) -> list[float]:
    """Return round numbers for the axis, which take in zero and every value."""
    values = [0, *(v for series in chart.series.values() for v in series if v is not None)]
    rough = (max(values) - min(values)) / 5 or 1
    rough = max(rough, {"money": 100, "count": 1}.get(chart.kind, 0))
    power = 10 ** floor(log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    low = floor(min(values) / step)
    return [round(step * n, 9) for n in range(low, max(ceil(max(values) / step), low + 1) + 1)]


def _tick(value: float, kind: str) -> str:
    return shown(value, kind).removesuffix(".00").replace(".0%", "%")


def _name(label: str | date) -> str:
    return shortened(short_date(label) if isinstance(label, date) else label, LONGEST_LABEL)


def _description(chart: Chart) -> str:
    """Describe the chart in words, for someone who cannot see it."""
    sentences = []
    for name, series in chart.series.items():
        known = [
            (v, _name(at)) for v, at in zip(series, chart.labels, strict=True) if v is not None
        ]
        if known:
            low, high = (f"{shown(v, chart.kind)} ({at})" for v, at in (min(known), max(known)))
            sentences.append(f"{name} runs from {low} to {high}.")
    return " ".join(sentences)


def _legend(picture: Picture, chart: Chart, x: float) -> float:
    """Add a legend if there are several series, and return the height where the plot starts."""
    if len(chart.series) < 2:
        return EDGE
    for name, colour, dashes in zip(chart.series, COLOURS, DASHES, strict=False):
        if chart.style == "lines":
            picture.lines.append(Line([(x, 10), (x + 24, 10)], colour, 2.5, dashes))
        else:
            picture.bars.append(Bar(x + 12, 4, 12, 12, colour))
        picture.labels.append(Label(x + 30, 14, _name(name)))
        x += 44 + LETTER_WIDTH * len(_name(name))
    return EDGE + 20


def _scale(ticks: list[float], start: float, end: float) -> Callable[[float], float]:
    """Return a function that turns a value into a position between `start` and `end`."""
    return lambda value: start + (end - start) * (value - ticks[0]) / (ticks[-1] - ticks[0])


def _add_series(
    picture: Picture, chart: Chart, start: float, slot: float, at: Callable[[float], float]
) -> None:
    thick = min(slot * 0.78 / len(chart.series), 56)
    styles = zip(chart.series.items(), COLOURS, DASHES, strict=False)
    for place, ((name, series), colour, dashes) in enumerate(styles):
        known = [(n, start + slot * (n + 0.5), v) for n, v in enumerate(series) if v is not None]
        if chart.style == "lines" and len(known) > 1:
            picture.lines.append(Line([(x, at(v)) for _, x, v in known], colour, 2.5, dashes))
            continue
        for n, middle, value in known:
            edge = middle + thick * (place - len(chart.series) / 2)
            low, high = sorted((at(0), at(value)))
            tip = f"{_name(chart.labels[n])}, {name}: {shown(value, chart.kind)}"
            if chart.style == "ranked":
                fill = LOSS if value < 0 and len(chart.series) == 1 else colour
                picture.bars.append(Bar(low, edge, high - low, thick * 0.92, fill, tip))
            else:
                picture.bars.append(Bar(edge, low, thick * 0.92, high - low, colour, tip))


def _rule(start: tuple[float, float], end: tuple[float, float], tick: float) -> Line:
    return Line([start, end], "#ddd8cb" if tick else "#7d7890")


def _upright(picture: Picture, chart: Chart, names: list[str]) -> None:
    ticks = _ticks(chart)
    left = EDGE + LETTER_WIDTH * max(len(_tick(tick, chart.kind)) for tick in ticks) + 8
    right, bottom = WIDTH - 2 * EDGE, HEIGHT - 26
    at, slot = _scale(ticks, bottom, _legend(picture, chart, left)), (right - left) / len(names)
    for tick in ticks:
        picture.rules.append(_rule((left, at(tick)), (right, at(tick)), tick))
        picture.labels.append(Label(left - 8, at(tick) + 4, _tick(tick, chart.kind), "end"))
    every = ceil((LETTER_WIDTH * max(map(len, names)) + 16) / slot)
    for n in range(0, len(names), every):
        picture.labels.append(Label(left + slot * (n + 0.5), bottom + 18, names[n], "middle"))
    _add_series(picture, chart, left, slot, at)


def _ranked(picture: Picture, chart: Chart, names: list[str]) -> None:
    ticks, slot = _ticks(chart), 12 + 9 * len(chart.series)
    left = EDGE + LETTER_WIDTH * max(map(len, names)) + 8
    top, at = _legend(picture, chart, left) - 8, _scale(ticks, left, WIDTH - 3 * EDGE)
    bottom = top + slot * len(names)
    picture.height = bottom + 26
    for tick in ticks:
        picture.rules.append(_rule((at(tick), top), (at(tick), bottom), tick))
        picture.labels.append(Label(at(tick), bottom + 18, _tick(tick, chart.kind), "middle"))
    for n, name in enumerate(names):
        picture.labels.append(Label(left - 8, top + slot * (n + 0.5) + 4, name, "end"))
    _add_series(picture, chart, top, slot, at)


def pictures(charts: Iterable[Chart]) -> list[Picture]:
    """Lay out these charts, leaving out any that has nothing to show."""
    drawn = []
    for chart in charts:
        if any(value for series in chart.series.values() for value in series):
            picture = Picture(chart.title, _description(chart), HEIGHT)
            lay_out = _ranked if chart.style == "ranked" else _upright
            lay_out(picture, chart, [_name(label) for label in chart.labels])
            drawn.append(picture)
    return drawn
