"""The four kinds of row: their matrix, the measures that are worked from it, and the rows as a picture."""

import math
import re
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Bools, first_best
from core.data.dataset import UNSEEN
from core.measures import Outcomes
from core.notation import Math, Worked, decimal, formula, fraction, join, name, number, traced, worked
from lessons.common.maps import BOTH
from lessons.common.plane import plane_axes, plotted_rows, points
from lessons.evaluate.models import MODELS, Judged, mapped
from lessons.kit.source import load
from render import palette
from render.frame import Panel, column
from render.layers import Dots, Layer, Regions, strokes
from render.markup import legend, row_link, swatch, tag
from render.plane import Axis, Plane
from render.tables import Table

CELLS = {"tp": "found", "fn": "missed", "fp": "false alarms", "tn": "passed"}
# The measures of `Outcomes`: a title, what stands over and under the line, and what leaves it undefined.
RATIOS = {
    "precision": ("Precision", "tp", "tp + fp", "no row is answered positive"),
    "recall": ("Recall", "tp", "tp + fn", "no row is positive"),
    "false_positive_rate": ("False alarm rate", "fp", "fp + tn", "no row is negative"),
    "f1": ("F1", "2 × tp", "2 × tp + fp + fn", "no row is, or is called, positive"),
}


def shown(value: float | None) -> str:
    return decimal(math.nan if value is None else value)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def other_name(judged: Judged) -> str:
    classes = load(judged.setup.source).classes
    return classes[1 - judged.positive] if len(classes) == 2 else "the rest"


def matrix(judged: Judged, outcomes: Outcomes, key: str = "", share: float = 0) -> Table:
    """A cell's link and its slot are its name, after `key`."""

    def cell(kind: str) -> Markup:
        amount = tag("b", str(getattr(outcomes, kind)), data_slot=key + kind)
        words = tag("small", f"{kind.upper()}: {CELLS[kind]}")
        return tag("td", amount, words, kind=f"c {'good' if kind[0] == 't' else 'bad'}", data_link=key + kind)

    is_two = len(load(judged.setup.source).classes) == 2
    other = swatch(1 - judged.positive, other_name(judged)) if is_two else other_name(judged)
    names = swatch(judged.positive, judged.name), other
    head = tag("tr", *(tag("th", each, kind="c", scope="col") for each in ("True ↓ Said →", *names)))
    body = [
        tag("tr", tag("th", true, kind="c", scope="row"), *map(cell, kinds))
        for true, kinds in zip(names, (("tp", "fn"), ("fp", "tn")), strict=True)
    ]
    return Table(
        [head], body, "Confusion matrix", "sw-outcomes filled" if share else "sw-outcomes", share=share
    )


def measures_working(outcomes: Outcomes, key: str = "", is_brief: bool = False) -> list[Worked | Math]:
    """Precision, recall and F1. One that is undefined says why."""

    def line(measure: str) -> Worked | Math:
        title, over, under, why = RATIOS[measure]
        if (value := getattr(outcomes, measure)) is None:
            return join(" = ", [name(title), name("undefined" if is_brief else f"undefined, as {why}")])
        numbers = fraction(_counts(over, outcomes, key), _counts(under, outcomes, key))
        return worked(name(title), *([] if is_brief else [in_letters(measure)]), numbers, value=value)

    return [line(measure) for measure in ("precision", "recall", "f1")]


def in_letters(measure: str) -> Math:
    _, over, under, _ = (each.upper().replace(" ×", "") for each in RATIOS[measure])
    return fraction(name(over), name(under))


def _counts(terms: str, outcomes: Outcomes, key: str = "") -> Math:
    counts = (traced(getattr(outcomes, word), key + word) for word in terms.split() if word in CELLS)
    return formula(re.sub("|".join(CELLS), "{}", terms), *counts)


