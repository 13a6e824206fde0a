"""What drawing features does to a forest: at one node, and to the trees' correlation and error.

Breiman (2001), "Random forests", sections 2 and 6.
"""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints
from core.data.dataset import Dataset
from core.ensembles.curves import Growth, growth
from core.ensembles.diversity import mean_over_pairs
from core.ensembles.generation import generate_pool
from core.ensembles.learners import tree_settings
from core.ensembles.pool import Pool, PoolSettings, Progress, TreeMember, unwatched
from core.trees.inspection import Candidate, Inspection
from core.trees.routing import weights_at

_MOST_DRAWS = 8  # values tried for the number of features


@dataclass(frozen=True, eq=False)
class NodeDraw:
    """Every feature's best split at a node, best first; which were drawn, (features,); and which won."""

    candidates: tuple[Candidate, ...]
    drawn: Bools
    winner: Candidate

    @property
    def missed(self) -> Candidate | None:
        """The best split of all, if it beats the winner and its feature was not drawn."""
        best = self.candidates[0]
        is_better = best.score > self.winner.score * (1 + TIE)
        return best if is_better and not self.drawn[best.split.feature] else None


def node_draw(pool: Pool, member: int, node: int) -> NodeDraw | None:
    """The search at a node of a bagged tree or a forest's. None for a leaf, or if pruning moved it."""
    own = pool.members[member]
    assert isinstance(own, TreeMember) and pool.draws is not None
    tree, data = own.tree, pool.data
    weights = weights_at(tree, data.X, node) * pool.draws[member]
    inspection = Inspection(data, tree_settings(data, pool.settings), weights)
    winner = inspection.candidate(int(tree.feature[node]))
    if winner is None or winner.split != tree.split(node):
        return None
    drawn = np.ones(len(data.features), dtype=bool) if tree.drawn is None else tree.drawn[node]
    return NodeDraw(tuple(inspection.candidates), drawn, winner)


@dataclass(frozen=True, eq=False)
class DrawStudy:
    """A forest for each number of features drawn. All are (forests,), and the errors are on unseen rows.

    alone, together: the trees' mean error, and the forest's.
    correlations: the mean over pairs of trees; NaN if no two trees both vary in their errors.
    """

    drawn: Ints
    alone: Floats
    together: Floats
    correlations: Floats


def study_draws(
    train: Dataset, unseen: Dataset, settings: PoolSettings, progress: Progress = unwatched
) -> DrawStudy:
    """From one feature a node to all of them, which is bagging. The forests share their samples."""
    features = len(train.features)
    spread = np.geomspace(1, features, _MOST_DRAWS) if features > _MOST_DRAWS else np.arange(1, features + 1)
    drawn = np.unique(spread.round()).astype(np.intp)
    figures = []
    for number in drawn.tolist():
        judged = growth(generate_pool(train, replace(settings, method="forest", features=number)), unseen)
        figures.append((judged.member_errors.mean(), judged.errors[-1], error_correlation(judged)))
        progress(len(figures) / len(drawn))
    return DrawStudy(drawn, *np.array(figures).T)


def error_correlation(judged: Growth) -> float:
    """The mean correlation between two members' errors: being wrong, or for a number the residual."""
    data = judged.data
    errors = judged.alone - data.y if data.is_regression else (judged.alone != data.y).astype(np.float64)
    centred = errors - errors.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    unit = centred / np.where(lengths > 0, lengths, np.nan)
    return mean_over_pairs(np.einsum("ir,jr->ij", unit, unit))
