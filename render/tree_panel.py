"""The tree panel, and its plainer twin that Graphviz lays out."""

from dataclasses import KW_ONLY, dataclass, replace

from core.trees.tree import Stop, Tree
from render.dot import tree_dot
from render.frame import Panel
from render.parts import Json, Parts
from render.svg import Scene, draw_tree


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

    def content(self, parts: Parts) -> Json:
        drawn = draw_tree(self.tree, self.scene)
        return {
            "kind": "tree",
            "edges": [[node, parts.add(markup)] for node, markup in drawn.edges.items()],
            "nodes": [[node, parts.add(markup)] for node, markup in drawn.nodes.items()],
            **{name: getattr(drawn, name) for name in ("width", "height", "label")},
            "fontSize": drawn.font_size,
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
            "alt": f"Decision tree for {self.tree.target.name}",
        }
