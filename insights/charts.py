"""The geometry of the Insights tab's pictures, in percent of their frames."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.forms.utils import flatatt
from django.utils.safestring import SafeString

BAR_SHARE = 0.72


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def attributes(self) -> SafeString:
        return flatatt({name: f"{value:.2f}%" for name, value in self._asdict().items()})


WHOLE = Box(0, 0, 100, 100)


@dataclass
class Series:
    label: str
    colour: str
    counts: Mapping[date, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())


@dataclass
class Bar:
    day: date
    column: Box
    parts: list[tuple[Series, int, Box]]


@dataclass
class Chart:
    """Stacked bars, one for each day. The first series is at the bottom."""

    title: str
    figure: str
    note: str
    days: Sequence[date]
    series: Sequence[Series]

    @property
    def top(self) -> int:
        return max(sum(each.counts[day] for each in self.series) for day in self.days)

    def bars(self) -> list[Bar]:
        step, unit, bars = 100 / len(self.days), 100 / (self.top or 1), []
        for number, day in enumerate(self.days):
            x, counts = step * (number + (1 - BAR_SHARE) / 2), [each.counts[day] for each in self.series]
            parts = [
                (each, count, Box(x, 100 - unit * reached, step * BAR_SHARE, unit * count))
                for each, count, reached in zip(self.series, counts, accumulate(counts), strict=True)
            ]
            bars.append(Bar(day, Box(step * number, 0, step, 100), parts))
        return bars


def treemap(sizes: Sequence[int], aspect: float, box: Box = WHOLE) -> list[Box]:
    """A tile for each size, with an area in proportion. `aspect` is the frame's width over its height."""
    if len(sizes) < 2:
        return [box] * len(sizes)
    sums = list(accumulate(sizes))
    cut = min(range(1, len(sizes)), key=lambda cut: abs(sums[cut - 1] - sums[-1] / 2))
    share, (x, y, width, height) = sums[cut - 1] / sums[-1], box
    if width * aspect >= height:
        first, second = (
            Box(x, y, width * share, height),
            Box(x + width * share, y, width * (1 - share), height),
        )
    else:
        first, second = (
            Box(x, y, width, height * share),
            Box(x, y + height * share, width, height * (1 - share)),
        )
    return treemap(sizes[:cut], aspect, first) + treemap(sizes[cut:], aspect, second)
