"""The plane panel: layers on a canvas, cheap enough to paint afresh at every step."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from render.frame import Panel
from render.layers import Layer, Scale
from render.parts import Json, Parts
from render.ramp import Ramp

_TICKS = 5


@dataclass(frozen=True)
class Axis:
    """`names` stand at 0, 1, 2, ... in place of numbers. With no title and no names, it is left bare.

    marks: the values to tick, in place of round ones.
    """

    title: str
    low: float
    high: float
    names: Sequence[str] = ()
    is_percent: bool = False
    marks: Sequence[float] = ()

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)

    def ticks(self) -> dict[float, str]:
        """Round values, each with its text."""
        if self.names or not self.title:
            return dict(enumerate(self.names))
        if self.marks:
            return {
                value: f"{value + 0.0:.12g}".replace("-", "−") if abs(value) > 1e-300 else "0"
                for value in self.marks
            }
        rough = self.high / _TICKS - self.low / _TICKS
        if not rough > 1e-300:
            return {}
        unit = 10.0 ** math.floor(math.log10(rough))
        step = unit * min((1, 2, 5, 10), key=lambda times: abs(math.log(times * unit / rough)))
        values = [n * step for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        digits = max(6, 2 + int(math.log10(max(abs(self.low), abs(self.high)) / step)))
        times, sign = (100, "%") if self.is_percent else (1, "")
        return {value: f"{value * times:.{digits}g}{sign}".replace("-", "−") for value in values}

    def content(self) -> Json:
        ticks = self.ticks()
        return {"title": self.title, "at": self.scale.places(list(ticks)), "texts": list(ticks.values())}


@dataclass(frozen=True, eq=False)
class Plane(Panel):
    """`alt` says in a sentence what it shows.

    pick: the action that gets a clicked dot's row number.
    place: the action that gets a clicked place, which `place_of` reads.
    ramp: what its colours stand for, which it shows beside its title.
    """

    x: Axis
    y: Axis
    layers: Sequence[Layer]
    alt: str
    title: str = ""
    _: KW_ONLY
    pick: str | None = None
    place: str | None = None
    ramp: Ramp | None = None
    share: float = 1

    def content(self, parts: Parts) -> Json:
        return {
            "kind": "plane",
            "x": parts.add(self.x.content()),
            "y": parts.add(self.y.content()),
            "ramp": self.ramp and parts.add(self.ramp.content()),
            "layers": [layer.pack(self.x.scale, self.y.scale, parts) for layer in self.layers],
            **{name: getattr(self, name) for name in ("alt", "title", "pick", "place")},
        }


def place_of(clicked: str, x: Axis, y: Axis) -> tuple[float, float]:
    """What a plane's `place` action got, in the data's units. The player sends shares of the axes."""
    across, up = np.clip(np.nan_to_num([float(share) for share in clicked.split(",")]), 0, 1).tolist()
    return (1 - across) * x.low + across * x.high, (1 - up) * y.low + up * y.high
