"""From rows to a finished tree: grow, stop early, prune."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from core import limits
from core.data.dataset import Dataset
from core.progress import Progress, unwatched
from core.settings import Seed, Setting
from core.trees.costs import Costs
from core.trees.growth import grow
from core.trees.pruning.cost_complexity import prune_by_cost, prune_by_folds
from core.trees.pruning.error_based import CONFIDENCE, prune_by_estimate
from core.trees.pruning.record import Pruning
from core.trees.pruning.reduced_error import prune_bottom_up, prune_greedily
from core.trees.settings import TreeSettings
from core.trees.stopping import Stopping, stop_early
from core.trees.tree import Tree
from core.values import Integers, Names, Reals, Structured, Switch

PRUNING_TITLES = {
    "none": "No pruning",
    "reduced-error": "Reduced error",
    "bottom-up": "Bottom-up",
    "cost-complexity": "Cost-complexity",
    "error-based": "Error-based",
}


# fmt: off
@dataclass(frozen=True)
class Recipe:
    settings: TreeSettings
    stopping: Stopping = field(default_factory=Stopping)
    pruning: Annotated[str, Setting(
        "Method", "How the grown tree is pruned.", Names(PRUNING_TITLES),
        keyword="prune", link="method", usual="none, or error-based for c45",
    )] = "none"
    strict: Annotated[bool, Setting(
        "Cut only to improve", "In reduced-error and bottom-up pruning, a tie keeps the larger tree.",
        Switch(),
    )] = False
    alpha: Annotated[float | None, Setting(
        "Your α", "The price of a leaf in cost-complexity pruning.", Reals(0, 1e300, step=0.005),
        usual="validation rows choose",
    )] = None
    confidence: Annotated[float, Setting(
        "Confidence", "Of C4.5's estimate of errors. Lower is more pessimistic, and prunes more.",
        Reals(0.001, 0.5, step=0.05), for_classes=True,
    )] = CONFIDENCE
    costs: Annotated[Costs | None, Setting(
        "Costs", "Answer by least expected cost: a row for each true class, and a column for each answer.",
        Structured("a DataFrame with the classes' names, or an array in their order", has_lines=True),
        link=None, for_classes=True,
    )] = None
    folds: Annotated[int | None, Setting(
        "Folds", "Choose the subtree by cross-validation. As many folds as rows is leave-one-out.",
        Integers(2, limits.ROWS),
    )] = None
    one_se: Annotated[bool, Setting(
        "One standard error", "Of the cross-validated trees, take the smallest within one standard error.",
        Switch(), link=None,
    )] = False
    seed: Seed = 0

    @property
    def needs_validation(self) -> bool:
        chooses_alpha = self.pruning == "cost-complexity" and self.alpha is None and self.folds is None
        return self.stopping.validation or chooses_alpha or self.pruning in ("reduced-error", "bottom-up")
# fmt: on


def pruning_methods(is_regression: bool) -> list[str]:
    return [
        name for name in PRUNING_TITLES if name != "none" and not (is_regression and name == "error-based")
    ]


def fit(recipe: Recipe, train: Dataset, validation: Dataset | None = None) -> Pruning:
    return finish(grow(train, recipe.settings), recipe, train, validation)


def stopped(grown: Tree, recipe: Recipe, validation: Dataset | None = None) -> Tree:
    """The tree that pruning starts from: with the recipe's costs, and cut back by its stopping rules."""
    priced = grown if recipe.costs is None else replace(grown, costs=recipe.costs)
    return stop_early(priced, recipe.stopping, validation)


def finish(
    grown: Tree,
    recipe: Recipe,
    train: Dataset,
    validation: Dataset | None = None,
    progress: Progress = unwatched,
) -> Pruning:
    """Apply the recipe's stopping rules and pruning to a tree that was grown with its settings."""
    tree = stopped(grown, recipe, validation)
    if recipe.pruning == "none":
        return Pruning(tree, (), 0)
    if recipe.pruning == "error-based":
        return prune_by_estimate(tree, train, recipe.confidence, measure=recipe.settings.scoring.measure)
    if recipe.pruning == "cost-complexity" and recipe.folds is not None:

        def regrow(rows: Dataset) -> Tree:
            return stopped(grow(rows, recipe.settings), recipe, validation)

        return prune_by_folds(tree, train, regrow, recipe.folds, recipe.seed, recipe.one_se, progress)
    if recipe.pruning == "cost-complexity":
        return prune_by_cost(tree, validation, recipe.alpha)
    if validation is None:
        raise ValueError("reduced-error pruning needs validation rows")
    prune = prune_greedily if recipe.pruning == "reduced-error" else prune_bottom_up
    return prune(tree, validation, recipe.strict)