def accuracy_working(judged: Judged) -> Worked:
    """Of the model's own answers. Among more classes, a true negative may still have a wrong answer."""
    answers = judged.on()
    outcomes, right, rows = answers.outcomes, int(answers.is_right.sum()), len(answers.truth)
    is_split = right == outcomes.tp + outcomes.tn
    over, hits = ("TP + TN", _counts("tp + tn", outcomes)) if is_split else ("right", number(right))
    return worked("Accuracy", fraction(name(over), name("rows")), fraction(hits, rows), value=right / rows)


def rows_in_cells(judged: Judged, says_positive: Bools, role: str = "test", key: str = "") -> dict[str, str]:
    """A frame's `within`. says_positive: (rows,)."""
    data = getattr(judged.setup.rows, role)
    kinds = np.array(["tn", "fp", "fn", "tp"])[2 * (data.y == judged.positive) + says_positive]
    return {row_link(data.row_numbers[at]): key + str(kinds[at]) for at in plotted_rows(data).tolist()}


def by_score(judged: Judged, role: str, over: list[Layer], title: str = "") -> Plane:
    """The rows along their scores, the positive ones above the others. Heights only keep them apart."""
    data, answers = getattr(judged.setup.rows, role), judged.on(role)
    rows = plotted_rows(data)
    is_positive, scores = answers.is_positive[rows], answers.scores[rows]
    ranks = np.lexsort((scores, is_positive)).argsort()
    heights = is_positive + 0.7 * (ranks * (math.sqrt(5) - 1) / 2 % 1 - 0.5)
    classes = np.where(data.labels[rows] == UNSEEN, len(data.classes), data.labels[rows])
    dots = Dots(
        scores, heights, size=9, opacity=0.85, classes=classes, rows=data.row_numbers[rows], key="rows"
    )
    x = Axis(f"score for {judged.name}: {MODELS[judged.setup.model].score}", -0.04, 1.04)
    y = Axis("true class", -0.5, 1.5, [other_name(judged), judged.name])
    between = strokes(-np.inf, 0.5, np.inf, 0.5, width=1)
    return Plane(x, y, [between, dots, *over], "The rows by their scores and their true classes.", title)


def picture(judged: Judged, title: str, threshold: float | None = None) -> Panel:
    """The test rows, with a ring around each that is missed or a false alarm.

    The answers are the model's own, unless there is a `threshold`.
    """
    data, test, answers = load(judged.setup.source), judged.setup.rows.test, judged.on()
    says = answers.says_positive if threshold is None else answers.scores >= threshold
    rows, scores = plotted_rows(test), mapped(judged.setup)
    if scores is None:
        cut = 0.5 if threshold is None and len(data.classes) == 2 else threshold
        line: list[Layer] = [] if cut is None else [strokes(cut, -np.inf, cut, np.inf, colour=palette.ACCENT)]
        plane, note = by_score(judged, "test", line, title), ""
    else:
        rest = 1 - judged.positive if len(data.classes) == 2 else -1
        labels = (
            first_best(scores)
            if threshold is None
            else np.where(scores[..., judged.positive] >= threshold, judged.positive, rest)
        )
        rows = rows[test.labels[rows] != UNSEEN]
        rows = rows[answers.is_positive[rows].argsort(kind="stable")]  # the positive ones on top
        layers = [Regions(labels), points(test, BOTH, rows, 7.0 + 3 * answers.is_positive)]
        plane = Plane(*plane_axes(data, BOTH), layers, "The rows, over what the model answers.", title)
        note = "Shading is the answer."
    dots = next(layer for layer in plane.layers if isinstance(layer, Dots))
    wrong = (says != answers.is_positive)[rows]
    rings = Dots(np.asarray(dots.x)[wrong], np.asarray(dots.y)[wrong], palette.BAD, 16, "ring")
    sample = f"A sample of {len(rows):,} rows." if len(rows) < len(test) else ""
    ringed = replace(plane, layers=[*plane.layers, rings])
    words = " ".join(filter(None, [note, "Rings are misses and false alarms.", sample]))
    return column(ringed, legend(data.classes if len(data.classes) <= 8 else (), words), share=3)
