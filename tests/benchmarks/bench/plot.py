"""Time against board size as an SVG picture, with both axes logarithmic."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

WIDTH, HEIGHT = 760, 440
LEFT, RIGHT, TOP, BOTTOM = 70, 710, 70, 385

# They differ in shape too, for readers who cannot tell the colours apart.
MARKS = (("#1565e0", "m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0z"),
         ("#d97a00", "m0-5l5 9h-10z"),
         ("#10151f", "m-4-4h8v8h-8z"))


class Point(NamedTuple):
    cells: int
    seconds: float
    answered: bool


@dataclass
class Series:
    name: str
    joined: bool = False
    points: list[Point] = field(default_factory=list)

    def add(self, cells: int, seconds: float, answered: bool) -> None:
        self.points.append(Point(cells, seconds, answered))


class Axis:
    """Maps the whole decades around some values to a range of pixels."""

    def __init__(self, values: Sequence[float], first_pixel: int, last_pixel: int) -> None:
        least = math.floor(math.log10(min(values)))
        self.decades = range(least, max(math.ceil(math.log10(max(values))), least + 1) + 1)
        self.first_pixel = first_pixel
        self.pixels_a_decade = (last_pixel - first_pixel) / (len(self.decades) - 1)

    def __call__(self, value: float) -> int:
        decades = math.log10(value) - self.decades[0]
        return round(self.first_pixel + decades * self.pixels_a_decade)

    def ticks(self) -> list[float]:
        return [10.0**decade for decade in self.decades]


def text(x: float, y: float, anchor: str, words: str) -> str:
    return f"<text x='{x}' y='{y}' text-anchor='{anchor}'>{words}</text>"


def grid(x_of: Axis, y_of: Axis) -> Iterator[str]:
    for cells in x_of.ticks():
        yield f"<path d='M{x_of(cells)} {TOP}V{BOTTOM}' stroke='#dbe6f2'/>"
        yield text(x_of(cells), BOTTOM + 18, "middle", f"{cells:,.0f}")
    for seconds in y_of.ticks():
        yield f"<path d='M{LEFT} {y_of(seconds)}H{RIGHT}' stroke='#dbe6f2'/>"
        label = f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms"
        yield text(LEFT - 8, y_of(seconds) + 4, "end", label)
    yield text((LEFT + RIGHT) / 2, HEIGHT - 14, "middle", "Cells on the board")
    yield text(LEFT, 52, "start", "Time for one puzzle. A hollow mark stands for no right answer.")


def marks(series: Series, number: int, x_of: Axis, y_of: Axis) -> Iterator[str]:
    colour, shape = MARKS[number % len(MARKS)]
    legend_x = LEFT + 4 + 190 * number
    yield text(legend_x + 12, 30, "start", series.name)
    yield f"<g fill='{colour}' fill-opacity='.6' stroke='{colour}'>"
    yield f"<path d='M{legend_x} 26{shape}'/>"
    places = [f"{x_of(point.cells)} {y_of(point.seconds)}" for point in series.points]
    if series.joined:
        yield f"<path d='M{'L'.join(places)}' fill='none' stroke-width='2'/>"
    for place, point in zip(places, series.points):
        yield f"<path d='M{place}{shape}' fill='{colour if point.answered else 'none'}'/>"
    yield "</g>"


def draw(all_series: Sequence[Series]) -> str:
    """Each series needs a point."""
    points = [point for series in all_series for point in series.points]
    x_of = Axis([point.cells for point in points], LEFT, RIGHT)
    y_of = Axis([point.seconds for point in points], BOTTOM, TOP)
    lines = [f"<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{HEIGHT}'"
             f" viewBox='0 0 {WIDTH} {HEIGHT}' font-family='system-ui, sans-serif'"
             " font-size='13' fill='#34435a'>",
             "<title>Time against board size</title>",
             f"<rect width='{WIDTH}' height='{HEIGHT}' rx='14' fill='#fbfdff'/>",
             *grid(x_of, y_of)]
    for number, series in enumerate(all_series):
        lines += marks(series, number, x_of, y_of)
    return "\n".join([*lines, "</svg>\n"])
