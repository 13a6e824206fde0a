"""A tree that the learner types, which then stands in for the grown one."""

from core.data.splits import Partition
from core.trees.typed import TypedTree
from lessons.kit.fields import Coded

TYPED = Coded(
    "tree", "A tree, typed as text", "", help="A line for each branch, such as: outlook = sunny -> no",
    per_table=True, read=lambda text: text if text.strip() else "", write=str, lines=8,
)  # fmt: skip


def typed_rows(tree: TypedTree, rows: Partition) -> Partition:
    """The rows, with any category or class that only the text names."""
    return Partition(*map(tree.coded_alike, (rows.train, rows.validation, rows.test)))
