"""What decides an ensemble, besides its training rows."""

from dataclasses import dataclass
from typing import Annotated

from core import limits
from core.ensembles.classifiers import CLASSIFIER_LINES
from core.ensembles.methods import BOOSTERS, LEARNERS, METHODS, MIXED_ALGORITHMS, Booster
from core.ensembles.samples import FEATURE_LISTS, SAMPLE_LISTS, Samples, Subspaces
from core.settings import Seed, Setting, declared
from core.trees.criteria import CRITERION_NAMES
from core.trees.settings import TreeSettings
from core.trees.tree import Split
from core.trees.weights import ClassWeight, LeastShare
from core.values import Integers, Limits, Names, Reals

NO_DEPTH_LIMIT = 0

_METHOD = Setting(
    "Method",
    "How the members are made.",
    Names({key: each.title for key, each in (METHODS | BOOSTERS).items()}),
)
_MEMBERS = Setting(
    "Members", "How many members, or rounds of boosting.", Integers(1, limits.TRAINED_MEMBERS),
    keyword="members", usual="25, or 6 for mixed",
)  # fmt: skip
_DEPTH = Setting(
    "Depth", "The greatest depth of each tree. A stump has 1.", Limits(0, limits.ROWS, NO_DEPTH_LIMIT),
    keyword="max_depth", link="depth",
    usual="none; 1 for adaboost unless with c45; 3 for gradient and newton",
)  # fmt: skip
_MIN_LEAF = declared(TreeSettings)["min_leaf"]
_SIZES = Reals(0, limits.TARGET_SIZE, step=1)


# fmt: off
@dataclass(frozen=True)
class PoolSettings:
    """None asks for the method's usual value.

    algorithms: those that a mixed pool takes in turn, in place of a `learner`.
    stumps: the splits of AdaBoost's first rounds, in place of the learner's search.
    """

    method: Annotated[str, _METHOD] = "bagging"
    members: Annotated[int, _MEMBERS] = 25
    learner: Annotated[str, Setting("Each member is", "The base learner.", Names(LEARNERS))] = "cart"
    depth: Annotated[int | None, _DEPTH] = None
    features: Annotated[int | None, Setting(
        "Features drawn", "How many features a subspace member sees, or a forest's node chooses from.",
        Integers(1, limits.COLUMNS), keyword="max_features", usual="half; for forest, the square root",
    )] = None
    algorithms: tuple[str, ...] = MIXED_ALGORITHMS
    seed: Seed = 0
    criterion: Annotated[str | None, Setting(
        "Criterion", "How the trees rank splits. By misclassification error, a stump has the least ε.",
        CRITERION_NAMES, usual="the learner's",
    )] = None
    samples: Annotated[Samples, Setting(
        "Given samples", "Each member's rows, by their numbers from 1, in place of random draws.",
        SAMPLE_LISTS, usual="drawn",
    )] = ()
    stumps: tuple[Split, ...] = ()
    min_leaf: Annotated[int | None, _MIN_LEAF] = None
    sample_share: Annotated[float, Setting(
        "Sample size", "A bootstrap sample's size, as a share of the rows.",
        Reals(0, 1, step=0.05, above_low=True),
    )] = 1.0
    class_weight: ClassWeight = None
    least_share: LeastShare = 0
    subspaces: Annotated[Subspaces, Setting(
        "Given features", "The features that each member may use, in place of random draws.",
        FEATURE_LISTS, usual="drawn",
    )] = ()
    classifiers: Annotated[tuple[str, ...], Setting(
        "Given classifiers",
        "Each round of AdaBoost takes the one of least weighted error, as it stands. One is a test such as "
        "x < 2.5 -> yes, or the rows that it gets wrong, such as wrong on 3, 4.",
        CLASSIFIER_LINES, usual="the learner's", for_classes=True,
    )] = ()


@dataclass(frozen=True)
class BoostSettings:
    """None asks for the method's usual value."""

    method: Annotated[str, _METHOD] = "gradient"
    rounds: Annotated[int, _MEMBERS] = 25
    depth: Annotated[int, _DEPTH] = 3
    learning_rate: Annotated[float | None, Setting(
        "Learning rate", "Shrinks every tree's output.", Reals(0, 1, step=0.05),
        usual="0.1, or 0.3 for newton",
    )] = None
    start: Annotated[float | None, Setting(
        "Start", "F₀, on the scale of the score.", Reals(-limits.TARGET_SIZE, limits.TARGET_SIZE),
        usual="the mean, or the log-odds",
    )] = None
    subsample: Annotated[float, Setting(
        "Share of the rows in a round", "Each round draws this share of the rows, without replacement.",
        Reals(0, 1, step=0.05, above_low=True),
    )] = 1.0
    penalty: Annotated[float, Setting(
        "λ", "Shrinks every leaf of Newton boosting.", _SIZES,
        keyword="reg_lambda", flag="lambda", link="lambda",
    )] = 1.0
    gamma: Annotated[float, Setting("γ", "The least gain of a split in Newton boosting.", _SIZES)] = 0.0
    min_cover: Annotated[float, Setting(
        "Least cover", "The least H on each side of a split in Newton boosting.", _SIZES,
    )] = 1.0
    seed: Seed = 0
    min_leaf: Annotated[int, _MIN_LEAF] = 1
    class_weight: ClassWeight = None
    least_share: LeastShare = 0

    @property
    def booster(self) -> Booster:
        return BOOSTERS[self.method]

    @property
    def rate(self) -> float:
        return self.booster.usual_rate if self.learning_rate is None else self.learning_rate
# fmt: on
