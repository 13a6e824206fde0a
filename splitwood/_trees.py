"""`splitwood tree` as estimators."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.errors import InputError
from core.trees.costs import Costs, answers, named_costs
from core.trees.reading import importance
from splitwood._columns import label
from splitwood._estimator import Classifier, Estimator, Regressor
from splitwood.commands.tree import add_arguments, recipe_from, train_tree


@dataclass(eq=False, repr=False)
class _Tree(Estimator):
    algorithm: str = "cart"
    _: KW_ONLY
    criterion: str | None = None
    branching: str | None = None
    max_depth: int | None = None
    min_leaf: int | None = None
    min_gain: float = 0
    validation_gain: bool = False
    max_leaves: int | None = None
    prune: str | None = None
    strict: bool = False
    alpha: float | None = None
    folds: int | None = None
    one_se: bool = False
    winnow: bool = False
    categorical: Sequence[str] | None = None
    random_state: int | np.random.RandomState | None = 0

    def _train(self, data: Dataset, validation: Dataset | None) -> None:
        options = self._options(add_arguments, "costs")
        if options.prune is None and options.alpha is not None:  # as scikit-learn's ccp_alpha needs no more
            options.prune = "cost-complexity"
        recipe = replace(recipe_from(options, data), costs=self._costs(data))
        self._report = train_tree(options, recipe, data, validation)
        self._kept = [data.features.index(column) for column in self._report.train.features]

    def _costs(self, data: Dataset) -> Costs | None:
        return None

    def _outputs(self, X: Floats) -> Floats:
        return self._report.outputs(replace(self._report.train, X=X[:, self._kept]))

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that the tree removes: (features,)."""
        check_is_fitted(self)
        shares = np.zeros(self.n_features_in_)
        shares[self._kept] = importance(self._report.pruning.tree)
        return shares


@dataclass(eq=False, repr=False, kw_only=True)
class TreeClassifier(Classifier, _Tree):
    """ID3, C4.5 or CART for classes. The parameters are the flags of `splitwood tree`.

    `costs` has a row for each true class and a column for each answer: a DataFrame that names them, or an
    array in the order of `classes_`. `categorical` names columns of numbers that are codes.
    """

    corrections: bool | None = None
    chi_square: float | None = None
    confidence: float | None = None
    rule_set: bool = False
    costs: Any = None

    def _costs(self, data: Dataset) -> Costs | None:
        if self.costs is None:
            return None
        try:
            matrix = np.array(self.costs, dtype=np.float64)
        except (TypeError, ValueError):
            raise InputError("costs must be a table of numbers.") from None
        if isinstance(self.costs, pd.DataFrame):
            truths, given = self.costs.index, self.costs.columns
        elif matrix.shape == (len(self.classes_),) * 2:
            truths = given = self.classes_
        else:
            raise InputError(f"costs needs a row and a column for each of the {len(self.classes_)} classes.")
        return named_costs(list(map(label, truths)), list(map(label, given)), matrix, data.target)

    def _answers(self, X: Floats) -> Ints:
        return answers(self._outputs(X), self._report.recipe.costs)


class TreeRegressor(Regressor, _Tree):
    """CART or ID3 for numbers. The parameters are the flags of `splitwood tree`.

    `categorical` names columns of numbers that are codes.
    """
