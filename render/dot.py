"""A tree in Graphviz's DOT language. Writing it needs no `dot` program."""

from core.explain.rules import branch_texts, contents_text, prediction_text
from core.trees.tree import Stop, Tree
from render import palette


def _label(*lines: str) -> str:
    """Quoted, since <...> has a meaning in DOT. So have backslashes and character entities."""
    escaped = (line.replace("&", "&amp;").replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return 'label="' + "\\n".join(" ".join(line.splitlines()) for line in escaped) + '"'


def tree_dot(tree: Tree) -> str:
    statements = [
        'node [fillcolor=white fontname=Helvetica shape=box style="filled,rounded"]',
        "edge [fontname=Helvetica]",
        "bgcolor=white ordering=out",
    ]
    for node in tree.preorder.tolist():
        split, contents = tree.split(node), contents_text(tree, node)
        if tree.stop[node] == Stop.WAITING:
            statements.append(f'n{node} [{_label("?", contents)} style="dashed,rounded"]')
        elif split is None:
            tint = palette.NUMBER if tree.is_regression else palette.colour(tree.label[node])
            statements.append(
                f'n{node} [{_label(prediction_text(tree, node), contents)} fillcolor="{tint}55"]'
            )
        else:
            column = tree.features[split.feature]
            statements.append(f"n{node} [{_label(column.name, contents)}]")
            for child, text in zip(tree.children(node), branch_texts(split, column, exact=True), strict=True):
                statements.append(f"n{node} -> n{child} [{_label(text)}]")
    return "digraph tree {\n" + "".join(f"\t{statement}\n" for statement in statements) + "}\n"
