"""Rule sets, winnowing and boosting beside C5.0, and what rules and cross-validation cost in single fits.

`c50.csv` has the results of C5.0 release 2.07, run at its defaults through R's C50 0.2.0. Row i, counted
from 0, is in fold i mod 5. Accuracy is over all five folds, and size is the mean number of leaves or rules.
"""

import csv
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from time import process_time

import numpy as np

from benchmarks.fitting import fresh, race, table
from core.arrays import Floats, first_best
from core.data import catalog
from core.data.dataset import Dataset
from core.ensembles.generation import generate_pool
from core.ensembles.pool import TreeMember
from core.ensembles.settings import PoolSettings
from core.trees.recipe import Recipe, fit
from core.trees.routing import predict
from core.trees.rules.induction import induce_rules
from core.trees.settings import PRESETS
from core.trees.tree import Tree
from core.trees.winnowing import winnow

FOLDS = 5
C45 = Recipe(PRESETS["c45"], pruning="error-based")
Answer = tuple[Floats, float]  # each class's support on the test rows, and the model's size


def _leaves(tree: Tree) -> int:
    return int((tree.weight[tree.leaves] > 0).sum())


def one_tree(train: Dataset, test: Dataset) -> Answer:
    tree = fit(C45, train).tree
    return predict(tree, test.X), _leaves(tree)


def rules(train: Dataset, test: Dataset) -> Answer:
    rule_set = induce_rules(fit(C45, train).tree, train).rule_set
    return rule_set.predict(test.X), len(rule_set.rules)


def winnowed(train: Dataset, test: Dataset) -> Answer:
    kept = winnow(train, C45.settings).kept
    return one_tree(train.select(kept), test.select(kept))


def boosted(train: Dataset, test: Dataset) -> Answer:
    pool = generate_pool(train, PoolSettings("adaboost", 10, "c45"))
    assert pool.alphas is not None
    ballots = np.eye(len(train.classes))[[first_best(member.predict(test.X)) for member in pool.members]]
    sizes = [_leaves(member.tree) for member in pool.members if isinstance(member, TreeMember)]
    return np.tensordot(pool.alphas, ballots, 1), mean(sizes)


VARIANTS = {"tree": one_tree, "rules": rules, "winnow": winnowed, "boost10": boosted}


def theirs(variant: str) -> dict[str, tuple[float, float]]:
    """C5.0's accuracy and size on each data set."""
    with Path(__file__).with_suffix(".csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["variant"] == variant]
    return {row["set"]: (float(row["accuracy"]), float(row["size"])) for row in rows}


def ours(variant: str, data: Dataset) -> tuple[float, float]:
    fold, right, sizes = np.arange(len(data)) % FOLDS, 0, []
    for turn in range(FOLDS):
        test = data.take(fold == turn)
        support, size = VARIANTS[variant](data.take(fold != turn), test)
        right += int((first_best(support) == test.labels).sum())
        sizes.append(size)
    return right / len(data), mean(sizes)


def agreement() -> None:
    print(f"{'':<26}{'accuracy':>9}{'C5.0':>7}{'size':>8}{'C5.0':>7}")
    for variant in VARIANTS:
        rows = {name: (*ours(variant, catalog.load(name)), *peer) for name, peer in theirs(variant).items()}
        rows["mean"] = tuple(np.mean(list(rows.values()), axis=0))
        for name, (accuracy, size, their_accuracy, their_size) in rows.items():
            print(f"{variant:<9}{name:<17}{accuracy:9.1%}{their_accuracy:7.1%}{size:8.1f}{their_size:7.1f}")


def _from_unsorted(work: Callable[[Dataset], object], data: Dataset) -> object:
    return work(fresh(data))


def _fit_rules(recipe: Recipe, data: Dataset) -> object:
    return induce_rules(fit(recipe, data).tree, data)


def speed() -> None:
    data, cart = table(5_000), Recipe(PRESETS["cart"])
    ten_folds = Recipe(cart.settings, pruning="cost-complexity", folds=10)
    for what, work, single, reach in (
        ("Ten-fold cost-complexity, CART", partial(fit, ten_folds), cart, 15),
        ("A rule set, C4.5", partial(_fit_rules, C45), C45, 10),
        ("A rule set, unpruned CART", partial(_fit_rules, cart), cart, 10),
    ):
        rivals = (partial(_from_unsorted, each, data) for each in (work, partial(fit, single)))
        whole, one = race(*rivals, clock=process_time)
        fits = whole / one
        print(f"{what}, 5,000 x 20: {fits:.1f} fits, reach {reach}: {'met' if fits <= reach else 'MISSED'}")


if __name__ == "__main__":
    agreement()
    speed()
