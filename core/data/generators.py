"""Made-up data with a known shape. `noise` is the spread of the jitter, in the features' units."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Column, Dataset
from core.errors import InputError

FEWEST_ROWS = 20
_Points = tuple[Floats, Any]


def _moons(size: int, noise: float, seed: int) -> _Points:
    from sklearn.datasets import make_moons

    X, y = make_moons(size, noise=noise, random_state=seed)
    return X, y


def _circles(size: int, noise: float, seed: int) -> _Points:
    from sklearn.datasets import make_circles

    X, y = make_circles(size, noise=noise / 2, factor=0.5, random_state=seed)
    return X, y


def _blobs(size: int, noise: float, seed: int) -> _Points:
    from sklearn.datasets import make_blobs

    centres = [(-1, -0.6), (1, -0.6), (0, 1)]
    X, y = make_blobs(size, centers=centres, cluster_std=0.15 + 2 * noise, random_state=seed)
    return X, y


def _xor(size: int, noise: float, seed: int) -> _Points:
    """The four corners get equal shares, so that neither feature alone says anything about the class."""
    corner = np.arange(size) % 4
    bits = np.column_stack([corner // 2, corner % 2])
    return bits + np.random.default_rng(seed).normal(0, noise, bits.shape), bits[:, 0] ^ bits[:, 1]


def _sine(size: int, noise: float, seed: int) -> _Points:
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 2 * np.pi, size))
    return x[:, None], np.round(np.sin(x) + rng.normal(0, noise, size), 3)


@dataclass(frozen=True)
class Generator:
    make: Callable[[int, float, int], _Points]
    classes: tuple[str, ...] | None
    good_for: str


GENERATORS = {
    "moons": Generator(_moons, ("A", "B"), "Two interlocking arcs: a curved boundary from straight cuts."),
    "circles": Generator(_circles, ("A", "B"), "A ring around a disc: no single cut helps much."),
    "xor": Generator(_xor, ("A", "B"), "Opposite corners share a class: only two cuts together help."),
    "blobs": Generator(_blobs, ("A", "B", "C"), "Three overlapping clouds: more than two classes."),
    "sine": Generator(_sine, None, "A noisy wave: regression as a staircase."),
}


def generate(name: str, size: int = 300, noise: float = 0.25, seed: int = 0) -> Dataset:
    if not FEWEST_ROWS <= size <= limits.GENERATED_ROWS:
        raise InputError(f"Generated data has {FEWEST_ROWS} to {limits.GENERATED_ROWS:,} rows, not {size:,}.")
    generator = GENERATORS[name]
    X, y = generator.make(size, noise, seed)
    names = ("x1", "x2") if X.shape[1] == 2 else ("x",)
    return Dataset(
        name=name,
        features=tuple(Column(feature) for feature in names),
        target=Column("class" if generator.classes else "y", generator.classes),
        X=np.round(X, 3).astype(np.float64),  # short enough to check by hand
        y=np.asarray(y, dtype=np.float64),
        row_numbers=np.arange(1, size + 1),
    )
