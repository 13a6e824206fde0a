"""A problem on the out-of-bag error of three bagged stumps."""

import numpy as np
from numpy.random import Generator

from core.arrays import Floats, Ints
from core.ensembles.curves import Growth, growth, out_of_bag
from core.ensembles.generation import generate_pool
from core.ensembles.settings import PoolSettings
from core.notation import Worked, formula, fraction, join, traced, worked
from core.practice.problem import Derivation, PrintedTable, Problem, Quantity, Question, Rows, rows_in_line
from core.practice.slips import Slip

_MEMBERS = 3
_STATEMENT = (
    "Three stumps were bagged. The table gives the rows in each one's sample, and what it predicts for every "
    "row. A row's out-of-bag answer is the majority vote of the stumps that never drew it. A row that all "
    "three drew has none, and is left out."
)


def out_of_bag_problem(rng: Generator) -> Problem | None:
    x = np.arange(1, rng.integers(7, 9) + 1)
    data = rows_in_line(x + rng.normal(0, 2.5, len(x)) > x.mean())
    drawn = np.sort(rng.choice(data.row_numbers, (_MEMBERS, len(data))))
    samples = tuple(map(tuple, drawn.tolist()))
    pool = generate_pool(data, PoolSettings(members=_MEMBERS, depth=1, samples=samples))
    training = growth(pool, data)
    judged = out_of_bag(pool, training)
    assert judged is not None
    if np.isnan(judged.member_errors).any() or _has_tie(judged.alone):
        return None
    answers = judged.together[-1]
    voted, wrong = ~np.isnan(answers), ~np.isnan(answers) & (answers != data.y)
    left_out = data.row_numbers[~np.isnan(judged.alone[0])]
    first = Quantity(
        _counted("out of bag", left_out),
        "Count the rows whose numbers are not in the first sample.",
        ((Slip.IN_BAG, len(data) - len(left_out)),),
    )
    counted = Quantity(
        _counted("answered", data.row_numbers[voted]),
        "Count the rows that are missing from at least one sample.",
    )
    mistakes = Quantity(
        _counted("wrong", data.row_numbers[wrong]),
        "For each row, let only the stumps that never drew it vote, and compare that with its class.",
        (
            (Slip.EVERY_MEMBER_VOTES, int((training.together[-1] != data.y).sum())),
            (Slip.RIGHT_FOR_WRONG, int(voted.sum() - wrong.sum())),
        ),
    )
    questions = (
        Question("How many rows are out of bag for the first stump?", (first,)),
        Question(
            "How many rows have an out-of-bag answer, and how many of those are wrong?", (counted, mistakes)
        ),
        Question("Find the out-of-bag error.", (_error(judged, training, counted, mistakes),)),
    )
    lines = [
        (f"stump {t + 1}", ", ".join(map(str, samples[t])), *map(data.target.text, training.alone[t]))
        for t in range(_MEMBERS)
    ]
    header = ("row", "sample", *map(str, data.row_numbers))

    def links(line: int, column: int) -> str:
        """A row's class, and the predictions that count for it."""
        row = column - 2
        if row < 0 or (line and np.isnan(judged.alone[line - 1, row])):
            return ""
        return f"r{row + 1}" + " answered" * bool(voted[row]) + " wrong" * bool(wrong[row])

    table = PrintedTable(header, (("class", "", *map(data.target.text, data.y)), *lines), links)
    return Problem(_STATEMENT, table, questions, Rows(data, samples=samples))


def _has_tie(votes: Floats) -> bool:
    """votes: (members, rows), NaN where a member may not speak."""
    for_a, for_b = (votes == 0).sum(axis=0), (votes == 1).sum(axis=0)
    return bool(((for_a == for_b) & (for_a > 0)).any())


def _counted(symbol: str, rows: Ints) -> Worked:
    listed = join(", ", [traced(row, f"r{row}") for row in rows.tolist()])
    return worked(symbol, formula("count({})", listed), value=len(rows))


def _error(judged: Growth, training: Growth, counted: Quantity, mistakes: Quantity) -> Quantity:
    wrong = traced(mistakes.answer, "wrong") if mistakes.answer else 0
    steps = (
        fraction(formula("wrong"), formula("answered")),
        fraction(wrong, traced(counted.answer, "answered")),
    )
    return Quantity(
        worked("error", *steps, value=judged.errors[-1]),
        "Divide the wrong answers by the rows that have an out-of-bag answer.",
        (
            (Slip.OVER_ALL_ROWS, mistakes.answer / len(judged.data)),
            (Slip.EVERY_MEMBER_VOTES, training.errors[-1]),
        ),
        Derivation((mistakes, counted), lambda wrong, answered: wrong / answered),
    )
