"""A number as a colour."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Ints
from core.notation import significant
from render import palette
from render.parts import Json

_RISING = (  # viridis
    "#440154", "#482878", "#3E4989", "#31688E", "#26828E",
    "#1F9E89", "#35B779", "#6ECE58", "#B5DE2B", "#FDE725",
)  # fmt: skip
_SIGNED = ("#0072B2", "#F2F2F2", "#D55E00")
_LEVELS = 33


@dataclass(frozen=True)
class Ramp:
    """One that `is_signed` is pale in its middle. Values past an end take its colour."""

    title: str
    low: float
    high: float
    is_signed: bool = False

    @classmethod
    def over(cls, title: str, values: ArrayLike) -> "Ramp":
        return cls(title, float(np.min(values)), float(np.max(values)))

    @classmethod
    def around_zero(cls, title: str, values: ArrayLike) -> "Ramp":
        reach = float(np.abs(values).max())
        return cls(title, -reach, reach, is_signed=True)

    @property
    def inks(self) -> list[str]:
        """A colour for each level."""
        return _blended(_SIGNED if self.is_signed else _RISING)

    def levels(self, values: ArrayLike) -> Ints:
        span = self.high / 2 - self.low / 2  # halves cannot overflow
        shares = (np.asarray(values) / 2 - self.low / 2) / span if span else np.full(np.shape(values), 0.5)
        return np.asarray(np.rint(np.nan_to_num(shares).clip(0, 1) * (_LEVELS - 1)), dtype=np.intp)

    def colours(self, values: ArrayLike) -> list[str]:
        return [self.inks[level] for level in self.levels(values).tolist()]

    def content(self) -> Json:
        low, high = significant(self.low, 3), significant(self.high, 3)
        return {"before": f"{self.title}  {low}", "after": high, "inks": self.inks}


@cache
def _blended(stops: tuple[str, ...]) -> list[str]:
    places, channels = np.linspace(0, len(stops) - 1, _LEVELS), np.transpose(list(map(palette.rgb, stops)))
    mixed = np.transpose([np.interp(places, range(len(stops)), channel) for channel in channels])
    return ["#" + bytes(colour).hex() for colour in mixed.round().astype(int).tolist()]
