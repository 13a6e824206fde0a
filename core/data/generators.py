"""Made-up data with a known shape. `noise` is the spread of the jitter, in the features' units.

For a seed, moons, circles and blobs are the very points of scikit-learn's generators, hence `RandomState`.
Importing those would add a second or more to a first lesson.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats
from core.data.dataset import Column, Dataset

FEWEST_ROWS, USUAL_ROWS, USUAL_NOISE = 20, 300, 0.25
_Points = tuple[Floats, Any]


def _arc(rows: int, is_ring: bool = False) -> Floats:
    """Evenly spaced points on the upper half of the unit circle, or on all of it: (rows, 2)."""
    angle = np.linspace(0, 2 * np.pi if is_ring else np.pi, rows, endpoint=not is_ring)
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _jittered(first: Floats, second: Floats, noise: float, seed: int) -> _Points:
    """Two classes' points, shuffled and then blurred."""
    rng, points = np.random.RandomState(seed), np.concatenate([first, second])
    order = rng.permutation(len(points))
    return points[order] + rng.normal(0, noise, points.shape), order >= len(first)


def _moons(size: int, noise: float, seed: int) -> _Points:
    lower = 1 - _arc(size - size // 2) - (0, 0.5)
    return _jittered(_arc(size // 2), lower, noise, seed)


def _circles(size: int, noise: float, seed: int) -> _Points:
    inner = _arc(size - size // 2, is_ring=True) / 2
    return _jittered(_arc(size // 2, is_ring=True), inner, noise / 2, seed)


def _blobs(size: int, noise: float, seed: int) -> _Points:
    rng, centres = np.random.RandomState(seed), np.array([(-1, -0.6), (1, -0.6), (0, 1)])
    blob = np.sort(np.arange(size) % len(centres))
    points, order = rng.normal(centres[blob], 0.15 + 2 * noise), rng.permutation(size)
    return points[order], blob[order]


def _xor(size: int, noise: float, seed: int) -> _Points:
    """The four corners get equal shares, so that neither feature alone says anything about the class."""
    corner = np.arange(size) % 4
    bits = np.column_stack([corner // 2, corner % 2])
    return bits + np.random.default_rng(seed).normal(0, noise, bits.shape), bits[:, 0] ^ bits[:, 1]


def _rare(size: int, noise: float, seed: int) -> _Points:
    """One row in twenty lies in a small cloud at the edge of a large one."""
    rng = np.random.default_rng(seed)
    is_rare = rng.permutation(size) < max(size // 20, 1)
    spread = np.where(is_rare, 0.35 + noise, 0.75 + noise)
    return rng.normal(np.outer(is_rare, (1.5, 1.3)), spread[:, None]), is_rare


def _sine(size: int, noise: float, seed: int) -> _Points:
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 2 * np.pi, size))
    return x[:, None], np.round(np.sin(x) + rng.normal(0, noise, size), 3)


def _line(size: int, noise: float, seed: int) -> _Points:
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 10, size))
    return x[:, None], np.round(1 + x / 2 + rng.normal(0, noise, size), 3)


def _hill(size: int, noise: float, seed: int) -> _Points:
    rng = np.random.default_rng(seed)
    X = rng.uniform(0, 10, (size, 2))
    height = 5 * np.exp(-(((X - (6.5, 6)) / (3.5, 4.5)) ** 2).sum(axis=1))
    return X, np.round(height + rng.normal(0, noise, size), 3)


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
    "rare": Generator(_rare, ("no", "yes"), "One row in twenty is yes: accuracy says little."),
    "sine": Generator(_sine, None, "A noisy wave: regression as a staircase."),
    "line": Generator(_line, None, "A noisy straight line: what a tree says past its data."),
    "hill": Generator(_hill, None, "A noisy hill over two features: regression as a partition."),
}


def generate(name: str, size: int = USUAL_ROWS, noise: float = USUAL_NOISE, seed: int = 0) -> Dataset:
    generator = GENERATORS[name]
    X, y = generator.make(size, noise, seed)
    features = tuple(map(Column, ("x1", "x2") if X.shape[1] == 2 else ("x",)))
    target = Column("class" if generator.classes else "y", generator.classes)
    return Dataset.numbered(name, features, target, np.round(X, 3), y)  # short enough to check by hand
