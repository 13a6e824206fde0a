"""The screen that a method's steps and the learner's cuts share: the tree, its scores, and one cut's sums."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.data.splits import Partition
from core.explain.growth import Explanation
from core.explain.pruning import Changes
from core.explain.reading import performance, score_name, score_text
from core.explain.stopping import limits_text
from core.notation import count
from core.trees.comparison import kinds_of_rows
from core.trees.pruning.record import Pruning
from core.trees.pruning.scoreboard import History, history
from core.trees.tree import Tree
from lessons.common.plane import extent
from lessons.common.tree_view import DRAWING, rows_nesting, tree_view
from lessons.kit import effort
from lessons.kit.jobs import Job
from lessons.kit.screen import REVEAL, Screen
from lessons.prune import validation_rows
from lessons.prune.settings import PruneSetup
from lessons.prune.wording import badge_legend, node_badges, opening_sentence
from render import palette
from render.charts import Chart, Figure, axis, figure, rows_colour, rows_curve
from render.frame import Frame, Item, Panel, Tabs, Working, column, row
from render.layers import Dots, upright
from render.markup import fine_print, invitation, legend
from render.svg import Scene
from render.tables import table

_ROOMY_LEAVES = 11  # a tree with more is drawn compactly
_MOST_LEAVES, _MOST_NUMERIC_LEAVES = 28, 16  # about what the panel has room for
_MOST_POINTS = 400


@dataclass(frozen=True, eq=False)
class Curves:
    """The scores of a run, and their figure."""

    record: History
    figure: Figure
    is_regression: bool
    kinds: tuple[str, ...]  # of the rows that were scored

    @classmethod
    def of(cls, pruning: Pruning, rows: Partition) -> "Curves":
        kinds, is_regression = kinds_of_rows(rows), pruning.full.is_regression
        seconds = effort.tree_seconds(rows.train) + effort.SCORING_A_STEP * len(pruning.steps)
        record = Job("Scoring every step", seconds, history, (pruning, *kinds.values())).result()
        kept = np.unique(np.linspace(0, len(record.nodes) - 1, _MOST_POINTS).round().astype(np.intp))
        traces = [
            rows_curve(record.nodes[kept], scores[kept], kind)
            for kind, scores in zip(kinds, record.scores, strict=True)
        ]
        low, high = extent(np.concatenate(record.scores))
        span = (low, high) if is_regression else (min(low, high - 0.1), min(high, 1.02))
        most = record.nodes[0]
        x = axis("nodes", range=(most * 1.04, 0), tickformat="d", dtick=1 if most < 9 else None)
        y = axis(score_name(is_regression), range=span, tickformat="" if is_regression else ".0%")
        return cls(record, figure(traces, x, y), is_regression, tuple(kinds))

    def chart(self, done: int, hides_the_rest: bool) -> Chart:
        nodes, here = int(self.record.nodes[done]), [scores[done] for scores in self.record.scores]
        marks = Dots(np.full(len(here), nodes), here, list(map(rows_colour, self.kinds)), key="now")
        alt = f"The {score_name(self.is_regression)} on each kind of row against the number of nodes."
        return Chart(
            self.figure, alt, [upright(nodes, palette.GREY), marks], nodes if hides_the_rest else None
        )

    def over(self, done: int, hides_the_rest: bool, *words: Item) -> Panel:
        """The chart's share is fixed, whatever is under it: a new size would have it drawn again."""
        under = column(self.table(done), *words, share=1.4)
        return column(self.chart(done, hides_the_rest), under, share=2)

    def table(self, done: int) -> Panel:
        record = self.record
        rows = [
            [
                title,
                str(record.nodes[step]),
                *(score_text(each[step], self.is_regression) for each in record.scores),
            ]
            for title, step in [("Full tree", 0), *[("Now", done)] * bool(done)]
        ]
        header = ["", "Nodes", *(kind.capitalize() for kind in self.kinds)]
        return table(header, rows, "l" + "r" * (len(header) - 1), [len(rows) - 1], "Scores")


