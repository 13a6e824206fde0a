"""What can be read off a finished tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import measures
from core.arrays import Floats, Ints
from core.data.dataset import Dataset
from core.trees.costs import answers
from core.trees.inspection import Group, divide
from core.trees.routing import Visits, all_visits, endings, predict, weights_at
from core.trees.tree import Path, Split, Tree


def confusion(tree: Tree, data: Dataset) -> Ints:
    """Counts of rows: (true class, predicted class). Unseen classes are left out."""
    return measures.confusion(data.labels, answers(predict(tree, data.X), tree.costs), len(data.classes))


def decreases(tree: Tree) -> Floats:
    """The impurity that each node's split removes, times the node's share of the rows: (nodes,)."""
    mass = tree.weight * tree.impurity / tree.weight[0]
    below = tree.preorder[1:]
    in_children = np.bincount(tree.parent[below], mass[below], len(mass))
    return np.where(tree.is_leaf, 0, mass - in_children).clip(0)


def impurity_removed(tree: Tree) -> Floats:
    """By each feature's splits, each weighted by its node's share of the rows: (features,)."""
    nodes = tree.internal
    return np.bincount(tree.feature[nodes], decreases(tree)[nodes], len(tree.features)).astype(np.float64)


def importance(tree: Tree) -> Floats:
    """Each feature's share of all the impurity that the tree removes (Breiman et al., 1984)."""
    removed = impurity_removed(tree)
    return removed / removed.sum() if removed.any() else removed


def weights_under(tree: Tree, ends: Visits, rows: int, node: int) -> Floats:
    """`weights_at` from the rows' `endings`, in a time that does not grow with the node's depth: (rows,)."""
    is_under = tree.contains(node, ends.node)
    weights = np.bincount(ends.row[is_under], ends.weight[is_under], rows)
    return np.where(np.abs(weights - 1) < 1e-12, 1.0, weights)  # a row's pieces make a whole row again


@dataclass(frozen=True, eq=False)
class Journey:
    """One row's way through a tree: the nodes that it passes, where it ends, and the tree's output, (J,)."""

    trail: Ints
    ends: Visits
    output: Floats


def follow(tree: Tree, x: Floats) -> Journey:
    ends = endings(tree, x[None])
    heaviest_first = ends.pick(np.argsort(-ends.weight, kind="stable"))
    return Journey(all_visits(tree, x[None]).node, heaviest_first, predict(tree, x[None])[0])


def first_parting(trees: Sequence[Tree], data: Dataset | None = None) -> Path | None:
    """The shallowest, then leftmost, node at which trees on the same rows decide differently.

    Given those rows as `data`, tests of one feature that divide them alike count as one decision.
    """
    waiting = [(0,) * len(trees)]
    for nodes in waiting:
        splits = {tree.split(node) for tree, node in zip(trees, nodes, strict=True)}
        if len(splits) > 1 and not (data and _divide_alike(splits, trees[0], nodes[0], data)):
            return trees[0].path(nodes[0])
        waiting += zip(*map(Tree.children, trees, nodes), strict=True)
    return None


def _divide_alike(splits: set[Split | None], tree: Tree, node: int, data: Dataset) -> bool:
    if len({split and split.feature for split in splits}) > 1:
        return False
    rows = Group.of(data, weights_at(tree, data.X, node))
    divisions = (divide(rows, split) for split in splits if split)
    return len({tuple(branch.rows.tobytes() for branch in each.branches) for each in divisions}) == 1


@dataclass(frozen=True)
class Box:
    """A node's rows lie between `low` and `high` on each plotted feature."""

    node: int
    low: tuple[float, ...]
    high: tuple[float, ...]

    @property
    def is_empty(self) -> bool:
        return any(low >= high for low, high in zip(self.low, self.high, strict=True))

    def sides(self, tree: Tree, axes: Sequence[int]) -> list["Box"]:
        """The children's boxes. A split on a feature that is not plotted gives each the whole box."""
        children = tree.children(self.node)
        if tree.feature[self.node] not in axes:
            return [Box(child, self.low, self.high) for child in children]
        axis = list(axes).index(tree.feature[self.node])
        cut = min(max(float(tree.threshold[self.node]), self.low[axis]), self.high[axis])
        below, above = ((*edge[:axis], cut, *edge[axis + 1 :]) for edge in (self.high, self.low))
        return [Box(children[0], self.low, below), Box(children[1], above, self.high)]


def box_of(tree: Tree, node: int, axes: Sequence[int], whole: Box) -> Box:
    """`whole`, narrowed by each test of a plotted feature on the way to the node."""
    lineage = np.array(tree.lineage(node))
    tests, low, high = lineage[:-1], [], []
    went_left = lineage[1:] == tree.first_child[tests]
    for feature, lowest, highest in zip(axes, whole.low, whole.high, strict=True):
        is_tested = tree.feature[tests] == feature
        low.append(float(tree.threshold[tests[is_tested & ~went_left]].max(initial=lowest)))
        high.append(float(tree.threshold[tests[is_tested & went_left]].min(initial=highest)))
    return Box(int(node), tuple(low), tuple(high))


def true_boxes(
    tree: Tree, axes: Sequence[int], whole: Box, grown: int, most_cuts: int | None = None
) -> tuple[list[Box], list[Box]]:
    """With `grown` nodes decided in pre-order: the boxes that are cut in two, and those with one prediction.

    Below a split on a feature that is not plotted there are neither, since no region there would be true.
    Nor are there past `most_cuts`, which are taken level by level.
    """
    cut: list[Box] = []
    regions, waiting = [], [whole]
    for box in waiting:
        if tree.is_leaf[box.node] or tree.position[box.node] >= grown:
            regions.append(box)
        elif tree.feature[box.node] in axes and len(cut) != most_cuts:
            cut.append(box)
            waiting += box.sides(tree, axes)
    return cut, regions


def plot_axes(tree: Tree, data: Dataset, wanted: int | None) -> list[int]:
    """The numeric features worth plotting: those that the tree tests first, and the one that is wanted.

    A number is plotted against one feature, unless there are just two: it then shades their plane.
    """
    numeric = data.numeric.tolist()
    tested = [f for f in tree.feature[np.concatenate(tree.levels)].tolist() if f in numeric]
    axes = list(dict.fromkeys([*tested, *numeric]))[: 1 if data.is_regression and len(numeric) > 2 else 2]
    if wanted is not None and wanted in numeric and wanted not in axes:
        axes = [wanted, *axes[:-1]]
    return sorted(axes) if len(numeric) == 2 else axes
