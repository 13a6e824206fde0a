"""Every stopping rule and pruning method in one table, on one split and over many."""

from dataclasses import replace

import numpy as np

from core.explain.reading import score_name, score_text
from core.explain.stopping import limits_text
from core.notation import decimal
from core.trees.comparison import REPEATED_ROWS, Outcome, Repeated, compare, every_method, leaders, repeat
from lessons.common.outcomes import outcomes_table
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import given_test, given_validation, load, splits_note, to_split
from lessons.prune.settings import PruneSetup
from lessons.prune.wording import one_split_sentence, repeated_sentence
from render import palette
from render.charts import Chart, axis, figure, label
from render.frame import Frame, Question, column, row
from render.markup import fine_print
from render.tables import table

REPEATS = 20


@remembered
def _once(setup: PruneSetup) -> list[Outcome]:
    rows = setup.rows
    arguments = (every_method(setup.recipe, rows.train), rows)
    return Job(
        "Growing and pruning", effort.COMPARING * tree_seconds(rows.train), compare, arguments, reports=True
    ).result()


@remembered
def _repeated(setup: PruneSetup) -> Repeated:
    data, recipes = to_split(setup.source), every_method(setup.recipe, setup.rows.train)
    seconds = REPEATS * effort.COMPARING * tree_seconds(data, REPEATED_ROWS)
    arguments = (recipes, data, setup.source.seed, REPEATS)
    return Job(f"Growing and pruning on {REPEATS} splits", seconds, repeat, arguments, reports=True).result()


def steps(setup: PruneSetup) -> int:
    return 1 if given_test(setup.source) and given_validation(setup.source) else 2


def frame(setup: PruneSetup, step: int, screen: Screen) -> Frame:
    if step:
        return _over_many(setup)
    outcomes = _once(setup)
    onward = f"Next repeats this over {REPEATS} splits." if steps(setup) > 1 else "Your files fix the split."
    note = " ".join([*_within(setup), "The best on validation rows stand out.", onward])
    return Frame(
        one_split_sentence(outcomes), outcomes_table(outcomes, leaders(outcomes), "Method", note=note)
    )


def _within(setup: PruneSetup) -> list[str]:
    limits = limits_text(setup.recipe)
    return [f"Every tree here, the full one too, grows with {limits}."] if limits else []


def _over_many(setup: PruneSetup) -> Frame:
    repeated = _repeated(setup)
    test, nodes, is_regression = repeated.test, repeated.nodes, repeated.test.lower_is_better
    rows = [
        [
            title,
            f"{decimal(nodes.means[index], 1)} ± {decimal(nodes.spreads[index], 1)}",
            " ± ".join(score_text(each[index], is_regression) for each in (test.means, test.spreads)),
        ]
        for index, title in enumerate(repeated.titles)
    ]
    notes = [
        *_within(setup),
        "Means ± one standard deviation.",
        "Noise is judged by a paired t-test that allows for splits sharing rows.",
        *splits_note(setup.source),
        *[f"On a sample of {REPEATED_ROWS:,} rows."] * (len(load(setup.source)) > REPEATED_ROWS),
    ]
    header, best = ["Method", "Nodes", f"Test {score_name(is_regression)}"], test.leaders
    means = replace(table(header, rows, "lrr", best.tolist(), "Methods", "filled"), share=1)

    def question() -> Question:
        text = f"That was one split. Over {REPEATS}, will any method trail the best by more than noise?"
        stage = outcomes_table(_once(setup), (), "Method")
        return Question(text, stage, ["Yes", "No"], [0 if test.behind.any() else 1])

    stage = row(_spread(repeated), column(means, fine_print(notes)))
    return Frame(repeated_sentence(repeated), stage, question=question)


def _spread(repeated: Repeated) -> Chart:
    test, is_regression = repeated.test, repeated.test.lower_is_better
    titles = [label(title) for title in repeated.titles]
    splits = {"name": "one split", "x": test.scores.ravel(), "y": np.tile(titles, len(test.scores)).tolist()}
    means = {"name": "mean", "x": test.means, "y": titles}
    looks = (
        {"color": palette.GREY, "size": 8, "opacity": 0.4},
        {"color": palette.ACCENT, "size": 12, "symbol": "diamond"},
    )
    traces = [
        {"type": "scatter", "mode": "markers", "marker": look, **dots}
        for dots, look in zip((splits, means), looks, strict=True)
    ]
    x = axis(f"test {score_name(is_regression)}", tickformat="" if is_regression else ".0%")
    alt = f"Each method's test score on each of {REPEATS} splits."
    return Chart(figure(traces, x, axis(autorange="reversed")), alt)


COMPARE = View(frame, steps, is_slow=True)
