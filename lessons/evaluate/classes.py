"""Beyond accuracy, for classes: the baseline, the model's own answers, a threshold, and the ROC curve."""

from collections.abc import Callable
from functools import partial

from core.arrays import first_best
from core.measures import ClassMeasures
from core.notation import count, percent
from lessons.common.confusion import confusion_table
from lessons.common.guesses import which_way
from lessons.common.tree_view import FOLD
from lessons.evaluate import curve, threshold
from lessons.evaluate.matrix import (
    accuracy_working,
    capital,
    matrix,
    measures_working,
    picture,
    rows_in_cells,
)
from lessons.evaluate.models import Judged, trained
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render import palette
from render.frame import Frame, Panel, Question, Tabs, Working, column, row
from render.markup import bar, fine_print, swatch
from render.tables import table

_GUESSES = {"About 25%": 0.25, "About 50%": 0.5, "About 75%": 0.75, "About 95%": 0.95}


def _script(judged: Judged) -> list[Callable[[Screen], Frame]]:
    own = [] if judged.setup.model == "baseline" else [partial(_own_answers, judged)]
    chosen = [partial(threshold.choosing, judged), partial(threshold.reporting, judged)]
    return [
        partial(_baseline, judged.but(model="baseline")),
        *own,
        *(chosen if judged.setup.rows.validation else []),
        *(partial(curve.frame, judged, piece) for piece in range(len(curve.stops(judged)))),
    ]


def _baseline(judged: Judged, screen: Screen) -> Frame:
    answers, role = judged.on(), judged.setup.role("test")
    accuracy, said = float(answers.is_right.mean()), trained(judged.setup).size.removeprefix("always ")
    sentence = (
        f"Always answering {said} is right on {percent(accuracy)} of the "
        f"{count(len(answers.truth), f'{role} row')}, with no model at all. {_found(judged)}"
    )

    def question() -> Question:
        nearest = min(_GUESSES, key=lambda guess: abs(_GUESSES[guess] - accuracy))
        return Question(
            f"A baseline answers {said} for every row. Which is nearest to its accuracy on the {role} rows?",
            column(_class_counts(judged)),
            list(_GUESSES),
            [list(_GUESSES).index(nearest)],
        )

    return _judging(judged, sentence, question)


def _class_counts(judged: Judged) -> Panel:
    test, role = judged.setup.rows.test, judged.setup.role("test")
    counts = [int((test.y == j).sum()) for j in range(len(test.classes))]
    cells = [
        [swatch(j, test.classes[j]), f"{rows:,}", bar(rows / len(test), palette.colour(j))]
        for j, rows in enumerate(counts)
    ]
    return table(["Class", f"{capital(role)} rows", ""], cells, "lrb", label="The classes", kind="roomy")


def _own_answers(judged: Judged, screen: Screen) -> Frame:
    baseline, role = judged.but(model="baseline"), judged.setup.role("test")
    accuracy, before = (float(each.on().is_right.mean()) for each in (judged, baseline))
    sentence = (
        f"{capital(judged.subject)} is right on {percent(accuracy)} of the {role} rows, and the baseline on "
        f"{percent(before)}. {_found(judged)}"
    )
    text = f"The baseline's accuracy is {percent(before)}. How will that of {judged.subject} compare?"
    return _judging(
        judged, sentence, lambda: which_way(text, picture(baseline, "The baseline"), before, accuracy)
    )


def _found(judged: Judged) -> str:
    outcomes = judged.on().outcomes
    if not (positives := outcomes.tp + outcomes.fn):
        return f"None of these rows is {judged.name}, so there is nothing to find."
    return (
        f"It finds {outcomes.tp:,} of the {count(positives, 'row')} of {judged.name}, "
        f"with {count(outcomes.fp, 'false alarm')}."
    )


def _judging(judged: Judged, sentence: str, question: Callable[[], Question]) -> Frame:
    answers, classes, role = judged.on(), load(judged.setup.source).classes, judged.setup.role("test")
    counts: Panel = matrix(judged, answers.outcomes, share=1)
    if len(classes) > 2:
        every = ClassMeasures(
            answers.truth.astype(int), first_best(answers.outputs), answers.outputs
        ).confusion
        counts = Tabs({f"{judged.name} or not": counts, "Every class": confusion_table(every, classes)})
    working = Working([accuracy_working(judged), *measures_working(answers.outcomes)], share=1)
    note = fine_print(["There are too few rows to hold any out, so these scores flatter."])
    stage = row(
        picture(judged, f"{capital(judged.subject)}, on the {role} rows"),
        column(counts, working, note if role == "training" else None, share=2),
    )
    return Frame(sentence, stage, within=rows_in_cells(judged, answers.says_positive), question=question)


CLASSES: View[Judged] = View(
    lambda judged, step, screen: _script(judged)[step](screen),
    lambda judged: len(_script(judged)),
    selection=[FOLD],
)
