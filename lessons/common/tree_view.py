"""The tree panel with its settings, and the names of its nodes in links."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.data.dataset import Dataset
from core.trees.routing import lightest_first
from core.trees.tree import Path, Tree
from lessons.kit.fields import Coded, OneOf, Role
from lessons.kit.screen import Screen
from render import palette
from render.frame import Flow, Frame, Panel, Text
from render.markup import fine_print, node_link, row_link
from render.svg import Scene, drawn_nodes
from render.tree_panel import GraphvizPanel, TreePanel

_MOST_LEAVES, _MOST_COMPACT_LEAVES = 16, 48  # shown before the rest is folded
_GRAPHVIZ_NODES = 400
_MOST_DOTS, _MOST_FLOWS = 40, 24  # that fall from one node
_NO_ROWS = np.zeros(0, dtype=np.intp)


def path_text(path: Path) -> str:
    """The root is "r", and its second child's first child "r.1.0"."""
    return ".".join(["r", *map(str, path)])


def read_path(text: str) -> Path:
    root, *branches = text.split(".")
    if root != "r" or not all(branch.isdecimal() for branch in branches):
        raise ValueError(text)
    return tuple(map(int, branches))


def nodes_field(name: str, role: Role, tree: Tree | None = None) -> Coded[tuple[int, ...]]:
    """A list of nodes, written as paths. A page declares it without a tree, and reads it with one."""

    def read(text: str) -> tuple[int, ...]:
        found = [tree.find(read_path(part)) if tree else None for part in filter(None, text.split(","))]
        if None in found:
            raise ValueError(text)
        return tuple(node for node in found if node is not None)

    def write(nodes: Iterable[int]) -> str:
        return ",".join(path_text(tree.path(node)) for node in nodes) if tree else ""

    return Coded(name, name, (), role, read=read, write=write)


def toggled(nodes: tuple[int, ...], node: int) -> tuple[int, ...]:
    return tuple(other for other in nodes if other != node) if node in nodes else (*nodes, node)


FOLD = nodes_field("fold", Role.POSITION)
DRAWING = OneOf(
    "drawing",
    "Draw the tree",
    "interactive",
    Role.VIEW,
    options={"interactive": "Interactive", "graphviz": "Graphviz"},
    style="buttons",
)
# The folds of a screen's other trees: KEY:r.0,KEY:r.1
OTHER_FOLDS = Coded("folds", "Folds", "", Role.POSITION, read=str, write=str)
TREE_FIELDS = (FOLD, OTHER_FOLDS, DRAWING)


def tree_view(
    screen: Screen,
    tree: Tree,
    scene: Scene,
    on_pick: Callable[[int], object] | None = None,
    key: str = "tree",
    share: float = 1,
) -> Panel:
    """With the key "tree" it is the screen's main tree. Its actions are KEY-pick and KEY-fold."""
    is_main = key == "tree"
    if is_main and screen[DRAWING] == "graphviz":
        return _graphviz(GraphvizPanel(tree, scene, share=share))
    fold = nodes_field(FOLD.name, FOLD.role, tree)
    others = () if is_main else tuple(filter(None, screen[OTHER_FOLDS].split(",")))

    def entry(node: int) -> str:
        return f"{key}:{path_text(tree.path(node))}"

    def toggle_fold(node: int) -> None:
        if is_main:
            screen[fold] = toggled(screen[fold], node)
        else:
            screen[OTHER_FOLDS] = ",".join(sorted({*others} ^ {entry(node)}))

    def on_node(handler: Callable[[int], object]) -> Callable[[str], object]:
        return lambda text: text.isdecimal() and int(text) in tree.preorder and handler(int(text))

    folds = screen[fold] if is_main else _folds_of(tree, key, others)
    most_leaves = scene.most_leaves or (_MOST_COMPACT_LEAVES if scene.compact else _MOST_LEAVES)
    actions = {f"{key}-fold": on_node(toggle_fold)} | ({f"{key}-pick": on_node(on_pick)} if on_pick else {})
    return TreePanel(
        tree, replace(scene, most_leaves=most_leaves, toggled=folds), is_main=is_main, share=share,
        pick=f"{key}-pick" if on_pick else None, fold=f"{key}-fold", actions=actions,
    )  # fmt: skip


def _folds_of(tree: Tree, key: str, entries: Iterable[str]) -> tuple[int, ...]:
    paths = [entry.removeprefix(f"{key}:") for entry in entries if entry.startswith(f"{key}:")]
    try:
        return nodes_field(key, Role.POSITION, tree).parse(",".join(paths))
    except ValueError:  # they were made on another tree
        return ()


def _graphviz(panel: GraphvizPanel) -> Panel:
    if panel.shown.nodes <= _GRAPHVIZ_NODES:
        return panel
    return Text(fine_print([f"Graphviz is too slow in a browser past {_GRAPHVIZ_NODES} nodes."]))


def drawn_nesting(
    panel: Panel, others: Iterable[int], numbers: Ints = _NO_ROWS, leaves: Ints = _NO_ROWS
) -> dict[str, str]:
    """A frame's `within`, for the rows of these `numbers`, which end in these `leaves`. Both are (rows,).

    A row, or one of the `others` nodes, lies in the lowest node above it that the `tree_view` draws, so that
    this does not grow with the tree.
    """
    if not isinstance(panel, TreePanel) or isinstance(panel, GraphvizPanel):
        return {}
    tree, drawn = panel.tree, drawn_nodes(panel.tree, panel.scene)
    holder = np.full(len(tree.preorder), -1)  # by place in pre-order, where a subtree is one stretch
    for node in drawn:
        holder[tree.position[node] : tree.position[node] + tree.size[node]] = node
    hidden = sorted({*others} - {*drawn})
    links = [*map(row_link, numbers.tolist()), *map(node_link, hidden)]
    holders = holder[tree.position[[*leaves.tolist(), *hidden]]].tolist()
    within = {link: node_link(node) for link, node in zip(links, holders, strict=True) if node >= 0}
    return within | {node_link(node): node_link(int(tree.parent[node])) for node in drawn[1:]}


def rows_nesting(
    panel: Panel, tree: Tree, data: Dataset, rows: Ints, others: Iterable[int] = ()
) -> dict[str, str]:
    """A `drawn_nesting` of these rows. One with a missing value lies in the leaf that has most of it."""
    ends = lightest_first(tree, data.X[rows])
    return drawn_nesting(panel, others, data.row_numbers[rows][ends.row], ends.node)


def feature_link(feature: int) -> str:
    return f"feature{feature}"


def feature_nesting(frame: Frame) -> dict[str, str]:
    """A `within` for the frame, in which each split that is drawn lies in the feature that it tests."""
    return {
        node_link(node): feature_link(panel.tree.feature[node])
        for panel in frame.panels(TreePanel)
        for node in drawn_nodes(panel.tree, panel.scene)
        if not panel.tree.is_leaf[node]
    }


def falling_rows(tree: Tree, node: int) -> list[Flow]:
    """From a node to its children: a dot a row or, of many rows, dots in proportion."""
    if tree.is_leaf[node]:
        return []
    children, scale = np.array(tree.children(node)), min(1, _MOST_DOTS / tree.weight[node])
    amounts = tree.weight[children, None] if tree.is_regression else tree.counts[children]
    dots = np.ceil((amounts * scale).round(1)).astype(int)
    return [
        Flow(
            node_link(node),
            node_link(children[branch]),
            palette.NUMBER if tree.is_regression else palette.colour(j),
            int(dots[branch, j]),
        )
        for branch, j in np.argwhere(dots)[:_MOST_FLOWS].tolist()
    ]
