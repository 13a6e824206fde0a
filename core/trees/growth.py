"""Growing trees from the top down, a whole level at a time and without recursion.

It is the top-down induction of Quinlan (1986) and Breiman et al. (1984), in the breadth-first order and on
the presorted columns of SLIQ (Mehta, Agrawal and Rissanen, 1996). Read `core.trees.textbook` first: it grows
the same trees a node at a time.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from core.arrays import TIE, Bools, Floats, Ints, starts_of
from core.data.dataset import Dataset
from core.trees import c45
from core.trees.frontier import Frontier, Summary, summarise
from core.trees.routing import Visits, descend
from core.trees.search import Candidates, find_candidates, tied_best
from core.trees.settings import TreeSettings, check
from core.trees.thresholds import can_be_cut
from core.trees.tree import LEAF, NO_BRANCH, Path, Split, Stop, Tests, Tree, check_size

# The learner's own decisions: a split for the node at each path, or None to make it a leaf.
Choices = Mapping[Path, Split | None]

_BATCH = 400_000  # rows × columns of the trees that grow together


def grow(
    data: Dataset, settings: TreeSettings, weights: Floats | None = None, choices: Choices | None = None
) -> Tree:
    """One tree. `weights`, (rows,), says how many times each row counts; one at 0 takes no part."""
    check(settings, data)
    weights = np.ones(len(data)) if weights is None else weights
    return _Growth(data, settings, choices=choices or {}).run(np.asarray(weights, dtype=np.float64)[None])[0]


def grow_with_scores(data: Dataset, settings: TreeSettings) -> tuple[Tree, Floats]:
    """One tree, and each feature's best score at each node: (nodes, features), NaN where it had no split."""
    check(settings, data)
    growth = _Growth(data, settings, searches=[])
    (tree,) = growth.run(np.ones((1, len(data))))
    scores = np.full((len(tree.feature), len(data.features)), np.nan)
    for nodes, found in growth.searches or ():
        scores[nodes] = found.T
    return tree, scores


