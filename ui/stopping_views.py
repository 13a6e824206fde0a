"""The three views of /stop."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st
from markupsafe import Markup

from core.data.splits import Partition, flip_labels
from core.explain.reading import summary
from core.explain.rules import branch_texts
from core.explain.stopping import cost_sentence, explain_test, overfitting_sentence, p_badge
from core.explain.worked import decimal
from core.trees.comparison import (
    Outcome,
    best_on_validation,
    compare,
    errors,
    loosening,
    stopping_against_pruning,
)
from core.trees.reading import plot_axes
from core.trees.settings import TreeSettings
from core.trees.stopping import Stopping, chi_square_at
from core.trees.tree import Stop, Tree
from render import palette
from render.svg import Scene
from ui import worker
from ui.cache import progress, remembered
from ui.charts import Figure, axis, chart, figure, marker, rows_colour, rows_line, upright
from ui.growing import Growing, grown
from ui.lesson import say, work
from ui.outcomes import outcomes_table
from ui.plane import plane_notes
from ui.screen import Screen
from ui.source import Source, split
from ui.stepper import step_field, stepper
from ui.text import fine_print, heading, legend, legend_wrap, show, swatch, table
from ui.tree_plots import cut_plane
from ui.tree_view import tree_view

COST = "cost"  # in place of a rule to loosen


@dataclass(frozen=True)
class Trial:
    """`rule` is the stopping rule to loosen step by step, or COST for stopping against pruning."""

    source: Source
    settings: TreeSettings
    rule: str
    label_noise: float = 0
    significance: float = 0.05

    @property
    def is_private(self) -> bool:
        return self.source.is_private

    @property
    def rows(self) -> Partition:
        return _noisy_rows(self.source, self.label_noise, self.rule == COST)


@remembered(32)
def _noisy_rows(source: Source, label_noise: float, is_tested: bool) -> Partition:
    # Where no test score is shown, more validation rows make a smoother curve.
    rows = split(source) if is_tested else split(source, 0.5, 0)
    return Partition(
        *(flip_labels(part, label_noise, source.seed) for part in (rows.train, rows.validation, rows.test))
    )


@remembered(32)
def _outcomes(trial: Trial, *, report: Callable[[float], None] | None = None) -> list[Outcome]:
    train, is_long = trial.rows.train, worker.is_large(trial.rows.train)
    if trial.rule == COST:
        recipes = stopping_against_pruning(trial.settings, train.is_regression)
    else:
        recipes = worker.run(is_long, loosening, trial.rule, trial.settings, train)
    return worker.run(is_long, compare, recipes, trial.rows, progress=report)


def _compared(trial: Trial) -> list[Outcome]:
    with progress("Growing trees") as report:
        return _outcomes(trial, report=report)


def show_overfitting(screen: Screen, trial: Trial) -> None:
    outcomes = _compared(trial)
    step = stepper(screen, len(outcomes))
    say(screen, overfitting_sentence(outcomes, step))
    left, right = st.columns(2, gap="medium")
    with left:
        _picture(screen, trial, step)
    with right:
        show(heading("Error against size"))
        chart(
            _error_curves(trial, step),
            "Training and validation error against the number of leaves.",
            screen.height - 34,
            "errors",
        )


@remembered(128)
def _error_curves(trial: Trial, step: int) -> Figure:
    outcomes, kinds = _outcomes(trial), ("training", "validation")
    leaves, best = [len(outcome.tree.leaves) for outcome in outcomes], best_on_validation(outcomes)
    curves = [errors(outcomes, kind) for kind in kinds]
    traces = [rows_line(leaves, curve, kind) for kind, curve in zip(kinds, curves, strict=True)]
    traces.append(
        marker(leaves[best], curves[1][best], "best on validation", palette.GOOD, 17, symbol="star")
    )
    traces.append(
        marker(
            [leaves[step]] * 2,
            [curve[step] for curve in curves],
            colour=[rows_colour(kind) for kind in kinds],
        )
    )
    is_regression = outcomes[0].tree.is_regression
    y = axis(
        "mean squared error" if is_regression else "error",
        rangemode="tozero",
        tickformat="" if is_regression else ".0%",
    )
    return figure(traces, axis("leaves"), y, shapes=[upright(leaves[step], palette.GREY)])


def _picture(screen: Screen, trial: Trial, step: int) -> None:
    """The regions, if the whole of them can be drawn, or else the tree."""
    tree, train = _outcomes(trial)[step].tree, trial.rows.train
    if len(train.categorical) or len(train.features) > (1 if train.is_regression else 2):
        height = screen.height - 28 - legend_wrap(train.classes)
        tree_view(screen, tree, Scene(compact=len(tree.leaves) > 6), height)
        show(legend(train.classes))
        return
    screen.tree, axes = tree, plot_axes(tree, train, None)
    show(
        legend(
            train.classes, " ".join(["Training rows, and the tree's predictions.", *plane_notes(train, axes)])
        )
    )
    chart(
        _plane(trial, step),
        "The training rows, and what the tree predicts around them.",
        screen.height - 30,
        "plane",
    )


@remembered(128)
def _plane(trial: Trial, step: int) -> Figure:
    tree, train = _outcomes(trial)[step].tree, trial.rows.train
    return cut_plane(tree, train, plot_axes(tree, train, None), tree.nodes, None, None, None)


def show_cost(screen: Screen, trial: Trial) -> None:
    outcomes = _compared(trial)
    step = stepper(screen, len(outcomes))
    say(screen, cost_sentence(outcomes, step))
    left, right = st.columns(2, gap="medium")
    with left:
        _picture(screen, trial, step)
    with right:
        show(outcomes_table(outcomes, step, "Way to stop", bars=False))


def show_chi_square(screen: Screen, trial: Trial) -> None:
    growing = Growing(trial.source, trial.settings)
    full, tree = grown(growing), grown(replace(growing, stopping=Stopping(significance=trial.significance)))
    tested = [node for node in tree.preorder.tolist() if not full.is_leaf[node]]
    step = stepper(screen, len(tested) + 1)
    node = tested[step] if step < len(tested) else None
    explanation = None if node is None else explain_test(full, node, trial.significance)
    say(screen, explanation.sentence if explanation else summary(tree, growing.rows.train))

    def go_to(clicked: int) -> None:
        if clicked in tested:
            screen[step_field(len(tested) + 1)] = tested.index(clicked)

    # The node under test is drawn with the split that it proposes, faded if the test then refuses it.
    refused = [each for each in tested if tree.stop[each] == Stop.NOT_SIGNIFICANT]
    drawn = full.cut([child for each in refused for child in full.children(each)], Stop.WAITING)
    badges = {each: p_badge(full, each, trial.significance) for each in tested[: step + 1][-50:]}
    decided = None if node is None else int(drawn.position[node]) + 1
    left, right = st.columns(2, gap="medium")
    with left:
        height = screen.height - 28 - legend_wrap(growing.rows.train.classes)
        tree_view(screen, drawn, Scene(node, decided, frozenset(refused), badges), height, go_to)
        show(legend(growing.rows.train.classes, "Faded: a split that the test refused."))
    with right, st.container(height=screen.height, border=False):
        if explanation and node is not None:
            show(heading("Observed rows, and (expected) if the split meant nothing"), _observed(full, node))
            work(screen, explanation.working)
            show(fine_print(explanation.notes))
        else:
            show(heading(f"The test leaves {len(tree.leaves)} of the full tree's {len(full.leaves)} leaves"))


def _observed(tree: Tree, node: int) -> Markup:
    test, chosen = chi_square_at(tree, node), tree.split(node)
    assert chosen is not None
    column = tree.features[chosen.feature]
    branches = branch_texts(chosen, column)
    rows = [
        [
            branches[branch],
            *(f"{decimal(o, 2)} ({decimal(e, 2)})" for o, e in zip(observed, expected, strict=True)),
        ]
        for branch, observed, expected in zip(test.rows, test.observed, test.expected, strict=True)
    ]
    header = [column.name, *(swatch(j, tree.target.text(j)) for j in test.columns)]
    return table(header, rows, "l" + "r" * len(test.columns), label="Observed and expected counts")
