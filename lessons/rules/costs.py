"""A typed matrix of costs, and what it does to the leaves, the regions, the mistakes and pruning."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from core import measures
from core.arrays import Ints, first_best
from core.data.dataset import Dataset
from core.data.splits import Partition
from core.errors import InputError
from core.explain.growth import Explanation
from core.explain.pruning import closing_sentence, explain_step
from core.notation import count, decimal
from core.trees.costs import Costs, answers
from core.trees.pruning.record import Pruning
from core.trees.reading import confusion, plot_axes
from core.trees.recipe import Recipe, fit
from core.trees.routing import endings, predict
from core.trees.settings import TreeSettings
from core.trees.tree import Tree
from lessons.common.guesses import MOST_CLASSES
from lessons.common.plane import plane_notes
from lessons.common.tree_plots import cut_plane, plot_nesting
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.fields import Coded, Role, finite
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import Source, split
from lessons.rules.cost_wording import (
    cell_link,
    explain_answer,
    explain_heeding,
    explain_ignoring,
    total_cost_working,
)
from render.frame import Frame, Panel, Question, Working, column, row
from render.markup import heading, invitation, legend, swatch, tag, text_box
from render.svg import Scene
from render.tables import table

COSTS: Coded[Costs | None] = Coded(
    "costs", "Costs", None, Role.WORK, per_table=True, read=lambda _: None, write=str
)

_COSTLY_MISS = 5
_MOST_LETTERS = 26  # of class names across a matrix
_MOST_CHANGES = 12  # leaves that get a step each


def costs_field(data: Dataset) -> Coded[Costs]:
    """The matrix row by row. By default a mistake costs 1, and missing the last class much more."""
    classes = len(data.classes)
    usual = 1 - np.eye(classes)
    usual[-1] *= _COSTLY_MISS

    def from_cells(cells: Sequence[float]) -> Costs:
        return Costs(tuple(map(tuple, np.reshape(cells, (classes, classes)).tolist())))

    def read(text: str) -> Costs:
        try:
            cells = [finite(cell) for cell in text.split(",")]
        except ValueError:
            raise ValueError("type a number, such as 5 or 0.5.") from None
        return from_cells(cells)

    def write(costs: Costs) -> str:
        return ",".join(f"{cost:.12g}" for cost in costs.matrix.ravel())

    default = from_cells(usual.ravel().tolist())
    return Coded(COSTS.name, COSTS.label, default, COSTS.role, per_table=True, read=read, write=write)


@dataclass(frozen=True)
class CostSetup:
    source: Source
    settings: TreeSettings
    costs: Costs

    @property
    def rows(self) -> Partition:
        return split(self.source, 1 / 3, 0)

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.settings, pruning="reduced-error", costs=self.costs)


@dataclass(frozen=True, eq=False)
class _Turning(Tree):
    """A tree with costs, of whose leaves only those that have `turned` heed them so far."""

    turned: tuple[int, ...] = ()

    @cached_property
    def label(self) -> Ints:
        label, turned = first_best(self.output), list(self.turned)
        label[turned] = answers(self.output[turned], self.costs)
        return label


def _confusion(tree: Tree, rows: Dataset) -> Ints:
    if not isinstance(tree, _Turning):
        return confusion(tree, rows)
    ends, output = endings(tree, rows.X), predict(tree, rows.X)
    heeds = np.isin(np.arange(len(rows)), ends.row[np.isin(ends.node, tree.turned)])
    said = np.where(heeds, answers(output, tree.costs), first_best(output))
    return measures.confusion(rows.labels, said, len(rows.classes))


@dataclass(frozen=True, eq=False)
class Moment:
    """What one step shows. `pruned` nodes of the `tree` are cut, and `focus` is the one in view."""

    tree: Tree
    explanation: Explanation
    focus: int | None = None
    pruned: Sequence[int] = ()


@remembered
def pruned(setup: CostSetup) -> Pruning:
    train, validation = setup.rows.train, setup.rows.validation
    return Job(
        "Growing and pruning", effort.PRUNING * tree_seconds(train), fit, (setup.recipe, train, validation)
    ).result()


def _changed_leaves(tree: Tree) -> list[int]:
    """Those that the costs give another answer, the heaviest first."""
    changed = tree.leaves[(tree.label != first_best(tree.output))[tree.leaves]]
    return sorted(changed.tolist(), key=lambda leaf: -tree.weight[leaf])


def steps(setup: CostSetup) -> int:
    """Without costs, each leaf that they turn, with costs, each cut, and the end."""
    pruning = pruned(setup)
    return len(_changed_leaves(pruning.full)[:_MOST_CHANGES]) + len(pruning.steps) + 3


def _moment(setup: CostSetup, step: int) -> Moment:
    pruning, validation = pruned(setup), setup.rows.validation
    priced, changed = pruning.full, _changed_leaves(pruning.full)
    plain, turns = replace(priced, costs=None), changed[:_MOST_CHANGES]
    if step == 0:
        return Moment(plain, explain_ignoring(plain, validation, setup.costs))
    if step <= len(turns):
        so_far = _Turning(
            **{each.name: getattr(priced, each.name) for each in fields(Tree)}, turned=tuple(turns[:step])
        )
        return Moment(so_far, explain_answer(priced, turns[step - 1]), turns[step - 1])
    if step == len(turns) + 1:
        return Moment(priced, explain_heeding(priced, validation, len(changed)))
    done = step - len(turns) - 1
    cuts = [each.nodes[0] for each in pruning.steps[:done]]
    if done <= len(pruning.steps):
        before = pruning.tree_after(done - 1)
        return Moment(
            priced, explain_step(pruning.steps[done - 1], before, setup.recipe, validation), cuts[-1], cuts
        )
    working = (total_cost_working(pruning.tree, validation, setup.costs),)
    sentence = closing_sentence(pruning, setup.recipe, validation)
    if test := setup.rows.test:
        paid = total_cost_working(pruning.tree, test, setup.costs).value
        sentence += f" On {count(len(test), 'test row')}, its mistakes cost {decimal(paid)}."
    return Moment(priced, Explanation(sentence, working), None, cuts)


def frame(setup: CostSetup, step: int, screen: Screen) -> Frame:
    moment, classes = _moment(setup, step), setup.rows.train.classes
    shown = _shown(setup, moment, screen)
    if moment.focus is None or moment.pruned or len(classes) > MOST_CLASSES:
        return shown
    leaf, text = moment.focus, "With these costs, which answer is the cheapest for the marked leaf?"

    def question() -> Question:
        asked = _shown(setup, Moment(_moment(setup, step - 1).tree, Explanation(text), leaf), screen)
        return Question(text, asked.stage, classes, [int(moment.tree.label[leaf])], asked.within)

    return replace(shown, question=question)


def _shown(setup: CostSetup, moment: Moment, screen: Screen) -> Frame:
    train, tree = setup.rows.train, moment.tree.cut(moment.pruned)
    scene = Scene(
        moment.focus, pruned=moment.pruned, badges=dict.fromkeys(_changed_leaves(tree), ("turned", 0))
    )
    counts = [
        [tag("span", f"{n:,}", data_link=cell_link("answers", i, j)) for j, n in enumerate(own)]
        for i, own in enumerate(_confusion(tree, setup.rows.validation))
    ]
    drawing, plane, notes = tree_view(screen, moment.tree, scene, share=1.5), None, []
    if axes := plot_axes(moment.tree, train, None):  # the full tree's, so that they stay while it is pruned
        plane, notes = cut_plane(tree, train, axes), ["The training rows.", *plane_notes(train, axes)]
    beside = column(
        heading("Each answer's cost" + invitation(": type your own")),
        _typed_costs(screen, train, setup.costs),
        heading("Answers on validation rows"),
        _matrix(train, counts, "Confusion matrix"),
        Working(moment.explanation.working),
    )
    stage = row(column(drawing, plane, legend(train.classes, " ".join(notes))), beside)
    return Frame(moment.explanation.sentence, stage, within=plot_nesting(drawing, plane, tree, train))


def _matrix(data: Dataset, cells: Sequence[Sequence[str]], label: str) -> Panel:
    classes = [swatch(j, name) for j, name in enumerate(data.classes)]
    rows = [[truth, *own] for truth, own in zip(classes, cells, strict=True)]
    # The rows spell out the names, so where room is short a marker stands for each.
    marks = [
        tag("span", swatch(j), role="img", aria_label=name, title=name) for j, name in enumerate(data.classes)
    ]
    titles = classes if sum(map(len, data.classes)) <= _MOST_LETTERS else marks
    return table(["Truth ↓  Answer →", *titles], rows, "l" + "r" * len(classes), label=label, kind="dense")


def _typed_costs(screen: Screen, data: Dataset, costs: Costs) -> Panel:
    field, classes = costs_field(data), data.classes
    texts = field.text(costs).split(",")

    def take(typed: str) -> None:
        cell, _, text = typed.partition("=")
        if cell.isdecimal() and int(cell) < len(texts):
            # 1,000 and 0,5 cannot be told apart, and a comma would part the link's cells.
            cells = [text.replace(",", "?") if place == int(cell) else old for place, old in enumerate(texts)]
            try:
                screen[field] = field.parse(",".join(cells))
            except ValueError as error:  # so that the text stays in its own box
                raise InputError(f"{field.label}: {error}") from None

    def box(truth: int, answer: int) -> Markup:
        cell = truth * len(classes) + answer
        label = f"Cost of answering {classes[answer]} for {classes[truth]}"
        return text_box(
            "cost",
            texts[cell],
            label,
            str(cell),
            inputmode="decimal",
            data_link=cell_link("costs", truth, answer),
            style=f"width: {len(texts[cell]) + 2.5}ch",
        )

    boxes = [[box(truth, answer) for answer in range(len(classes))] for truth in range(len(classes))]
    return replace(_matrix(data, boxes, "Costs"), actions={"cost": take})


STEPS = View(frame, steps, selection=[FOLD])
