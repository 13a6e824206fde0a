"""What drawing features does to a forest: at one node, and to the trees' correlation and error.

Breiman (2001), "Random forests", sections 2 and 6.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints
from core.ensembles.curves import Growth
from core.ensembles.diversity import mean_over_pairs
from core.ensembles.evaluation import Experiment
from core.ensembles.learners import tree_settings
from core.ensembles.pool import Pool, TreeMember
from core.progress import Progress, unwatched
from core.trees.inspection import Candidate, Inspection
from core.trees.routing import weights_at

MOST_DRAWS = 7  # values tried for the number of features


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


def compare_with_bagging(experiment: Experiment, progress: Progress = unwatched) -> Floats:
    """The mean test errors of one tree, and of bagging and a forest as trees join: (3, members).

    The bagged trees and the forest's have the same samples, so only the draws of features differ.
    """
    # A subspace of every feature is one plain tree.
    one_tree = {"method": "subspace", "members": 1, "features": len(experiment.data.features)}
    members, rivals = experiment.settings.members, (one_tree, {"method": "bagging"}, {"method": "forest"})
    runs = experiment.run(experiment.affordable_splits, progress, *rivals)
    errors = [np.broadcast_to(each.on_test.errors, members) for each in runs]
    return np.asarray(np.reshape(errors, (len(rivals), -1, members)).mean(axis=1))


@dataclass(frozen=True, eq=False)
class DrawStudy:
    """A forest for each number of features drawn. The arrays are (forests,), of means over `splits`.

    alone, together: the trees' mean test error, and the forest's.
    correlations: the mean over pairs of trees; NaN if no two trees both vary in their errors.
    """

    drawn: Ints
    alone: Floats
    together: Floats
    correlations: Floats
    splits: int


def study_draws(experiment: Experiment, progress: Progress = unwatched) -> DrawStudy:
    """From one feature a node to all of them, which is bagging."""
    features, splits = len(experiment.data.features), max(1, experiment.affordable_splits // 2)
    spread = np.geomspace(1, features, MOST_DRAWS) if features > MOST_DRAWS else np.arange(1, features + 1)
    drawn = np.unique(spread.round()).astype(np.intp)
    forests = ({"method": "forest", "features": number} for number in drawn.tolist())
    judged = (each.on_test for each in experiment.run(splits, progress, *forests))
    figures = np.ma.masked_invalid(
        [(own.average_error, own.errors[-1], error_correlation(own)) for own in judged]
    )
    alone, together, correlations = figures.reshape(len(drawn), splits, 3).mean(axis=1).filled(np.nan).T
    return DrawStudy(drawn, alone, together, correlations, splits)


def error_correlation(judged: Growth) -> float:
    """The mean correlation between two members' errors: being wrong, or for a number the residual."""
    data = judged.data
    errors = judged.alone - data.y if data.is_regression else (judged.alone != data.y).astype(np.float64)
    centred = errors - errors.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    unit = centred / np.where(lengths > 0, lengths, np.nan)
    return mean_over_pairs(np.einsum("ir,jr->ij", unit, unit))
