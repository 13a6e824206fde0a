"""The tree panel, and its plainer twin that Graphviz lays out."""

from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from core.trees.tree import Stop, Tree
from render.dot import tree_dot
from render.frame import Panel
from render.parts import Json, Parts
from render.svg import Scene, draw_tree, tree_label

_PARTS = "Parts of rows: one that lacks a value goes down every branch."
_FEW_BADGES = 8  # more are a survey of the tree, and no reason to keep a node in sight


@dataclass(frozen=True, eq=False)
class TreePanel(Panel):
    """
    pick, fold: the actions that get the number of a node that is clicked, or folded.
    is_main: Share exports it, and other panels link to its nodes.
    """

    tree: Tree
    scene: Scene
    _: KW_ONLY
    pick: str | None = None
    fold: str | None = None
    is_main: bool = True
    share: float = 1

    @property
    def shown(self) -> Tree:
        """Without what is not yet grown or already pruned."""
        tree, scene = self.tree, self.scene
        if scene.grown is not None:
            waiting, stop = tree.preorder[scene.grown :], tree.stop.copy()
            stop[waiting] = Stop.WAITING  # `cut` passes over those that will turn out to be leaves
            tree = replace(tree.cut(waiting), stop=stop)
        return tree.cut(scene.pruned) if scene.pruned else tree

    @property
    def _wanted(self) -> list[int]:
        """The nodes that must stay in sight, the most wanted first."""
        tree, scene = self.tree, self.scene
        focus = [] if scene.focus is None else [scene.focus, *tree.children(scene.focus)]
        trail = sorted(scene.trail, key=lambda node: (not tree.is_leaf[node], -tree.weight[node]))
        opened = [child for node in reversed(list(scene.toggled)) for child in tree.children(node)]
        return [*focus, *trail, *opened, *(scene.badges if len(scene.badges) <= _FEW_BADGES else ())]

    def _has_parts_of_rows(self, nodes: list[int]) -> bool:
        """Whether whole rows at the root have been shared out on their way to these nodes."""
        tree = self.tree
        amounts = (tree.weight if tree.is_regression else tree.counts)[[0, *nodes]]
        is_whole = np.isclose(amounts, amounts.round())
        return bool(tree.rows is None and is_whole[0].all() and not is_whole.all())

    def content(self, parts: Parts) -> Json:
        drawn = draw_tree(self.tree, self.scene)
        return {
            "kind": "tree",
            "nodes": [parts.add(vars(node)) for node in drawn.values()],
            "wanted": [node for node in dict.fromkeys(map(int, self._wanted)) if node in drawn],
            "above": len(self.tree.lineage(next(iter(drawn)))) - 1,
            "label": tree_label(self.tree),
            "note": _PARTS if not self.scene.compact and self._has_parts_of_rows(list(drawn)) else "",
            "member": self.scene.member,
            "isLinked": self.is_main,
            "pick": self.pick,
            "fold": self.fold,
        }


@dataclass(frozen=True, eq=False)
class GraphvizPanel(TreePanel):
    def content(self, parts: Parts) -> Json:
        return {
            "kind": "graph",
            "dot": tree_dot(self.shown),
            "alt": tree_label(self.tree),
        }
