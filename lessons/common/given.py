"""What an exercise gives in place of chance or search: samples, features, classifiers and stumps."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from core import limits
from core.data.dataset import Dataset
from core.ensembles.classifiers import read_classifiers
from core.ensembles.methods import METHODS
from core.ensembles.samples import Samples, count_draws, features_seen
from core.ensembles.settings import PoolSettings
from core.ensembles.training import SETTINGS
from core.errors import InputError
from core.trees.hand import by_subset
from core.trees.tree import Split
from lessons.kit.fields import Coded, Role, field_of, finite
from lessons.kit.screen import Screen

Lines = tuple[Any, ...]

SAMPLES, SUBSPACES, CLASSIFIERS = (
    field_of(each, role=Role.DATA, per_table=True, help=f"{each.help} Type a line for each.")
    for each in (SETTINGS[keyword] for keyword in ("samples", "subspaces", "classifiers"))
)
STUMPS: Coded[tuple[Split, ...]] = Coded(
    "stumps", "Picked stumps", (), Role.SETTING, "For each round, the feature's position and its threshold.",
    per_table=True, read=lambda text: (), write=lambda splits: ",".join(map(split_code, splits)),
)  # fmt: skip
GIVEN_FIELDS = (SAMPLES, SUBSPACES, CLASSIFIERS, STUMPS)


def _fitting(field: Coded[Lines], check: Callable[[Lines, Dataset], object], data: Dataset) -> Coded[Lines]:
    """The field, for what a page can show and this table has."""

    def read(text: str) -> Lines:
        if len(lines := field.read(text)) > limits.MEMBERS:
            raise InputError(f"A page takes up to {limits.MEMBERS} lines, not {len(lines):,}.")
        check(lines, data)
        return lines

    return replace(field, read=read)


def samples_field(data: Dataset) -> Coded[Samples]:
    return _fitting(SAMPLES, count_draws, data)


def pick_given(screen: Screen, data: Dataset, settings: PoolSettings) -> PoolSettings:
    """Those of the samples, the features and the classifiers that the method takes."""
    fields: dict[str, Coded[Any]] = {
        "samples": samples_field(data),
        "subspaces": _fitting(SUBSPACES, features_seen, data),
        "classifiers": _fitting(CLASSIFIERS, read_classifiers, data),
    }
    with screen.more_settings():
        takes = METHODS[settings.method].takes
        return replace(
            settings, **{name: screen.control(field) for name, field in fields.items() if name in takes}
        )


def split_code(split: Split) -> str:
    """ "2:3.5" is a threshold on the second feature, and "1:2-3" sends two categories of the first left."""
    if split.threshold is not None:
        return f"{split.feature + 1}:{split.threshold!r}"
    return f"{split.feature + 1}:{'-'.join(str(code + 1) for code in split.groups[0])}"


def read_split(code: str, data: Dataset) -> Split:
    """From its `split_code`."""
    place, _, test = code.partition(":")
    feature = range(len(data.features)).index(int(place) - 1)
    categories = data.features[feature].categories
    if categories is None:
        return Split(feature, finite(test))
    split = by_subset(data, feature, [range(len(categories)).index(int(n) - 1) for n in test.split("-")])
    if not all(split.groups):
        raise ValueError(code)
    return split


def stumps_field(data: Dataset) -> Coded[tuple[Split, ...]]:
    def read(text: str) -> tuple[Split, ...]:
        try:
            return tuple(read_split(code, data) for code in text.split(",")[: limits.MEMBERS] if code.strip())
        except ValueError:
            raise ValueError(
                "type a feature's position and a threshold for each, as in 1:2.5,1:8.5."
            ) from None

    return replace(STUMPS, read=read)


def pick_stumps(screen: Screen, data: Dataset) -> tuple[Split, ...]:
    """They are on the form only once there are some, where they can be changed or erased."""
    field = stumps_field(data)
    return screen.control(field) if screen[field] else ()
