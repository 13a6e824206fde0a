"""The interactive tree, and the names of its nodes in links."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import streamlit as st

from core.trees.tree import Path, Stop, Tree
from render.dot import tree_dot
from render.svg import Scene, tree_svg
from ui.component import mount
from ui.fields import Choice, Coded, Role
from ui.screen import Screen
from ui.text import fine_print, show

_MOST_LEAVES, _MOST_COMPACT_LEAVES = 16, 48  # shown before the rest is folded
_GRAPHVIZ_NODES = 400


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
DRAWING = Choice(
    "drawing",
    "Draw the tree",
    "interactive",
    Role.VIEW,
    options={"interactive": "Interactive", "graphviz": "Graphviz"},
    style="buttons",
)
TREE_FIELDS = (FOLD, DRAWING)


def tree_view(
    screen: Screen,
    tree: Tree,
    scene: Scene,
    height: int,
    on_pick: Callable[[int], None] | None = None,
    key: str = "tree",
) -> None:
    """Show a tree. With the key "tree" it is the page's own: links keep its folds, and Share exports it."""
    is_main, fold = key == "tree", nodes_field(FOLD.name, FOLD.role, tree)
    if is_main:
        screen.tree = _as_shown(tree, scene)
        if screen[DRAWING] == "graphviz":
            _graphviz(screen.tree, height)
            return
    owner, folds = st.session_state.get(f"{key}-folds", (None, ()))
    folds = screen[fold] if is_main else folds if owner is tree else ()

    def clicked(event: str) -> int | None:
        text = str(st.session_state[key].get(event))
        return int(text) if text.isdecimal() and int(text) in tree.preorder else None

    def pick() -> None:
        if on_pick and (node := clicked("pick")) is not None:
            on_pick(node)

    def toggle_fold() -> None:
        if (node := clicked("fold")) is not None and is_main:
            screen[fold] = toggled(folds, node)
        elif node is not None:
            st.session_state[f"{key}-folds"] = (tree, toggled(folds, node))

    most_leaves = scene.most_leaves or (_MOST_COMPACT_LEAVES if scene.compact else _MOST_LEAVES)
    svg = tree_svg(tree, replace(scene, most_leaves=most_leaves, toggled=folds))
    mount(
        "tree",
        key=key,
        data={"svg": svg, "height": height},
        height=height,
        on_pick_change=pick,
        on_fold_change=toggle_fold,
    )


def _as_shown(tree: Tree, scene: Scene) -> Tree:
    """Without what is not yet grown or already pruned."""
    if scene.grown is not None:
        tree = tree.cut(tree.preorder[scene.grown :], Stop.WAITING)
    return tree.cut(scene.pruned) if scene.pruned else tree


def _graphviz(tree: Tree, height: int) -> None:
    if tree.nodes > _GRAPHVIZ_NODES:
        show(
            fine_print(
                [f"Graphviz is too slow in a browser past {_GRAPHVIZ_NODES} nodes. Share exports the DOT."]
            )
        )
    else:
        st.graphviz_chart(
            tree_dot(tree), width="stretch", height=height, alt=f"Decision tree for {tree.target.name}"
        )
