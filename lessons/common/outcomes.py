"""Finished trees in one table: size, and score on each kind of row."""

from collections.abc import Collection
from dataclasses import replace

from core.explain.reading import score_name, score_text
from core.trees.comparison import Outcome
from render.frame import Panel, column
from render.markup import bar, fine_print
from render.tables import table


def outcomes_table(
    outcomes: list[Outcome],
    marked: Collection[int],
    what: str,
    are_steps: bool = False,
    note: str = "",
    hidden: Collection[int] = (),
) -> Panel:
    """Outcomes that `are_steps` go to their step on a click. Others have room for a bar of their size.

    Of those that are `hidden`, only the title shows.
    """
    is_regression, largest = outcomes[0].tree.is_regression, max(outcome.tree.nodes for outcome in outcomes)
    kinds, bars = list(outcomes[0].scores), not are_steps
    rows = [
        [
            outcome.title,
            str(outcome.tree.nodes),
            *[bar(outcome.tree.nodes / largest)] * bars,
            *(score_text(score, is_regression) for score in outcome.scores.values()),
        ]
        for outcome in outcomes
    ]
    header = [what, "Nodes", *[""] * bars, *(kind.capitalize() for kind in kinds)]
    for index in hidden:
        rows[index][1:] = [""] * (len(header) - 1)
    steps: list[dict[str, object]] = [{"data_step": step} for step in range(len(rows)) if are_steps]
    shown = table(header, rows, "lr" + "b" * bars + "r" * len(kinds), marked, what, "filled", steps)
    return column(replace(shown, share=1), fine_print([f"Scores are {score_name(is_regression)}. {note}"]))
