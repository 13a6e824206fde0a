"""What one run of `splitwood tree` found."""

from dataclasses import dataclass

from core.arrays import Floats
from core.data.dataset import Dataset
from core.explain.reading import unseen_notices
from core.trees.inspection import Inspection
from core.trees.pruning.record import Pruning
from core.trees.recipe import Recipe
from core.trees.routing import predict, weights_at
from core.trees.rules.induction import Induction
from core.trees.tree import Tree
from core.trees.winnowing import Winnowing


@dataclass(frozen=True, eq=False)
class Report:
    """`grown` is the tree before stopping or pruning, and `scores` its candidates: (nodes, features).

    Only `data` still has the features that winnowing dropped.
    """

    data: Dataset
    train: Dataset
    validation: Dataset | None
    queries: Dataset | None
    recipe: Recipe
    grown: Tree
    scores: Floats
    pruning: Pruning
    notices: tuple[str, ...]
    winnowing: Winnowing | None
    induction: Induction | None

    def inspect(self, tree: Tree, node: int) -> Inspection:
        return Inspection(self.train, self.recipe.settings, weights_at(tree, self.train.X, node))

    def all_notices(self, tree: Tree) -> list[str]:
        if self.queries is None or self.induction:
            return list(self.notices)
        return [*self.notices, *unseen_notices(tree, self.queries)]

    def outputs(self, rows: Dataset) -> Floats:
        """Class probabilities, shares of the rules' vote, or numbers: (rows, J)."""
        if self.induction:
            return self.induction.rule_set.predict(rows.X)
        return predict(self.pruning.tree, rows.X)
