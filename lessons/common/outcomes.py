"""Finished trees in one table: size, and score on each kind of row."""

import math

from core.explain.reading import score_name, score_text
from core.trees.comparison import Outcome
from render.frame import Panel, column
from render.markup import bar, fine_print
from render.tables import table


def outcomes_table(outcomes: list[Outcome], marked: int, what: str, bars: bool = True) -> Panel:
    is_regression, largest = outcomes[0].tree.is_regression, max(outcome.tree.nodes for outcome in outcomes)
    kinds = [
        kind for kind in ("training", "validation", "test") if not math.isnan(getattr(outcomes[0], kind))
    ]
    rows = [
        [
            outcome.title,
            str(outcome.tree.nodes),
            *[bar(outcome.tree.nodes / largest)] * bars,
            *(score_text(getattr(outcome, kind), is_regression) for kind in kinds),
        ]
        for outcome in outcomes
    ]
    header = [what, "Nodes", *[""] * bars, *(kind.capitalize() for kind in kinds)]
    shown = table(header, rows, "lr" + "b" * bars + "r" * len(kinds), [marked], what, "roomy")
    return column(shown, fine_print([f"Scores are {score_name(is_regression)}."]), share=0)