@dataclass(frozen=True, eq=False)
class Moment:
    """The tree after `done` steps, and what the last of them did.

    is_kept: the changes are those of a cut that was weighed and not made.
    """

    done: int
    tree: Tree
    explanation: Explanation
    focus: int | None = None
    changed: Changes | None = None
    is_kept: bool = False


def opening(setup: PruneSetup, full: Tree) -> Moment:
    rows = setup.rows
    if setup.typed:
        source = "the training rows" if rows.train else "these same rows"
        note = f"A cut node answers as its line says. If that has no answer and no counts, {source} decide."
        result = performance(full, rows.validation, "validation")
        sentence = f"Your tree has {count(full.nodes, 'node')}. It {result}."
        return Moment(0, full, Explanation(sentence, (), (note, *setup.typed_tree.notices)))
    if not rows.validation:
        sentence = (
            f"The full tree has {count(full.nodes, 'node')}. It {performance(full, rows.test, 'test')}."
        )
        note = f"All {len(rows.train):,} training rows grew the tree. No choice sees the test rows."
        return Moment(0, full, Explanation(sentence, (), (note,)))
    notes = [
        f"{count(len(rows.train), 'training row')} grew the tree, "
        f"and {count(len(rows.validation), 'validation row judges', 'validation rows judge')} the cuts.",
        *[f"No choice sees the {count(len(rows.test), 'test row')}."] * bool(rows.test),
    ]
    if limits := limits_text(setup.recipe):
        notes.insert(0, f"Even the full tree grew with {limits}.")
    return Moment(0, full, Explanation(opening_sentence(full, rows.train, rows.validation), (), tuple(notes)))


def scene_for(tree: Tree, focus: int | None) -> Scene:
    most_leaves = _MOST_NUMERIC_LEAVES if tree.is_regression else _MOST_LEAVES
    return Scene(focus, compact=len(tree.leaves) > _ROOMY_LEAVES, most_leaves=most_leaves)


def pruning_frame(
    setup: PruneSetup, now: Moment, curves: Curves, screen: Screen, on_pick: Callable[[int], object],
    ghosts: tuple[Tree, list[int]] | None = None,
) -> Frame:  # fmt: skip
    """With `ghosts`, a tree and the nodes cut in it, what was cut stays in its place, faded."""
    data, changed = setup.watched, now.changed
    # Badges, and the curves to come, would answer the next step's question.
    asks = screen[REVEAL] and ghosts is None
    drawn, cuts = ghosts or (now.tree, [])
    badges = {} if asks else node_badges(now.tree, setup.recipe, data)
    scene = replace(scene_for(drawn, now.focus), pruned=frozenset(cuts), badges=badges)
    note = badge_legend(setup.recipe, data.is_regression) if badges else ""
    note += invitation(" Click to cut or restore.") if setup.rows.validation else ""
    if screen[DRAWING] == "graphviz":  # which has no badges, and takes no clicks
        note = ""
    kinds = changed.kinds if changed else {}
    drawing, marked = tree_view(screen, drawn, scene, on_pick), validation_rows.marked_rows(data, list(kinds))
    strip = validation_rows.strip(now.tree, data, marked, kinds, setup.role, now.is_kept)
    picture = column(drawing, legend(data.classes, note), strip, share=3)
    working = (Working(now.explanation.working), fine_print(now.explanation.notes))
    listed = validation_rows.listed(now.tree, data, changed, now.is_kept) if changed else None
    if setup.recipe.pruning == "error-based" and now.explanation.working:  # too long to go under the curves
        tabs = {"The estimates": column(*working, listed), "The curves": curves.chart(now.done, asks)}
        arithmetic: Panel = column(curves.table(now.done), Tabs(tabs), share=2)
    else:
        arithmetic = curves.over(now.done, asks, *working, listed)
    flows = validation_rows.flows(now.focus, data, changed) if changed and now.focus is not None else []
    within = rows_nesting(drawing, now.tree, data, marked)
    return Frame(now.explanation.sentence, row(picture, arithmetic), within=within, flows=flows)
