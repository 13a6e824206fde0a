"""What one of scikit-learn's trees was allowed to do. It keeps no reasons, so they are worked out again."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Ints
from core.notation import DUST
from core.trees.inspection import Division
from core.trees.tree import Tree


@dataclass(frozen=True, eq=False)
class Limits:
    """`tree` is the `model`'s, and `seen` has the table's features that it was given."""

    model: Any
    tree: Tree
    seen: Ints

    def rows(self, setting: str) -> int:
        """A least number of rows, which may be given as a share of them."""
        least = getattr(self.model, setting)
        return (
            math.ceil(least * self.model.tree_.n_node_samples[0]) if isinstance(least, float) else int(least)
        )

    @property
    def least_weight(self) -> float:
        return float(self.model.min_weight_fraction_leaf * self.tree.weight[0])

    @property
    def is_monotonic(self) -> bool:
        return bool(np.any(self.model.monotonic_cst))

    def _named(self, setting: str) -> str:
        return f"{setting}={getattr(self.model, setting):g}"

    def why_not(self, rival: Division) -> str:
        """Why the tree passed over a split that scores higher."""
        model, features = self.model, len(self.tree.features)
        if rival.split.feature not in self.seen:
            return f"your tree sees only {len(set(self.seen))} of the {features} features"
        if min(len(side.rows) for side in rival.branches) < self.rows("min_samples_leaf"):
            return f"{self._named('min_samples_leaf')} forbids it"
        reasons = {
            "your tree draws its thresholds at random": model.splitter == "random",
            f"your tree draws {model.max_features_} of the {len(self.seen)} features at each node": (
                model.max_features_ < len(self.seen)
            ),
        }
        drawn = " and ".join(reason for reason, holds in reasons.items() if holds)
        if self.is_monotonic:
            return f"{drawn}, and obeys monotonic_cst" if drawn else "monotonic_cst forbids it"
        return drawn

    def why_leaf(self, node: int, best: float | None) -> str:
        """`best` is the highest gain there: −∞ if there is no split, and None if that is not known."""
        model, tree = self.model, self.tree
        assert tree.rows is not None
        rows, weight = tree.rows[node], tree.weight[node]
        decrease = math.inf if best is None else best * weight / tree.weight[0]
        certain = {
            "they all agree": tree.impurity[node] <= max(np.finfo(float).eps, DUST * tree.impurity[0]),
            f"the depth limit, max_depth={model.max_depth}, is reached": (
                len(tree.lineage(node)) - 1 == model.max_depth
            ),
            f"{self._named('min_samples_split')} asks for more rows": rows < self.rows("min_samples_split"),
            f"they are too few for two leaves at {self._named('min_samples_leaf')}": (
                rows < 2 * self.rows("min_samples_leaf")
            ),
            f"they weigh too little for two leaves at {self._named('min_weight_fraction_leaf')}": (
                weight < 2 * self.least_weight
            ),
            f"no split gains enough for {self._named('min_impurity_decrease')}": (
                -math.inf < decrease < model.min_impurity_decrease
            ),
        }
        reasons = [reason for reason, holds in certain.items() if holds][:1] or self._possible(best)
        return ", or ".join(reasons) or "no feature sets them apart"

    def _possible(self, best: float | None) -> list[str]:
        model = self.model
        has_split = best != -math.inf
        is_exact = best is not None and model.splitter == "best" and not self.is_monotonic
        is_exact &= model.max_features_ == len(set(self.seen)) == len(self.tree.features)
        is_exact &= bool(self.rows("min_samples_leaf") == 1 or np.all(self.tree.rows == self.tree.weight))
        may_lack_one = not (has_split and is_exact)
        is_full = model.max_leaf_nodes and (model.ccp_alpha or len(self.tree.leaves) >= model.max_leaf_nodes)
        possible = {
            f"{self._named('ccp_alpha')} pruned its split": has_split and model.ccp_alpha,
            f"max_leaf_nodes={model.max_leaf_nodes} had no room for its split": has_split and is_full,
            f"its split gained too little for {self._named('min_impurity_decrease')}": (
                has_split and not is_exact and model.min_impurity_decrease
            ),
            "monotonic_cst allows no split": has_split and self.is_monotonic,
            f"{self._named('min_samples_leaf')} allows no split": (
                may_lack_one and self.rows("min_samples_leaf") > 1
            ),
            f"{self._named('min_weight_fraction_leaf')} allows no split": may_lack_one and self.least_weight,
        }
        return [reason for reason, holds in possible.items() if holds]
