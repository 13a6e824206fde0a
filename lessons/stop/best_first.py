"""A limit on leaves: the leaf whose split removes most goes first."""

from dataclasses import replace

from core.explain.best_first import explain_turn, limit_sentence
from core.explain.rules import split_text
from core.explain.worked import decimal
from core.trees.best_first import BestFirst, best_first
from core.trees.reading import plot_axes
from core.trees.stopping import Stopping
from core.trees.tree import Tree
from lessons.common.growing import TreeSetup, grown
from lessons.common.plane import plane_notes
from lessons.common.tree_plots import cut_plane
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Item, Panel, Working, column, row
from render.markup import bar, legend, node_link
from render.svg import Scene
from render.tables import table

_MOST_LISTED, _ROOMY_LEAVES = 40, 10


@remembered
def growth_of(setup: TreeSetup) -> BestFirst:
    assert setup.stopping.max_leaves is not None
    return best_first(grown(replace(setup, stopping=Stopping())), setup.stopping.max_leaves)


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    """A step for each turn, and then the finished tree."""
    growth, train = growth_of(setup), setup.rows.train
    waiting, is_over = growth.waiting(step)[:_MOST_LISTED], step == len(growth.turns)
    focus = None if is_over else growth.turns[step].node
    tree = growth.tree if is_over else growth.tree_after(step + 1)
    badges = {node: (decimal(growth.priority[node], 4), int(node == focus)) for node in waiting}
    drawn = tree_view(screen, tree, Scene(focus, badges=badges, compact=len(tree.leaves) > _ROOMY_LEAVES))
    beside: list[Item] = [_queue(growth, waiting, focus) if waiting else None]
    if is_over:
        sentence = limit_sentence(growth)
    else:
        explanation = explain_turn(growth, step)
        sentence, beside = explanation.sentence, [*beside, Working(explanation.working)]
    notes = ["A badge is the priority of a leaf that could split."] * bool(waiting)
    if axes := plot_axes(growth.full, train, None):
        beside, notes = [*beside, cut_plane(tree, train, axes)], notes + plane_notes(train, axes)
    return Frame(sentence, row(column(drawn, legend(train.classes, " ".join(notes))), column(*beside)))


def _queue(growth: BestFirst, waiting: list[int], focus: int | None) -> Panel:
    tree, top = growth.full, growth.priority[waiting[0]] or 1
    rows = [
        [
            _test(tree, node),
            decimal(tree.weight[node], 2),
            decimal(growth.priority[node], 4),
            bar(growth.priority[node] / top, palette.ACCENT if node == focus else palette.GREY),
        ]
        for node in waiting
    ]
    own: list[dict[str, object]] = [{"data_link": node_link(node)} for node in waiting]
    header, marked = ["A leaf's best split", "Rows", "Priority", ""], [0] * (focus is not None)
    return table(header, rows, "lrrb", marked, "The leaves that could split", "dense", own)


def _test(tree: Tree, node: int) -> str:
    split = tree.split(node)
    assert split is not None
    return split_text(split, tree.features[split.feature])


BEST_FIRST = View(frame, lambda setup: len(growth_of(setup).turns) + 1, selection=[FOLD])
