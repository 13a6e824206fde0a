"""Every stopping rule and pruning method in one table, on one split and over many."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from core.explain.reading import score_name, score_text
from core.explain.stopping import one_split_sentence, repeated_sentence
from core.explain.worked import decimal
from core.trees.comparison import (
    REPEATED_ROWS,
    Outcome,
    Repeated,
    best_on_validation,
    compare,
    every_method,
    repeat,
)
from render import palette
from ui import worker
from ui.cache import progress, remembered
from ui.charts import axis, chart, figure, label, marker
from ui.lesson import say
from ui.outcomes import outcomes_table
from ui.prune.results import Job
from ui.screen import Screen
from ui.source import load
from ui.stepper import stepper
from ui.text import fine_print, show, table

REPEATS = 20


@remembered(16)
def _once(job: Job, *, report: Callable[[float], None]) -> list[Outcome]:
    recipes = every_method(job.recipe.settings, job.rows.train)
    return worker.run(worker.is_large(job.rows.train), compare, recipes, job.rows, progress=report)


@remembered(16)
def _repeated(job: Job, *, report: Callable[[float], None]) -> Repeated:
    recipes = every_method(job.recipe.settings, job.rows.train)
    return repeat(recipes, load(job.source), job.source.seed, REPEATS, report)


def show_comparison(screen: Screen, job: Job) -> None:
    is_repeated = stepper(screen, 2) == 1
    with progress("Growing and pruning") as report:
        result = (_repeated if is_repeated else _once)(job, report=report)
    if isinstance(result, Repeated):
        _show_repeated(screen, job, result)
        return
    say(screen, one_split_sentence(result))
    show(
        outcomes_table(result, best_on_validation(result), "Method"),
        fine_print([f"Next repeats this over {REPEATS} splits."]),
    )


def _show_repeated(screen: Screen, job: Job, repeated: Repeated) -> None:
    test, nodes, is_regression = repeated.test, repeated.nodes, repeated.test.lower_is_better
    say(screen, repeated_sentence(repeated))
    rows = [
        [
            title,
            f"{decimal(nodes.means[index], 1)} ± {decimal(nodes.spreads[index], 1)}",
            f"{score_text(test.means[index], is_regression)} ± "
            f"{score_text(test.spreads[index], is_regression)}",
        ]
        for index, title in enumerate(repeated.titles)
    ]
    notes = [
        "Means ± one standard deviation. "
        "Noise is judged by a paired t-test that allows for splits sharing rows."
    ]
    notes += [f"On a sample of {REPEATED_ROWS:,} rows."] * (len(load(job.source)) > REPEATED_ROWS)
    left, right = st.columns(2, gap="medium")
    with left:
        show(
            table(
                ["Method", "Nodes", f"Test {score_name(is_regression)}"],
                rows,
                "lrr",
                [test.best],
                label="Methods",
            ),
            fine_print(notes),
        )
    with right:
        titles = [label(title) for title in repeated.titles]
        splits = marker(
            test.scores.ravel(), np.tile(titles, len(test.scores)), "one split", palette.GREY, 8, opacity=0.5
        )
        x = axis(f"test {score_name(is_regression)}", tickformat="" if is_regression else ".0%")
        drawn = figure(
            [splits, marker(test.means, titles, "mean", symbol="diamond")], x, axis(autorange="reversed")
        )
        chart(drawn, f"Each method's test score on each of {REPEATS} splits.", screen.height - 60, "spread")
