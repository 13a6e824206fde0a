"""Ways of keeping a tree small, side by side on the same rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import TIE, Floats
from core.data.dataset import Dataset
from core.data.splits import Partition, partition, sampled
from core.notation import count
from core.progress import Progress, unwatched
from core.repeats import Repeats
from core.trees.criteria import VARIANCE
from core.trees.growth import grow
from core.trees.inspection import Group
from core.trees.recipe import PRUNING_TITLES, Recipe, finish, pruning_methods
from core.trees.routing import score
from core.trees.settings import TreeSettings
from core.trees.stopping import Stopping
from core.trees.tree import Tree
from core.trees.tuning import TUNABLE, grow_or_reuse

REPEATED_ROWS = 2_000  # past this, repeated splits use a sample
LEVELS = (0.001, 0.01, 0.05, 0.25, 0.5)  # of significance
FULL = "Full tree"
_LEAF_LIMITS = 14


@dataclass(frozen=True, eq=False)
class Outcome:
    """A finished tree, and its accuracy or mean squared error on each of the `kinds_of_rows`."""

    title: str
    tree: Tree
    scores: dict[str, float]


def kinds_of_rows(rows: Partition) -> dict[str, Dataset]:
    """The parts that have rows, by name."""
    parts = {"training": rows.train, "validation": rows.validation, "test": rows.test}
    return {kind: part for kind, part in parts.items() if part}


def compare(recipes: Mapping[str, Recipe], rows: Partition, progress: Progress = unwatched) -> list[Outcome]:
    grown: dict[TreeSettings, Tree] = {}
    outcomes: list[Outcome] = []
    for title, recipe in recipes.items():
        tree = grow_or_reuse(rows.train, recipe.settings, grown)
        tree = finish(tree, recipe, rows.train, rows.validation).tree
        scores = {kind: score(tree, part) for kind, part in kinds_of_rows(rows).items()}
        outcomes.append(Outcome(title, tree, scores))
        progress(len(outcomes) / len(recipes))
    return outcomes


def errors(outcomes: list[Outcome], kind: str) -> Floats:
    """The error rates, or mean squared errors, on the "training", "validation" or "test" rows."""
    scores = np.array([outcome.scores[kind] for outcome in outcomes])
    return scores if outcomes[0].tree.is_regression else 1 - scores


def leaders(outcomes: list[Outcome]) -> list[int]:
    """All those with the least validation error."""
    error = errors(outcomes, "validation")
    return list(np.flatnonzero(error <= error.min() * (1 + TIE)).tolist())


def _gain_unit(data: Dataset) -> float:
    """A least gain is an absolute amount, so for regression it is set against the target's variance."""
    return Group.of(data, np.ones(len(data))).impurity(VARIANCE) if data.is_regression else 1


def every_method(base: Recipe, train: Dataset) -> dict[str, Recipe]:
    """Each stopping rule at a common value, then each pruning method. The limits of `base` hold for all."""
    settings, rules = base.settings, base.stopping
    least_gain = float(f"{0.05 * _gain_unit(train):.2g}")
    depth = 3 if settings.max_depth is None else min(3, settings.max_depth)
    recipes = {
        FULL: Recipe(settings, rules),
        "Stop at depth 3": Recipe(replace(settings, max_depth=depth), rules),
        "Stop at 10 rows a leaf": Recipe(replace(settings, min_leaf=max(10, settings.min_leaf)), rules),
        f"Stop under a gain of {least_gain:g}": Recipe(
            settings, replace(rules, least_gain=max(least_gain, rules.least_gain))
        ),
        "Stop without validation gain": Recipe(settings, replace(rules, validation=True)),
    }
    if not train.is_regression:
        level = min(0.05, rules.significance or 1)
        recipes["Stop by chi-square at 5%"] = Recipe(settings, replace(rules, significance=level))
    for method in pruning_methods(train.is_regression):
        recipes[f"Prune: {PRUNING_TITLES[method].lower()}"] = Recipe(settings, rules, method)
    return recipes


def loosening(rule: str, settings: TreeSettings, train: Dataset) -> dict[str, Recipe]:
    """A stopping rule from its strictest to its loosest: "depth", "min-leaf", "max-leaves" or "min-gain"."""
    if tunable := TUNABLE.get(rule):
        values = tunable.values(train, settings)[::-1]
        return {tunable.title.format(value): Recipe(tunable.applied(settings, value)) for value in values}
    if rule == "max-leaves":
        most = np.unique(np.geomspace(1, len(grow(train, settings).leaves), _LEAF_LIMITS).round().astype(int))
        return {
            f"at most {count(limit, 'leaf', 'leaves')}": Recipe(settings, Stopping(max_leaves=limit))
            for limit in most.tolist()
        }
    gains = [
        float(f"{gain * _gain_unit(train):.2g}")
        for gain in (0.5, 0.2, 0.1, 0.05, 0.03, 0.02, 0.01, 0.005, 0.001, 0)
    ]
    return {f"a least gain of {gain:g}": Recipe(settings, Stopping(gain)) for gain in gains}


def stopping_against_pruning(settings: TreeSettings, is_regression: bool) -> dict[str, Recipe]:
    """Rules that look one split ahead, then the full tree, and last the full tree pruned."""
    levels = () if is_regression else LEVELS
    return {
        **{f"Chi-square at {level:g}": Recipe(settings, Stopping(significance=level)) for level in levels},
        "No validation gain": Recipe(settings, Stopping(validation=True)),
        FULL: Recipe(settings),
        "Grow, then prune": Recipe(settings, pruning="reduced-error"),
    }


@dataclass(frozen=True, eq=False)
class Repeated:
    titles: tuple[str, ...]
    nodes: Repeats
    test: Repeats


def repeat(
    recipes: Mapping[str, Recipe], data: Dataset, seed: int, repeats: int, progress: Progress
) -> Repeated:
    """Compare the recipes on fresh splits."""
    data = sampled(data, REPEATED_ROWS)
    rounds = []
    for done in range(repeats):
        rows = partition(data, seed + done)
        rounds.append(compare(recipes, rows))
        progress((done + 1) / repeats)
    nodes = np.array([[outcome.tree.nodes for outcome in outcomes] for outcomes in rounds], dtype=np.float64)
    test = np.array([[outcome.scores["test"] for outcome in outcomes] for outcomes in rounds])
    overlap = len(rows.test) / len(rows.train)
    return Repeated(tuple(recipes), Repeats(nodes, overlap, True), Repeats(test, overlap, data.is_regression))
