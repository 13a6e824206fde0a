"""Stacking for a number: the out-of-fold answers, the weights fitted to them, and what those are worth."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.ensembles.stacking import FOLDS, Combiner
from core.explain.combining import member_link
from core.explain.gradient import signed
from core.notation import Worked, count, decimal, formula, join, number, term_places, traced, worked
from lessons.combine.pool import score_bars
from lessons.combine.stacking import studied
from lessons.common.pools import PoolSetup, fitted
from lessons.common.sums import row_field, row_picker
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, Working, column, line
from render.markup import bar, fine_print
from render.tables import table

_MOST_ROWS, _MOST_COLUMNS = 15, 6


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    sentence, stage = (_out_of_fold, _weights, _rivals)[step](setup, screen)
    return Frame(sentence, column(stage, fine_print(fitted(setup).notices)))


def _out_of_fold(setup: PoolSetup, screen: Screen) -> tuple[str, Panel]:
    stack = studied(setup).stack
    data, names = stack.pool.data, stack.pool.names[:_MOST_COLUMNS]
    columns = np.column_stack([data.row_numbers, stack.fold + 1, *stack.out_of_fold[: len(names)], data.y])
    rows = [list(map(decimal, cells)) for cells in columns[:_MOST_ROWS]]
    header = ["Row", "Fold", *names, data.target.name]
    listed = table(header, rows, "ll" + "r" * (len(names) + 1), (), "The out-of-fold table", "dense filled")
    shown = (
        f"{len(rows)} of {count(len(data), 'row')}, and {len(names)} of {count(len(stack.pool), 'member')}."
    )
    return (
        f"The members train {FOLDS} times, each time without one fold, and answer that fold. "
        "So no answer here comes from a member that saw its row.",
        column(replace(listed, share=1), fine_print([shown])),
    )


def _weights(setup: PoolSetup, screen: Screen) -> tuple[str, Panel]:
    study, test = studied(setup), fitted(setup).test
    names, weights = study.stack.pool.names, study.stack.combiner.member_weights
    field = row_field(test, 0)
    at = screen[field] or 0
    said = fitted(setup).on_test.alone[:, at]
    rows = [
        [name, decimal(error), bar(weight / (weights.max() or 1)), decimal(weight), decimal(own)]
        for name, error, weight, own in zip(names, study.unseen, weights, said, strict=True)
    ]
    header = ["Member", "Squared error, out of fold", "Weight", "", f"Says of row {test.row_numbers[at]}"]
    links: list[dict[str, object]] = [{"data_link": member_link(t)} for t in range(len(names))]
    listed = table(header, rows, "lrbrr", (), "The learned weights", "filled", links)
    most = f"None outweighs member {weights.argmax() + 1}." if weights.any() else "None is of any use."
    return (
        f"Least squares on that table gives each member a weight, and allows no negative one. {most}",
        column(
            replace(listed, share=1),
            Working([_working(study.stack.combiner, said)]),
            line(row_picker(screen, field, test)),
        ),
    )


def _working(combiner: Combiner, said: Floats) -> Worked:
    """said: (members,), their answers on one row."""
    used = np.flatnonzero(combiner.member_weights)
    terms = np.r_[combiner.intercepts, combiner.member_weights[used], said[used]]
    places = term_places(lambda start, *rest: start + float(np.dot(*np.reshape(rest, (2, -1)))), terms)
    shown = [signed(number(term, places)) for term in terms]
    products = (
        traced(formula("{} × {}", weight, own), member_link(t))
        for t, weight, own in zip(used.tolist(), shown[1:], shown[1 + len(used) :], strict=False)
    )
    numbers = join(" + ", [number(terms[0], places), *products])
    value = combiner.predict(said[:, None, None]).item()
    return worked("prediction", "intercept + Σ weight × answer", numbers, value=value)


def _rivals(setup: PoolSetup, screen: Screen) -> tuple[str, Panel]:
    study, judged = studied(setup), fitted(setup)
    errors = {"Stacking": study.score, "The plain mean": float(judged.on_test.errors[-1])}
    errors |= zip(judged.pool.names, judged.on_test.member_errors.tolist(), strict=True)
    kind = count(len(judged.test), f"{setup.rows_kind} row")
    return (
        f"On {kind}, stacking has a mean squared error of {decimal(study.score)}, "
        f"against {decimal(judged.on_test.errors[-1])} for the members' plain mean.",
        score_bars("Model", "Mean squared error", errors, 0, is_error=True),
    )


STACKED_NUMBERS = View(frame, lambda setup: 3)
