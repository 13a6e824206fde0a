"""Stacking: the out-of-fold table filling in, the weights learned from it, and why it needs folds."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.ensembles.combination import Combination
from core.ensembles.combiners import RULES
from core.ensembles.stacking import FOLDS, Stack, StackingStudy, study_stacking
from core.explain import stacking
from core.explain.worked import count, decimal, percent
from lessons.combine.pool import rule_results
from lessons.combine.settings import EnsembleSetup
from lessons.common.pools import PoolSetup, fitted, pool_seconds
from lessons.common.sums import row_field
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Working, column, line, row
from render.markup import bar, fine_print, heading, legend, swatch, tag
from render.tables import table

_ROWS_A_FOLD, _MOST_COLUMNS = 3, 6
_SECONDS_A_MEMBER = 0.1


@remembered
def _study(setup: PoolSetup) -> StackingStudy:
    judged = fitted(setup)
    seconds = FOLDS * (pool_seconds(setup) + _SECONDS_A_MEMBER * len(judged.pool))
    return Job(
        "Training on each fold", seconds, study_stacking, (judged.pool, judged.test), reports=True
    ).result()


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    study, judged = _study(setup), fitted(setup)
    rows = count(len(judged.test), "test row" if setup.holds_out else "training row")
    if step < FOLDS:
        sentence, stage = stacking.fold_sentence(study.stack, step), _filling(study.stack, step)
    elif step == FOLDS:
        sentence, stage = stacking.weights_sentence(study.stack), _weights(setup, screen)
    elif step == FOLDS + 1:
        rules = rule_results(EnsembleSetup(setup, Combination("accuracy"))).accuracies
        sentence, stage = (
            stacking.rivals_sentence(study.accuracy, rules, rows),
            _rivals(study, rules, len(judged.test)),
        )
    else:
        sentence, stage = stacking.leak_sentence(study, rows), _leak(study)
    flattery = ["Scores on training rows favour whatever memorises them."] * (
        step > FOLDS and not setup.holds_out
    )
    return Frame(sentence, column(stage, fine_print([*judged.notices, *flattery])))


def _filling(stack: Stack, fold: int) -> Panel:
    """The first rows of each fold, with each member's probability of the row's true class."""
    data, names = stack.pool.data, stack.pool.names[:_MOST_COLUMNS]
    shown = np.concatenate(
        [np.flatnonzero(stack.fold == each)[:_ROWS_A_FOLD] for each in range(FOLDS)]
    ).tolist()
    rows = []
    for at in shown:
        own, truth = int(stack.fold[at]), int(data.labels[at])
        said = stack.out_of_fold[: len(names), at, truth].tolist()
        cells = [_shaded(p, truth) if own <= fold else "" for p in said]
        role = "stays out" if own == fold else "trains"
        rows.append(
            [f"{own + 1}: {role}", str(data.row_numbers[at]), swatch(truth, data.classes[truth]), *cells]
        )
    marked = [place for place, at in enumerate(shown) if stack.fold[at] == fold]
    header, align = ["Fold", "Row", "Class", *names], "lll" + "c" * len(names)
    listed = table(header, rows, align, marked, "The out-of-fold table", "dense filled sw-folds")
    some = f" and {len(names)} of the {len(stack.pool)} members" * (len(names) < len(stack.pool))
    note = f"A cell is p(the true class). The first rows of each fold{some} are shown."
    return column(replace(listed, share=1), fine_print([note]))


def _shaded(p: float, label: int) -> Markup:
    tint = f"{palette.colour(label)}88"
    return tag("div", f"{p:.2f}", style=f"background:linear-gradient(to right,{tint} {p:.0%},transparent 0)")


def _weight_cells(weights: Floats, top: float) -> list[list[str]]:
    return [
        [bar(abs(w) / top, palette.ACCENT if w > 0 else palette.BAD), decimal(w, 2)] for w in weights.tolist()
    ]


def _weights(setup: PoolSetup, screen: Screen) -> Panel:
    study, test = _study(setup), fitted(setup).test
    pool, combiner = study.stack.pool, study.stack.combiner
    field = row_field(test, 0, "test row" if setup.holds_out else "row")
    followed = screen[field] or 0
    support = pool.outputs(test.X[[followed]]).support[:, 0]
    read = 1 if len(test.classes) == 2 else int(combiner.predict(support[:, None]).argmax())
    weights = _weight_cells(combiner.member_weights, float(np.abs(combiner.member_weights).max()) or 1)
    rows = [
        [member, percent(unseen), *weight, decimal(p)]
        for member, unseen, weight, p in zip(pool.names, study.unseen, weights, support[:, read], strict=True)
    ]
    header = ["Member", "Right out of fold", "Learned weight w", "", f"p({test.classes[read]}) on this row"]
    notes = ["The members now train on all rows, and the regression reads them. b is its intercept."]
    if len(test.classes) > 2:
        notes.append(
            "Each class's score has a weight for every probability. The table averages a class's own."
        )
    return column(
        replace(table(header, rows, "lrbrr", (), "The learned weights", "filled"), share=1),
        line(control(screen, field), legend((), f"Its class is {test.target.text(test.y[followed])}.")),
        Working(stacking.stacked_working(combiner, support, test.classes)),
        fine_print([" ".join(notes)]),
    )


def _rivals(study: StackingStudy, rules: Floats, rows: int) -> Panel:
    titles, accuracies = (
        ["Stacking", *(rule.title for rule in RULES.values())],
        [study.accuracy, *rules.tolist()],
    )
    cells = [
        [title, bar(accuracy, palette.GREY if place else palette.ACCENT), percent(accuracy)]
        for place, (title, accuracy) in enumerate(zip(titles, accuracies, strict=True))
    ]
    listed = table(["Combined by", "Accuracy", ""], cells, "lbr", [0], "Stacking beside the rules", "filled")
    worth = count(round(100 / rows, 1), "point")
    notes = [
        f"One row is worth {worth} here, so a gap of a row or two may be luck.",
        "The weighted rules use each member's validation accuracy.",
    ]
    return row(replace(listed, share=2), column(heading("Is the gap real?"), fine_print(notes)))


def _leak(study: StackingStudy) -> Panel:
    honest, leaky = study.stack.combiner.member_weights, study.leaky.member_weights
    top = float(np.abs([honest, leaky]).max()) or 1
    columns = (
        study.stack.pool.names,
        study.seen,
        _weight_cells(leaky, top),
        study.unseen,
        _weight_cells(honest, top),
    )
    rows = [
        [member, percent(seen), *without, percent(unseen), *with_folds]
        for member, seen, without, unseen, with_folds in zip(*columns, strict=True)
    ]
    header = [
        "Member",
        "Right on its own rows",
        "Weight without folds",
        "",
        "Right out of fold",
        "Weight with folds",
        "",
    ]
    listed = table(
        header, rows, "lrbrrbr", [int(leaky.argmax())], "Weights without and with folds", "filled sw-folds"
    )
    note = (
        "A member that memorises its rows looks faultless on them. Only folds show how it does on new ones."
    )
    return column(replace(listed, share=1), fine_print([note]))


STACKING = View(frame, lambda _: FOLDS + 3)
