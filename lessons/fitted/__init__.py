"""A model that was fitted in Python, stepped. It has no page: `splitwood.show` plays it."""

from lessons.common.tree_view import TREE_FIELDS
from lessons.fitted.members import MEMBERS, NODE, ROW
from lessons.fitted.model import FittedModel, SingleTree
from lessons.fitted.nodes import NODES
from lessons.kit.lesson import Lesson, Run


def fitted_lesson(model: FittedModel) -> Lesson:
    run = Run(NODES if isinstance(model, SingleTree) else MEMBERS, model, first=0)
    return Lesson((ROW, NODE, *TREE_FIELDS), lambda screen: run)
