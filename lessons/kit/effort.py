"""About how long work takes, in seconds and on the high side. A host orders its jobs by these guesses."""

from core import limits
from core.data.dataset import Dataset
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.settings import BoostSettings, PoolSettings

PRUNING = 4  # full trees that it costs to grow one and then prune, winnow or make rules of it
COMPARING = 14  # and to try every method, or every value of a setting

SCORING_A_STEP = 3e-4
A_SHUFFLE = 0.002  # of one column, for one member
STACKING_A_MEMBER = 0.1  # in one fold
A_PROBLEM = 0.01
A_FILE, A_FRAME = 1, 0.03  # for each screen in an export, and for each of its steps
A_WORKBOOK, A_BYTE_OF_TEXT, A_BYTE_OF_A_WALKTHROUGH = 1, 4e-6, 2e-7

_A_TREE, _A_CELL = 0.0015, 2e-6
_A_POOL = 0.02
_A_MODEL, _A_MODELS_ROW = 0.02, 6e-5  # of scikit-learn's
_A_BOOSTED_NODE, _A_BOOSTED_CELL = 2e-4, 1e-7


def tree_seconds(data: Dataset, most_rows: int = limits.ROWS) -> float:
    """One full tree."""
    return _A_TREE + _A_CELL * min(len(data), most_rows) * len(data.features)


def members_seconds(train: Dataset, settings: PoolSettings) -> float:
    each = _A_CELL * min(train.X.size, limits.TRIAL_CELLS / settings.members)
    if settings.method == "mixed" or settings.learner in ALGORITHMS:
        each += _A_MODEL + _A_MODELS_ROW * min(len(train), limits.SLOW_MEMBER_ROWS)
    elif settings.method == "adaboost":  # other trees grow together
        each += _A_TREE
    return _A_POOL + settings.members * each


def boosting_seconds(train: Dataset, settings: BoostSettings) -> float:
    trees = settings.rounds * (len(train.classes) if len(train.classes) > 2 else 1)
    depth = min(settings.depth or len(train), len(train).bit_length())
    cells = min(trees * train.X.size, limits.TRIAL_CELLS)
    return float(trees * _A_BOOSTED_NODE * 2**depth + _A_BOOSTED_CELL * depth * cells)
