"""Where a tree's nodes go: which are offered to the player, and how far across they stand in a file."""

import heapq
from collections.abc import Collection, Mapping

from core.trees.tree import Tree

_MOST_LEVELS, _STRIDE = 24, 8


def top_node(tree: Tree, focus: int | None) -> int:
    """Where a drawing begins: the root, unless the node in view is far below it."""
    lineage = [0] if focus is None or tree.position[focus] < 0 else tree.lineage(focus)
    # Moving in strides keeps the drawing still for several steps at a time.
    depth = 0 if len(lineage) <= _MOST_LEVELS else (len(lineage) // _STRIDE - 1) * _STRIDE
    return lineage[depth]


def unfolded(
    tree: Tree, most_leaves: int, toggled: Collection[int] = (), reach: Collection[int] = (), top: int = 0
) -> set[int]:
    """The nodes whose children are shown, from `top` down.

    The heaviest nodes open first, until `most_leaves` ends are in view. The way to each node of `reach` is
    open too, and `toggled` are those that the viewer has opened or folded against all that.
    """
    opened: set[int] = set()
    ends, waiting = 1, [(0.0, top)]
    while waiting:
        _, node = heapq.heappop(waiting)
        if tree.branches[node] and (node == top or ends + tree.branches[node] - 1 <= most_leaves):
            opened.add(node)
            ends += int(tree.branches[node]) - 1
            for child in tree.children(node):
                heapq.heappush(waiting, (-float(tree.weight[child]), child))
    reached: set[int] = set()
    for node in reach:
        while tree.position[node] > tree.position[top] and node not in reached:
            reached.add(node)
            node = int(tree.parent[node])
            opened.add(node)
    return opened ^ {node for node in toggled if tree.branches[node]}


def shown_nodes(tree: Tree, opened: Collection[int], top: int = 0) -> list[int]:
    """In pre-order."""
    nodes, stack = [], [top]
    while stack:
        nodes.append(stack.pop())
        if nodes[-1] in opened:
            stack += reversed(tree.children(nodes[-1]))
    return nodes


def across(tree: Tree, opened: Collection[int], widths: Mapping[int, float]) -> dict[int, float]:
    """Each node's centre, with parents over their children and subtrees as close as their outlines allow.

    `widths` has the shown nodes in pre-order.
    """
    top = next(iter(widths))
    offset = {top: 0.0}
    outlines: dict[int, list[tuple[float, float]]] = {}  # the left and right edge at each depth of a subtree
    for node in reversed(list(widths)):
        outline: list[tuple[float, float]] = []
        children = tree.children(node) if node in opened else range(0)
        for child in children:
            own = outlines.pop(child)
            shift = max(
                (right - left for (_, right), (left, _) in zip(outline, own, strict=False)), default=0.0
            )
            offset[child] = shift
            joined = [(left, right + shift) for (left, _), (_, right) in zip(outline, own, strict=False)]
            deeper = [(left + shift, right + shift) for left, right in own[len(joined) :]]
            outline = joined + outline[len(joined) :] + deeper
        middle = offset[children[-1]] / 2 if children else 0.0
        for child in children:
            offset[child] -= middle
        half = widths[node] / 2
        outlines[node] = [(-half, half), *((left - middle, right - middle) for left, right in outline)]
    x = {top: -min(left for left, _ in outlines[top])}
    for node in list(widths)[1:]:
        x[node] = x[int(tree.parent[node])] + offset[node]
    return x
