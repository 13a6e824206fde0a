"""`splitwood tree` as estimators."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from core.arrays import Floats
from core.data.dataset import Dataset
from core.errors import InputError
from core.trees.costs import Costs, named_costs
from core.trees.training import SETTINGS, TrainedTree, plan_tree, train_tree
from render.tree_text import outline
from splitwood._columns import class_name
from splitwood._estimator import SHARED, Classifier, Estimator, Regressor
from splitwood._parameters import with_parameters


class _Tree(Estimator):
    _trained: TrainedTree

    def _train(self, given: dict[str, Any], data: Dataset, validation: Dataset | None) -> TrainedTree:
        if "alpha" in given:  # as scikit-learn's ccp_alpha needs no more
            given.setdefault("prune", "cost-complexity")
        return train_tree(plan_tree(given, data.is_regression), data, validation)

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that the tree removes: (features,)."""
        check_is_fitted(self)
        return self._trained.importances

    def get_depth(self) -> int:
        """Of the finished tree. The root is at depth 0."""
        check_is_fitted(self)
        return self._trained.tree.depth

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return len(self._trained.tree.leaves)

    def to_text(self) -> str:
        """The finished tree, as `splitwood tree` prints it."""
        check_is_fitted(self)
        return "\n".join(outline(self._trained.tree))


@with_parameters(SETTINGS | SHARED, for_classes=True)
class TreeClassifier(Classifier, _Tree):
    """ID3, C4.5 or CART for classes."""

    def _train(self, given: dict[str, Any], data: Dataset, validation: Dataset | None) -> TrainedTree:
        if "costs" in given:
            given["costs"] = self._costs(given["costs"], data)
        return super()._train(given, data, validation)

    def _costs(self, table: Any, data: Dataset) -> Costs:
        try:
            matrix = np.array(table, dtype=np.float64)
        except (TypeError, ValueError):
            raise InputError("costs must be a table of numbers.") from None
        if isinstance(table, pd.DataFrame):
            truths, answers = table.index, table.columns
        elif matrix.shape == (len(self.classes_),) * 2:
            truths = answers = self.classes_
        else:
            raise InputError(f"costs needs a row and a column for each of the {len(self.classes_)} classes.")
        truths, answers = ([class_name(each, data.target) for each in side] for side in (truths, answers))
        return named_costs(truths, answers, matrix, data.target)


@with_parameters(SETTINGS | SHARED, for_classes=False)
class TreeRegressor(Regressor, _Tree):
    """CART or ID3 for numbers."""
