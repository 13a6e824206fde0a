"""The same tree without and with balanced class weights, side by side."""

import numpy as np

from core.notation import Worked, count, formula, fraction, name, percent, worked
from core.trees.weights import class_weights
from lessons.common.guesses import which_way
from lessons.evaluate.matrix import matrix, measures_working, picture, rows_in_cells
from lessons.evaluate.models import Judged
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render.frame import Frame, Panel, Question, Working, column, row
from render.markup import heading, paragraph

_MOST_WORKED = 2  # classes


def frame(plain: Judged, step: int, screen: Screen) -> Frame:
    data = load(plain.setup.source)
    if data.is_regression:
        sentence = f"Only classes can be balanced, and '{data.target.name}' is a number."
        return Frame(sentence, column(paragraph("Pick data with classes, or one of the other two views.")))
    balanced = plain.but(class_weight="balanced")
    before, after = (
        rows_in_cells(each, each.on().says_positive, key=key) for each, key in ((plain, ""), (balanced, "b"))
    )
    unweighted = _half(plain, "Every row weighs 1", "")
    stage = column(row(unweighted, _half(balanced, "Every class weighs the same", "b")))

    weights = row(
        heading("Balanced, on the training rows:"), *(Working([each]) for each in _weights(plain)), share=0
    )

    def question() -> Question:
        text = f"Now every class will weigh the same in all. What happens to the recall of {plain.name}?"
        shown = row(unweighted, column(Working(_weights(plain))))
        return which_way(text, shown, plain.on().outcomes.tp, balanced.on().outcomes.tp)

    return Frame(
        _sentence(plain, balanced),
        column(stage, weights),
        within={link: f"{before[link]} {after[link]}" for link in before},
        question=question if plain.on().is_positive.any() else None,
    )


def _half(judged: Judged, title: str, key: str) -> Panel:
    outcomes = judged.on().outcomes
    return column(
        picture(judged, title),
        row(
            column(matrix(judged, outcomes, key), share=3),
            Working(measures_working(outcomes, key, is_brief=True), share=2),
            share=0,
        ),
    )


def _weights(judged: Judged) -> list[Worked]:
    """Of the positive class, and of the commonest other one."""
    train = judged.setup.rows.train
    counts = np.bincount(train.labels, minlength=len(train.classes))
    weights = class_weights("balanced", train)
    assert weights is not None
    present = [j for j in (-counts).argsort(kind="stable").tolist() if counts[j]]
    return [
        worked(
            name(f"Weight of {train.classes[j]}"),
            fraction(formula("N"), formula("K × N_k")),
            fraction(len(train), formula("{} × {}", len(present), counts[j])),
            value=weights[j],
        )
        for j in sorted(present, key=lambda j: j != judged.positive)[:_MOST_WORKED]
    ]


def _sentence(plain: Judged, balanced: Judged) -> str:
    before, after, role = plain.on(), balanced.on(), plain.setup.role("test")
    if (before.says_positive == after.says_positive).all():
        return f"Here the tree answers {plain.name} for the same {role} rows, with or without the weights."
    return (
        f"With balanced weights the tree finds {after.outcomes.tp:,} of the "
        f"{count(int(before.is_positive.sum()), f'{role} row')} of {plain.name}, "
        f"against {before.outcomes.tp:,} without. False alarms go from {before.outcomes.fp:,} to "
        f"{after.outcomes.fp:,}, and accuracy from {percent(before.is_right.mean())} to "
        f"{percent(after.is_right.mean())}."
    )


BALANCE = View(frame)
