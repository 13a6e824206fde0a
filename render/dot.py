"""A tree in Graphviz's DOT language. Writing it needs no `dot` program."""

import graphviz

from core.explain.rules import branch_texts, contents_text, prediction_text
from core.trees.tree import Stop, Tree
from render import palette


def _label(*lines: str) -> str:
    """Backslashes, character entities and <...> all have meanings in DOT."""
    escaped = (graphviz.escape(" ".join(line.replace("&", "&amp;").splitlines())) for line in lines)
    label: str = graphviz.nohtml("\\n".join(escaped))
    return label


def tree_dot(tree: Tree) -> str:
    style = {"shape": "box", "style": "filled,rounded", "fillcolor": "white", "fontname": "Helvetica"}
    graph = graphviz.Digraph("tree", node_attr=style, edge_attr={"fontname": "Helvetica"})
    graph.attr(ordering="out", bgcolor="white")
    for node in tree.preorder.tolist():
        split = tree.split(node)
        if tree.stop[node] == Stop.WAITING:
            graph.node(f"n{node}", _label("?", contents_text(tree, node)), style="dashed,rounded")
            continue
        if split is None:
            tint = palette.NUMBER if tree.is_regression else palette.colour(tree.label[node])
            label = _label(prediction_text(tree, node), contents_text(tree, node))
            graph.node(f"n{node}", label, fillcolor=tint + "55")
            continue
        column = tree.features[split.feature]
        graph.node(f"n{node}", _label(column.name, contents_text(tree, node)))
        for child, text in zip(tree.children(node), branch_texts(split, column, exact=True), strict=True):
            graph.edge(f"n{node}", f"n{child}", _label(text))
    return str(graph.source)