def grow_many(
    data: Dataset,
    settings: TreeSettings,
    weights: Floats,
    features: Bools | None = None,
    features_per_node: int | None = None,
    rng: np.random.Generator | None = None,
) -> list[Tree]:
    """A tree for each row of `weights`: (trees, rows).

    `features`, (trees, features), says which features each tree may use. With `features_per_node`, each
    node draws that many with `rng` from those that can split it.
    """
    check(settings, data)
    cells_per_tree = len(data) * max(len(data.features), len(data.classes))
    step = max(1, _BATCH // cells_per_tree)
    trees = []
    for first in range(0, len(weights), step):
        batch = slice(first, first + step)
        usable = None if features is None else features[batch]
        growth = _Growth(data, settings, usable, features_per_node, rng)
        trees += growth.run(np.asarray(weights[batch], dtype=np.float64))
    return trees


class _Level:
    """The nodes at one depth of all the trees. They start as leaves, and `_Growth` fills in the splits.

    `owner` says which tree each node belongs to. The other arrays are those of `Tree`.
    """

    def __init__(self, summary: Summary, owner: Ints, stop: Ints) -> None:
        self.weight, self.output, self.impurity = summary.weight, summary.output, summary.impurity
        self.owner, self.stop = owner, stop
        self.feature = np.full(len(owner), LEAF)
        self.threshold, self.gain = np.full((2, len(owner)), np.nan)
        self.route_start, self.branches = np.zeros((2, len(owner)), dtype=np.intp)
        self.drawn: Bools | None = None
        self.rows: Ints | None = None


@dataclass
class _Growth:
    data: Dataset
    settings: TreeSettings
    features: Bools | None = None
    features_per_node: int | None = None
    rng: np.random.Generator | None = None
    choices: Choices = field(default_factory=dict)
    searches: list[tuple[Ints, Floats]] | None = None  # if given, gains each level's nodes and their scores

    def __post_init__(self) -> None:
        self.weighing = self.settings.weighing(self.data)
        self.levels: list[_Level] = []
        self.routes: list[Ints] = [np.zeros(0, dtype=np.int16)]
        self.nodes = self.routes_stored = 0
        # The nodes of the newest level that lie on the way to one of the learner's choices.
        self.paths: dict[int, Path] = {0: ()} if self.choices else {}
        self.prefixes = {path[:end] for path in self.choices for end in range(len(path) + 1)}

    @property
    def _is_free(self) -> bool:
        """Whether every node may use every feature."""
        return self.features is None and self.features_per_node is None

    def run(self, weights: Floats) -> list[Tree]:
        """A tree for each row of `weights`: (trees, rows)."""
        weights = self.weighing.times(weights)
        tree, row = np.nonzero(weights > 0)
        roots = Visits(row, tree, weights[tree, row])
        summary = self._summarise(roots, len(weights))
        is_open = self._add_level(summary, roots, owner=np.arange(len(weights)))
        waiting = np.flatnonzero(is_open)  # the frontier's nodes, by their place in the newest level
        frontier = Frontier.of_roots(self.weighing, weights[waiting], summary.pick(waiting))
        if self._is_free or (len(waiting) and can_be_cut(frontier, self.settings) is None):
            frontier = frontier.with_values()
        while len(waiting):
            self._split(frontier, waiting)
            frontier, waiting = self._make_children(frontier, waiting)
        trees = self._trees(len(weights))
        if self.settings.corrections:
            return [c45.collapse(tree, spare=map(tree.find, self.prefixes)) for tree in trees]
        return trees

    def _summarise(self, visits: Visits, nodes: int) -> Summary:
        self.nodes += nodes
        check_size(self.nodes, len(self.data.classes), self.routes_stored)
        return summarise(self.data, visits, nodes, self.settings.scoring.measure)

    def _add_level(self, summary: Summary, visits: Visits, owner: Ints) -> Bools:
        """Record new nodes, and say which are worth a search."""
        settings = self.settings
        stop = np.zeros(len(owner), dtype=np.intp)
        two_leaves = 2 * settings.min_leaf - (c45.SMALL if settings.corrections else TIE)
        rows = summary.weight
        if self.weighing.rows is not None:
            counted = visits.weight / self.weighing.rows[visits.row]
            rows = np.bincount(visits.node, counted, len(owner)).astype(np.float64)
        stop[rows < two_leaves] = Stop.TOO_FEW_ROWS
        if settings.max_depth is not None and len(self.levels) >= settings.max_depth:
            stop[:] = Stop.DEPTH
        stop[summary.is_pure] = Stop.PURE
        for node, split in self._chosen().items():
            stop[node] = Stop.BY_HAND if split is None else Stop.NOT_A_LEAF
        stop[summary.weight == 0] = Stop.EMPTY
        self.levels.append(_Level(summary, owner, stop))
        if self.weighing.rows is not None:
            self.levels[-1].rows = np.bincount(visits.node, minlength=len(owner))
        if self.features_per_node is not None:
            self.levels[-1].drawn = np.zeros((len(owner), len(self.data.features)), dtype=bool)
        return np.asarray(stop == 0)

    def _chosen(self) -> dict[int, Split | None]:
        return {node: self.choices[path] for node, path in self.paths.items() if path in self.choices}

    def _split(self, frontier: Frontier, waiting: Ints) -> None:
        """Give each waiting node its best split, or the reason that it has none."""
        level = self.levels[-1]
        offer = None if self._is_free else partial(self._offered, level.owner[waiting])
        candidates = find_candidates(frontier, self.settings, offer)
        if self.searches is not None:
            numbered_before = self.nodes - len(level.owner)
            self.searches.append((numbered_before + waiting, candidates.score))
        if level.drawn is not None:
            level.drawn[waiting] = candidates.valid.T
        winners = tied_best(frontier, self.settings, candidates)
        has_winner = winners.any(axis=0)
        level.stop[waiting[~has_winner]] = Stop.NO_SPLIT
        if self.settings.corrections:
            had_candidates = ~np.isnan(candidates.gain).all(axis=0)
            level.stop[waiting[had_candidates & ~has_winner]] = Stop.NO_GAIN
        splitting = np.flatnonzero(has_winner)
        first_winner = winners.argmax(axis=0)[splitting]
        self._adopt(candidates, first_winner, splitting, waiting[splitting])
        for chosen, split in self._chosen().items():
            if split is not None and level.weight[chosen] > 0:
                self._impose(chosen, split)

    def _adopt(self, candidates: Candidates, feature: Ints, in_frontier: Ints, in_level: Ints) -> None:
        """Give some nodes their candidate on `feature`. All are (nodes,)."""
        level = self.levels[-1]
        level.feature[in_level], level.branches[in_level] = feature, 2
        level.threshold[in_level] = candidates.threshold[feature, in_frontier]
        level.gain[in_level] = candidates.score[feature, in_frontier]
        for categorical, grouping in candidates.groupings.items():
            uses_it = feature == categorical
            if uses_it.any():
                self._store_routes(in_level[uses_it], grouping.routes(in_frontier[uses_it]))

    def _offered(self, owner: Ints, offered: Bools) -> Bools:
        """Of the features that could split each node, those that it may choose from: (features, nodes)."""
        if self.features is not None:
            offered = offered & self.features[owner].T
        if self.features_per_node is not None and self.rng is not None:
            lots = np.where(offered, self.rng.random(offered.shape), np.inf)
            drawn = min(self.features_per_node, len(lots))
            last_lot_drawn = np.sort(lots, axis=0)[drawn - 1]
            offered = offered & (lots <= last_lot_drawn)
        return offered

    def _store_routes(self, nodes: Ints, routes: Ints) -> None:
        level = self.levels[-1]
        level.route_start[nodes] = self.routes_stored + routes.shape[1] * np.arange(len(nodes))
        level.branches[nodes] = routes.max(axis=1) + 1
        self.routes.append(routes.ravel().astype(np.int16))
        self.routes_stored += routes.size

    def _impose(self, node: int, split: Split) -> None:
        level = self.levels[-1]
        level.feature[node], level.branches[node], level.stop[node] = split.feature, 2, Stop.NOT_A_LEAF
        level.threshold[node] = np.nan if split.threshold is None else split.threshold
        level.gain[node] = np.nan
        if categories := self.data.features[split.feature].categories:
            self._store_routes(np.array([node]), split.route(len(categories))[None])

    def _make_children(self, frontier: Frontier, waiting: Ints) -> tuple[Frontier, Ints]:
        """Send the rows down the newest splits. Gives the next frontier, and its nodes in the next level."""
        level = self.levels[-1]
        first_child = starts_of(level.branches)
        parent = np.repeat(np.arange(len(level.owner)), level.branches)
        self.routes = [np.concatenate(self.routes)] if len(self.routes) > 1 else self.routes
        tests = Tests(
            level.feature, level.threshold, level.route_start, self.routes[0], first_child, level.branches
        )
        here = Visits(frontier.row, waiting.repeat(frontier.sizes), frontier.weight)
        source, below = descend(tests, self.data.X, here, trained=None)

        summary = self._summarise(below, len(parent))
        empty = summary.weight == 0
        summary.output[empty] = level.output[parent[empty]]
        self.paths = {
            int(first_child[node]) + branch: (*path, branch)
            for node, path in self.paths.items()
            for branch in range(level.branches[node])
            if (*path, branch) in self.prefixes
        }
        is_open = self._add_level(summary, below, level.owner[parent])
        if not is_open.any():
            return frontier, waiting[:0]
        branch = np.arange(len(parent)) - first_child[parent]
        return frontier.advance(source, below, np.where(is_open, branch, NO_BRANCH), summary)

    def _trees(self, count: int) -> list[Tree]:
        """Sort the levels' nodes by tree. Each tree then has its nodes in breadth-first order."""
        owner = np.concatenate([level.owner for level in self.levels])
        by_tree = np.argsort(owner, kind="stable") if count > 1 else slice(None)
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(level, name) for level in self.levels])[by_tree]
            for name, array in vars(self.levels[0]).items()
            if array is not None and name != "owner"
        }
        routes, sizes = np.concatenate(self.routes), np.bincount(owner, minlength=count)
        roots, children_before = starts_of(sizes), starts_of(arrays["branches"])
        arrays["first_child"] = 1 + children_before - children_before[roots].repeat(sizes)
        stretches = map(slice, roots.tolist(), (roots + sizes).tolist())
        data, weighing = self.data, None if self.weighing.rows is None else self.weighing
        tree = partial(Tree, routes=routes, features=data.features, target=data.target, weighing=weighing)
        return [tree(**{name: array[stretch] for name, array in arrays.items()}) for stretch in stretches]
