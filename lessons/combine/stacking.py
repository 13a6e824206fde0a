"""Stacking: the out-of-fold table filling in, the weights learned from it, and why it needs folds."""

from dataclasses import replace
from functools import partial

import numpy as np
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.ensembles.combination import Combination
from core.ensembles.combiners import RULES
from core.ensembles.stacking import FOLDS, Stack, StackingStudy, study_stacking
from core.explain.combining import member_link
from core.notation import count, decimal, fixed, percent, rounded
from lessons.combine import stacking_wording
from lessons.combine.pool import rule_results, score_bars
from lessons.combine.settings import EnsembleSetup
from lessons.common.guesses import which_way
from lessons.common.pools import PoolSetup, fitted, pool_seconds
from lessons.common.sums import row_field, row_picker
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, Working, column, line
from render.markup import bar, fine_print, swatch, tag
from render.tables import table

_ROWS_A_FOLD, _MOST_COLUMNS = 3, 6


@remembered
def studied(setup: PoolSetup) -> StackingStudy:
    judged = fitted(setup)
    seconds = FOLDS * (pool_seconds(setup) + effort.STACKING_A_MEMBER * len(judged.pool))
    return Job(
        "Training on each fold", seconds, study_stacking, (judged.pool, judged.test), reports=True
    ).result()


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    study, judged = studied(setup), fitted(setup)
    rows = count(len(judged.test), f"{setup.rows_kind} row")
    if step < FOLDS:
        sentence, stage = stacking_wording.fold_sentence(study.stack, step), _filling(study.stack, step)
    elif step == FOLDS:
        sentence, stage = stacking_wording.weights_sentence(study.stack), _weights(setup, screen)
    elif step == FOLDS + 1:
        rules = _fixed_rules(setup)
        sentence = stacking_wording.rivals_sentence(study.score, rules, rows)
        stage = _rivals(study.score, rules, len(judged.test))
    else:
        sentence, stage = stacking_wording.leak_sentence(study, rows), _leak(study)
    flattery = ["Scores on training rows favour whatever memorises them."] * (
        step > FOLDS and not setup.holds_out
    )
    notes = fine_print([*judged.notices, *(setup.stand_in if step == FOLDS + 1 else ()), *flattery])
    gathered = map(member_link, stacking_wording.gathered_members(len(judged.pool)) if step == FOLDS else ())
    return Frame(
        sentence,
        column(stage, notes),
        within=dict.fromkeys(gathered, stacking_wording.GATHERED),
        question=partial(_question, setup, step) if step >= FOLDS else None,
    )


def _question(setup: PoolSetup, step: int) -> Question:
    study = studied(setup)
    if step == FOLDS + 1:
        rules = _fixed_rules(setup)
        text = "These are the fixed rules. Does stacking score lower than the best of them, or higher?"
        stage = _rivals(np.nan, rules, len(fitted(setup).test))
        return which_way(text, stage, rounded(rules.max(), 3), rounded(study.score, 3))
    text, title = "A regression learns from the table how far to trust each member.", "Right out of fold"
    combiner, scores = study.stack.combiner, study.unseen
    if step > FOLDS:
        text, title = "Without folds, the regression sees members on their own rows.", "Right on its own rows"
        combiner, scores = study.leaky, study.seen
    weights, names = combiner.member_weights, study.stack.pool.names
    offered = sorted(np.argsort(-weights, kind="stable")[:_MOST_COLUMNS].tolist())
    listed = column(score_bars("Member", title, {names[t]: scores[t] for t in offered}))
    right = np.flatnonzero(np.isclose(weights[offered], weights.max())).tolist()
    return Question(f"{text} Who gets the most weight?", listed, [f"#{t + 1}" for t in offered], right)


def _fixed_rules(setup: PoolSetup) -> Floats:
    return rule_results(EnsembleSetup(setup, Combination("accuracy"))).accuracies


def _filling(stack: Stack, fold: int) -> Panel:
    """A few rows of each fold, with each member's probability of the row's true class."""
    data, names = stack.pool.data, stack.pool.names[:_MOST_COLUMNS]
    shown = [at for each in range(FOLDS) for at in _spread(np.flatnonzero(stack.fold == each))]
    rows = []
    for at in shown:
        own, truth = int(stack.fold[at]), int(data.labels[at])
        said = stack.out_of_fold[: len(names), at, truth].tolist()
        cells = [_shaded(p, truth) if own <= fold else "" for p in said]
        title = f"{own + 1}" + ",\N{NO-BREAK SPACE}out" * (own == fold)
        rows.append([title, str(data.row_numbers[at]), swatch(truth, data.classes[truth]), *cells])
    marked = [place for place, at in enumerate(shown) if stack.fold[at] == fold]
    header, align = ["Fold", "Row", "Class", *names], "lll" + "c" * len(names)
    listed = table(header, rows, align, marked, "The out-of-fold table", "dense filled sw-folds")
    some = f" and {len(names)} of the {len(stack.pool)} members" * (len(names) < len(stack.pool))
    note = f"A cell is p(the true class). Up to {_ROWS_A_FOLD} rows of each fold{some} are shown."
    return column(replace(listed, share=1), fine_print([note]))


