"""What an exercise gives in place of chance or search: bootstrap samples, and AdaBoost's stumps."""

from dataclasses import replace

from core import limits
from core.data.dataset import Dataset
from core.ensembles.samples import Samples, count_draws, read_samples, write_samples
from core.errors import InputError
from core.trees.hand import by_subset
from core.trees.tree import Split
from lessons.kit.fields import Coded, Role, finite
from lessons.kit.screen import Screen

SAMPLES: Coded[Samples] = Coded(
    "samples", "Given samples", (), Role.DATA,
    "Type or paste a line for each member, with the numbers of its rows. A colon also ends a line.",
    per_table=True, read=lambda text: (), write=lambda samples: write_samples(samples, ":"), lines=3,
)  # fmt: skip
STUMPS: Coded[tuple[Split, ...]] = Coded(
    "stumps", "Picked stumps", (), Role.SETTING, "For each round, the feature's position and its threshold.",
    per_table=True, read=lambda text: (), write=lambda splits: ",".join(map(split_code, splits)),
)  # fmt: skip


def samples_field(data: Dataset) -> Coded[Samples]:
    def read(text: str) -> Samples:
        try:
            samples = read_samples(text.replace(":", "\n")) if text.strip() else ()
            count_draws(samples, data)
        except InputError as error:
            raise ValueError(error) from None
        return samples

    return replace(SAMPLES, read=read)


def pick_samples(screen: Screen, data: Dataset) -> Samples:
    with screen.more_settings():
        return screen.control(samples_field(data))


def split_code(split: Split) -> str:
    """ "2:3.5" is a threshold on the second feature, and "1:2-3" sends two categories of the first left."""
    if split.threshold is not None:
        return f"{split.feature + 1}:{split.threshold!r}"
    return f"{split.feature + 1}:{'-'.join(str(code + 1) for code in split.groups[0])}"


def stumps_field(data: Dataset) -> Coded[tuple[Split, ...]]:
    def read_split(text: str) -> Split:
        place, _, test = text.partition(":")
        feature = range(len(data.features)).index(int(place) - 1)
        categories = data.features[feature].categories
        if categories is None:
            return Split(feature, finite(test))
        split = by_subset(data, feature, [range(len(categories)).index(int(n) - 1) for n in test.split("-")])
        if not all(split.groups):
            raise ValueError(text)
        return split

    def read(text: str) -> tuple[Split, ...]:
        try:
            return tuple(map(read_split, filter(str.strip, text.split(",")[: limits.MEMBERS])))
        except ValueError:
            raise ValueError(
                "type a feature's position and a threshold for each, as in 1:2.5,1:8.5."
            ) from None

    return replace(STUMPS, read=read)


def pick_stumps(screen: Screen, data: Dataset) -> tuple[Split, ...]:
    """They are on the form only once there are some, where they can be changed or erased."""
    field = stumps_field(data)
    return screen.control(field) if screen[field] else ()
