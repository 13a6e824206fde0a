"""From given settings and a table to a finished tree, for the command and the estimators."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.data.splits import hold_out
from core.settings import Given, Setting, SettingError, declared, filled
from core.trees.costs import answers
from core.trees.criteria import CRITERIA
from core.trees.growth import grow_with_scores
from core.trees.inspection import Inspection
from core.trees.pruning.record import Pruning
from core.trees.reading import importance
from core.trees.recipe import Recipe, finish
from core.trees.routing import predict, weights_at
from core.trees.rules.induction import Induction, induce_rules
from core.trees.settings import ALGORITHM, PRESETS, TreeSettings, preset
from core.trees.stopping import Stopping
from core.trees.tree import Tree
from core.trees.weights import refuse_weights
from core.trees.winnowing import Winnowing, winnow
from core.values import Switch


@dataclass(frozen=True)
class TreePlan:
    """A recipe, with what C5.0 adds before and after it."""

    recipe: Recipe
    winnow: Annotated[
        bool, Setting("Winnow", "First drop the features that do not help.", Switch(), link=None)
    ] = False
    rule_set: Annotated[bool, Setting(
        "Rule set", "Simplify the tree into rules, and predict by their vote.", Switch(),
        link=None, for_classes=True,
    )] = False  # fmt: skip
    notices: tuple[str, ...] = ()


SETTINGS = (
    {"algorithm": ALGORITHM}
    | declared(TreeSettings)
    | declared(Stopping)
    | declared(Recipe)
    | declared(TreePlan)
)

# The pruning methods that read each of these.
_READ_BY = {
    "strict": ("reduced-error", "bottom-up"),
    "alpha": ("cost-complexity",),
    "folds": ("cost-complexity",),
    "confidence": ("error-based",),
}


def plan_tree(given: Given, is_regression: bool) -> TreePlan:
    """The algorithm's settings, with the given ones in their place. One that would do nothing is refused."""
    algorithm = given.get("algorithm", ALGORITHM.default)
    settings = filled(preset(algorithm, is_regression, given.get("criterion")), given)
    usual = Recipe(settings, filled(Stopping(), given), "error-based" if algorithm == "c45" else "none")
    plan = filled(TreePlan(filled(usual, given)), given)
    _refuse_idle(plan, given)
    if PRESETS[algorithm].corrections and not settings.corrections and "corrections" not in given:
        off = "C4.5's corrections are counted in bits, so they are off under this criterion."
        return replace(plan, notices=(off,))
    return plan


def _refuse_idle(plan: TreePlan, given: Given) -> None:
    recipe, named = plan.recipe, SETTINGS
    for keyword, methods in _READ_BY.items():
        is_read = recipe.pruning in methods or (keyword == "confidence" and plan.rule_set)
        if keyword in given and not is_read:
            raise SettingError(
                "{} applies only with {} {}.", named[keyword], named["prune"], " or ".join(methods)
            )
    if recipe.one_se and recipe.folds is None:
        raise SettingError("{} applies only with {}.", named["one_se"], named["folds"])
    if recipe.alpha is not None and recipe.folds is not None:
        words = "{} and {} are two ways to choose the subtree. Give one of them."
        raise SettingError(words, named["alpha"], named["folds"])


def implied_task(given: Given) -> bool | None:
    """Whether the given settings ask for a numeric target, or for classes; None if either will do."""
    if "criterion" in given:
        return CRITERIA[given["criterion"]].is_regression
    counts_classes = given.get("algorithm") == "c45" or given.get("prune") == "error-based"
    for_classes = (keyword for keyword in given if SETTINGS[keyword].for_classes and keyword != "corrections")
    return False if counts_classes or any(for_classes) else None


@dataclass(frozen=True, eq=False)
class TrainedTree:
    """`grown` is the tree before stopping or pruning, and `scores` its candidates: (nodes, features).

    Only `data` still has the features that winnowing dropped; `kept` has the places of the others in it.
    """

    data: Dataset
    train: Dataset
    validation: Dataset | None
    recipe: Recipe
    grown: Tree
    scores: Floats
    pruning: Pruning
    notices: tuple[str, ...]
    winnowing: Winnowing | None
    induction: Induction | None

    @property
    def tree(self) -> Tree:
        return self.pruning.tree

    @property
    def kept(self) -> list[int]:
        return [self.data.feature_names.index(name) for name in self.train.feature_names]

    def inspect(self, tree: Tree, node: int) -> Inspection:
        return Inspection(self.train, self.recipe.settings, weights_at(tree, self.train.X, node))

    def outputs(self, X: Floats) -> Floats:
        """Class probabilities, shares of the rules' vote, or numbers: (rows, J). X has all features."""
        X = X[:, self.kept] if self.winnowing else X
        return self.induction.rule_set.predict(X) if self.induction else predict(self.tree, X)

    def labels(self, X: Floats) -> Ints:
        return answers(self.outputs(X), self.recipe.costs)

    @property
    def importances(self) -> Floats:
        """(features of `data`,)."""
        shares = np.zeros(len(self.data.features))
        shares[self.kept] = importance(self.tree)
        return shares


def _refuse_weights(plan: TreePlan, data: Dataset) -> None:
    recipe = plan.recipe
    for who, counts_rows in {
        "C4.5": recipe.settings.corrections,
        "error-based pruning": recipe.pruning == "error-based",
        "the chi-square test": recipe.stopping.significance is not None,
        "a rule set": plan.rule_set,
        "winnowing": plan.winnow and not data.is_regression,
    }.items():
        if counts_rows:
            refuse_weights(
                data, recipe.settings.class_weight, who, "CART with cost-complexity pruning takes weights."
            )


def train_tree(plan: TreePlan, data: Dataset, validation: Dataset | None = None) -> TrainedTree:
    """Hold out, winnow, grow, prune and make rules, as far as the plan asks."""
    recipe = plan.recipe
    _refuse_weights(plan, data)
    train, validation, notices = hold_out(data, validation, recipe.seed, recipe.needs_validation)
    winnowing = winnow(train, recipe.settings, recipe.seed, recipe.costs) if plan.winnow else None
    if winnowing:
        train, validation = train.select(winnowing.kept), validation and validation.select(winnowing.kept)
    grown, scores = grow_with_scores(train, recipe.settings)
    pruning = finish(grown, recipe, train, validation)
    induction = induce_rules(pruning.tree, train, recipe.confidence) if plan.rule_set else None
    notices = (*data.notices, *notices, *plan.notices)
    return TrainedTree(data, train, validation, recipe, grown, scores, pruning, notices, winnowing, induction)
