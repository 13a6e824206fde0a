"""A limit on leaves: the leaf whose split removes most goes first."""

from dataclasses import replace

from core.data.dataset import Dataset
from core.explain.best_first import explain_turn
from core.explain.reading import performance
from core.explain.rules import split_text
from core.explain.stopping import limits_text
from core.notation import decimal
from core.trees.best_first import BestFirst, best_first
from core.trees.reading import plot_axes
from core.trees.recipe import Recipe
from core.trees.stopping import Stopping
from core.trees.tree import Tree
from lessons.common.growing import TreeSetup, grown
from lessons.common.plane import plane_notes
from lessons.common.tree_plots import cut_line, cut_plane, node_box, plot_nesting, waiting_line, with_layers
from lessons.common.tree_view import FOLD, falling_rows, tree_view
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.stop.wording import limit_sentence
from render import palette
from render.frame import Frame, Item, Panel, Question, Working, column, row
from render.layers import Layer
from render.markup import bar, legend, node_link, paragraph
from render.svg import Scene
from render.tables import table

_MOST_LISTED, _ROOMY_LEAVES = 40, 10
_LETTERS = "pqrst"  # of the leaves on offer; classes are often A and B


@remembered
def growth_of(setup: TreeSetup) -> BestFirst:
    return best_first(grown(replace(setup, stopping=Stopping())), setup.stopping.max_leaves)


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    """A step for each turn, and then the finished tree."""
    growth = growth_of(setup)
    waiting = growth.waiting(step)[:_MOST_LISTED]
    turn = growth.turns[step] if step < len(growth.turns) else None
    focus = turn.node if turn else None
    badges = {node: (decimal(growth.priority[node], 4), int(node == focus)) for node in waiting}
    queue, scene = _queue(growth, waiting, focus) if waiting else None, Scene(focus, badges=badges)
    if turn is None:
        test = setup.rows.test
        tested = paragraph(f"It {performance(growth.tree, test, 'test')}.") if test else None
        sentence = limit_sentence(growth, limits_text(Recipe(setup.settings)))
        return _staged(setup, growth.tree, scene, screen, sentence, tested, queue)
    explanation, tree = explain_turn(growth, step), growth.tree_after(step + 1)
    shown = _staged(setup, tree, scene, screen, explanation.sentence, queue, Working(explanation.working))
    question = (lambda: _question(setup, step, screen)) if len(waiting) > 1 else None
    return replace(shown, flows=falling_rows(tree, turn.node), question=question)


def _question(setup: TreeSetup, step: int, screen: Screen) -> Question:
    """The best few leaves get letters from left to right, which gives nothing away."""
    growth = growth_of(setup)
    offered = sorted(growth.waiting(step)[: len(_LETTERS)], key=lambda node: growth.full.position[node])
    letters = [f"leaf {letter}" for letter in _LETTERS[: len(offered)]]
    scene = Scene(badges={node: (letter, 0) for node, letter in zip(offered, letters, strict=True)})
    text = "Which leaf goes next? It is the one whose split would remove most impurity, counting its rows."
    asked = _staged(setup, growth.tree_after(step), scene, screen, text, is_asked=True)
    top = decimal(growth.priority[growth.turns[step].node], 4)
    right = [at for at, node in enumerate(offered) if decimal(growth.priority[node], 4) == top]
    return Question(text, asked.stage, letters, right, asked.within)


def _staged(
    setup: TreeSetup,
    tree: Tree,
    scene: Scene,
    screen: Screen,
    sentence: str,
    *beside: Item,
    is_asked: bool = False,
) -> Frame:
    train, plane = setup.rows.train, None
    drawn = tree_view(screen, tree, replace(scene, compact=len(tree.leaves) > _ROOMY_LEAVES))
    notes = ["A badge is the priority of a leaf that could split."] * bool(scene.badges and not is_asked)
    if axes := plot_axes(growth_of(setup).full, train, None):
        plane, notes = cut_plane(tree, train, axes), notes + plane_notes(train, axes)
        plane = with_layers(plane, _cuts(growth_of(setup), tree, train, axes, scene.focus))
    stage = row(column(drawn, legend(train.classes, " ".join(notes))), column(*beside, plane))
    return Frame(sentence, stage, within=plot_nesting(drawn, plane, tree, train))


def _cuts(growth: BestFirst, tree: Tree, train: Dataset, axes: list[int], focus: int | None) -> list[Layer]:
    """The cut just made, and the next one where it will slide from."""
    full, layers = growth.full, list[Layer]()
    following = next((turn.node for turn in growth.turns if turn.splits and tree.is_leaf[turn.node]), None)
    for node in (focus, following):
        if node is not None and full.feature[node] in axes:
            box, along = node_box(full, train, axes, node), axes.index(full.feature[node])
            layers.append(
                waiting_line(box, along) if tree.is_leaf[node] else cut_line(box, along, full.threshold[node])
            )
    return layers


def _queue(growth: BestFirst, waiting: list[int], focus: int | None) -> Panel:
    tree, top = growth.full, growth.priority[waiting[0]] or 1
    rows = [
        [
            split_text(tree.test(node), tree.features),
            decimal(tree.weight[node], 2),
            decimal(growth.priority[node], 4),
            bar(growth.priority[node] / top, palette.ACCENT if node == focus else palette.GREY),
        ]
        for node in waiting
    ]
    own: list[dict[str, object]] = [{"data_link": node_link(node)} for node in waiting]
    header, marked = ["A leaf's best split", "Rows", "Priority", ""], [0] * (focus is not None)
    return table(header, rows, "lrrb", marked, "The leaves that could split", "dense", own)


BEST_FIRST = View(frame, lambda setup: len(growth_of(setup).turns) + 1, selection=[FOLD])
