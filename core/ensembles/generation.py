"""Generation: train a pool by one of the methods."""

from core import limits
from core.data.dataset import Dataset
from core.ensembles.adaboost import adaboost
from core.ensembles.bagging import by_chance
from core.ensembles.methods import LEARNERS, METHODS
from core.ensembles.mixed import mixed
from core.ensembles.pool import Pool
from core.ensembles.settings import PoolSettings
from core.errors import InputError
from core.notation import count
from core.progress import Progress, unwatched
from core.trees.settings import PRESETS, presets_for
from core.trees.weights import refuse_weights

_TRAINERS = {
    "bagging": by_chance,
    "subspace": by_chance,
    "forest": by_chance,
    "adaboost": adaboost,
    "mixed": mixed,
}


def generate_pool(data: Dataset, settings: PoolSettings, progress: Progress = unwatched) -> Pool:
    """Train a pool on every row of `data`."""
    _check(data, settings)
    return _TRAINERS[settings.method](data, settings, progress)


def learners_for(method: str, is_regression: bool) -> list[str]:
    """A forest draws features at a tree's nodes, and only CART and ID3 predict numbers."""
    trees = presets_for(is_regression)
    takes_models = not METHODS[method].draws_at_nodes and not is_regression
    return [key for key in LEARNERS if key in trees or (takes_models and key not in PRESETS)]


def _check(data: Dataset, settings: PoolSettings) -> None:
    method = METHODS[settings.method]
    if data.is_regression and not method.averages:
        raise InputError(
            f"{method.title} needs classes here, and '{data.target.name}' is a number. "
            "The other pools can average numbers, and gradient boosting adds them up."
        )
    if "learner" not in method.takes:
        refuse_weights(
            data, settings.class_weight, "a mixed pool", "Use trees: bagging, a forest or boosting."
        )
        return
    learner = LEARNERS[settings.learner]
    if settings.learner not in PRESETS and not method.boosts:
        refuse_weights(data, settings.class_weight, learner, "Use CART or ID3.")
    for given, what in ((settings.samples, "samples"), (settings.subspaces, "sets of features")):
        if given and len(given) != settings.members:
            raise InputError(
                f"For {count(settings.members, 'member')}, give as many {what}, not {len(given):,}."
            )
    if settings.learner not in learners_for(settings.method, data.is_regression):
        reason = "predicts classes, not numbers" if data.is_regression else "is no tree, as a forest needs"
        raise InputError(f"{learner} {reason}.")
    most = limits.TRAINED_MEMBERS if settings.learner in PRESETS else limits.MODEL_MEMBERS
    most = min(most, limits.MEMBER_ROWS // len(data))
    if not 1 <= settings.members <= most:
        raise InputError(
            f"A pool of {learner} on {len(data):,} rows has 1 to {most:,} members, not {settings.members:,}."
        )