def _spread(rows: Ints) -> list[int]:
    """A row from each stretch of a fold. In a table sorted by class, the first rows are all of one."""
    return [int(part[len(part) // 2]) for part in np.array_split(rows, _ROWS_A_FOLD) if len(part)]


def _shaded(p: float, label: int) -> Markup:
    tint = f"{palette.colour(label)}88"
    return tag("div", fixed(p, 2), style=f"background:linear-gradient(to right,{tint} {p:.0%},transparent 0)")


def _weight_cells(weight: float, top: float) -> list[str]:
    return [bar(abs(weight) / top, palette.ACCENT if weight > 0 else palette.BAD), decimal(weight, 2)]


def _weights(setup: PoolSetup, screen: Screen) -> Panel:
    study, test = studied(setup), fitted(setup).test
    pool, combiner = study.stack.pool, study.stack.combiner
    field = row_field(test, 0, "test row" if setup.holds_out else "row")
    followed = screen[field] or 0
    support = pool.outputs(test.X[[followed]]).support[:, 0]
    weights, top = combiner.member_weights, float(np.abs(combiner.member_weights).max()) or 1
    intercept = tag("span", "b is its intercept.", data_link=stacking_wording.INTERCEPT)
    notes = ["The members now train on all rows, and the regression reads them.", intercept]
    if len(test.classes) == 2:
        titles = ["Learned weight w", "", f"p({test.classes[1]}) on this row"]
        terms = map(decimal, support[:, 1])
    else:
        scored = stacking_wording.worked_class(combiner, support)
        titles = ["Mean weight", "", f"Σ w p for {test.classes[scored]}, on this row"]
        terms = map(stacking_wording.member_term, combiner.weights[scored], support)
        notes.append(
            "A member has a w and a p for each class. The mean is of each class's w in its own score."
        )
    rows = [
        [member, percent(unseen), *_weight_cells(weight, top), term]
        for member, unseen, weight, term in zip(pool.names, study.unseen, weights, terms, strict=True)
    ]
    header = ["Member", "Right out of fold", *titles]
    links: list[dict[str, object]] = [{"data_link": member_link(t)} for t in range(len(rows))]
    return column(
        replace(table(header, rows, "lrbrr", (), "The learned weights", "filled sw-terms", links), share=1),
        line(row_picker(screen, field, test)),
        Working(stacking_wording.stacked_working(combiner, support, test.classes)),
        fine_print([Markup(" ").join(notes)]),
    )


def _rivals(stacked: float, rules: Floats, rows: int) -> Panel:
    scores = {"Stacking": stacked} | {
        rule.title: own for rule, own in zip(RULES.values(), rules, strict=True)
    }
    note = (
        f"One row is worth {count(rounded(100 / rows, 1), 'point')} here, so a gap of a row or two may be "
        "luck. The weighted rules use each member's validation accuracy."
    )
    return column(score_bars("Combined by", "Accuracy", scores, 0), fine_print([note]))


def _leak(study: StackingStudy) -> Panel:
    honest, leaky = study.stack.combiner.member_weights, study.leaky.member_weights
    top = float(np.abs([honest, leaky]).max()) or 1
    header, rows = ["Member"], [[name] for name in study.stack.pool.names]
    for titles, scores, weights in (
        (["Right on its own rows", "Weight without folds", ""], study.seen, leaky),
        (["Right out of fold", "Weight with folds", ""], study.unseen, honest),
    ):
        header += titles
        for cells, score, weight in zip(rows, scores, weights, strict=True):
            cells += [percent(score), *_weight_cells(weight, top)]
    listed = table(
        header, rows, "lrbrrbr", [int(leaky.argmax())], "Weights without and with folds", "filled sw-folds"
    )
    note = (
        "A member that memorises its rows looks faultless on them. Only folds show how it does on new ones."
    )
    return column(replace(listed, share=1), fine_print([note]))


STACKING = View(frame, lambda _: FOLDS + 3)
