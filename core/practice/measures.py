"""A problem on judging a tree from its leaves: precision, recall, F1 and the area under the ROC curve."""

import numpy as np
from numpy.random import Generator

from core.arrays import Ints
from core.data.dataset import Column
from core.measures import Outcomes, Roc, roc
from core.notation import Math, formula, fraction, join, name, traced, worked
from core.practice.problem import Derivation, PrintedTable, Problem, Quantity, Question, Rows, counted_rows
from core.practice.slips import Slip

_LEAVES, _CLASSES = ("A", "B", "C"), ("no", "yes")
_ROWS = range(12, 20)  # few enough that a lesson holds none out
_KINDS = (("tn", "fn"), ("fp", "tp"))  # by a leaf's answer, and a row's class


def measures_problem(rng: Generator) -> Problem | None:
    counts = rng.integers(1, 7, (len(_LEAVES), len(_CLASSES))).astype(np.intp)
    shares = counts[:, 1] / counts.sum(axis=1)
    says_yes = shares > 0.5
    if counts.sum() not in _ROWS or len({*shares, 0.5}) <= len(shares) or len({*says_yes}) < 2:
        return None
    data = counted_rows(counts, Column("leaf", _LEAVES), _CLASSES)
    is_yes, scores = data.y == 1, np.repeat(shares, counts.sum(axis=1))
    outcomes = Outcomes.at(0.5, is_yes, scores)
    cells = _cells(outcomes, counts, says_yes)
    questions = (
        Question("Count the true positives, the false positives and the false negatives.", cells),
        Question("Find the precision, the recall and F1.", _measures(outcomes, cells)),
        Question(
            "Pair each yes row with each no row. The higher score wins, and a tie counts as a half. "
            "Count the pairs that the yes row wins, and find the area under the ROC curve.",
            _area(roc(is_yes, scores)),
        ),
    )
    statement = (
        "A tree has three leaves, with these rows. A row's score is the share of yes in its leaf, and it is "
        "answered yes if that is at least 0.5. Take yes as the positive class."
    )
    table = PrintedTable(
        ("Leaf", *_CLASSES),
        tuple((title, *map(str, own)) for title, own in zip(_LEAVES, counts.tolist(), strict=True)),
        lambda row, column: _KINDS[int(says_yes[row])][column - 1] if column else "",
    )
    return Problem(statement, table, questions, Rows(data))


def _cells(outcomes: Outcomes, counts: Ints, says_yes: np.ndarray) -> tuple[Quantity, ...]:
    def cell(kind: str, terms: Ints, hint: str, *slips: tuple[Slip, float]) -> Quantity:
        added = join(" + ", [traced(term, kind) for term in terms.tolist()])
        return Quantity(worked(name(kind.upper()), added, value=getattr(outcomes, kind)), hint, slips)

    return (
        cell("tp", counts[says_yes, 1], "Add up the yes rows in the leaves that answer yes."),
        cell("fp", counts[says_yes, 0], "Add up the no rows in the leaves that answer yes.",
             (Slip.MISTAKES_SWAPPED, outcomes.fn)),
        cell("fn", counts[~says_yes, 1], "Add up the yes rows in the leaves that answer no.",
             (Slip.MISTAKES_SWAPPED, outcomes.fp)),
    )  # fmt: skip


def _measures(outcomes: Outcomes, cells: tuple[Quantity, ...]) -> tuple[Quantity, ...]:
    tp, fp, fn = (traced(getattr(outcomes, kind), kind) for kind in ("tp", "fp", "fn"))
    precision, recall, f1 = outcomes.precision or 0, outcomes.recall or 0, outcomes.f1 or 0
    twice = formula("2 × {}", tp)

    def share(top: Math, *others: Math) -> Math:
        return fraction(top, join(" + ", [top, *others]))

    return (
        Quantity(
            worked("Precision", share(name("TP"), name("FP")), share(tp, fp), value=precision),
            "Of the rows that are answered yes, what share really are?",
            ((Slip.PRECISION_RECALL_SWAPPED, recall), (Slip.ACCURACY_FOR_PRECISION, outcomes.accuracy or 0)),
            Derivation(cells[:2], lambda tp, fp: tp / (tp + fp)),
        ),
        Quantity(
            worked("Recall", share(name("TP"), name("FN")), share(tp, fn), value=recall),
            "Of the rows that really are yes, what share are answered so?",
            ((Slip.PRECISION_RECALL_SWAPPED, precision),),
            Derivation(cells[::2], lambda tp, fn: tp / (tp + fn)),
        ),
        Quantity(
            worked(name("F1"), share(name("2 TP"), name("FP"), name("FN")), share(twice, fp, fn), value=f1),
            "Count the true positives twice, above the line and below it. Add both kinds of mistake below.",
            ((Slip.MEAN_FOR_F1, (precision + recall) / 2),),
            Derivation(cells, lambda tp, fp, fn: 2 * tp / (2 * tp + fp + fn)),
        ),
    )


def _area(curve: Roc) -> tuple[Quantity, Quantity]:
    yes, no = np.diff(curve.tp), np.diff(curve.fp)  # (leaves,), from the highest score
    ties, lower = int(yes @ no), curve.fp[-1] - curve.fp[1:]
    beaten = [formula("{} × {}", *pair) for pair in zip(yes[:-1], lower[:-1], strict=True)]
    slipped = ((Slip.TIES_WON, curve.pairs_won + ties / 2), (Slip.TIES_LOST, curve.pairs_won - ties / 2))
    won = Quantity(
        worked("Pairs won", join(" + ", [*beaten, fraction(ties, 2)]), value=curve.pairs_won),
        "A leaf's yes rows beat the no rows of every leaf that scores lower, and tie with its own.",
        slipped,
    )
    pairs = formula("{} × {}", curve.tp[-1], curve.fp[-1])
    area = Quantity(
        worked("Area", fraction(curve.pairs_won, pairs), value=curve.pairs_won / curve.pairs),
        "Divide the pairs won by all the pairs: the yes rows times the no rows.",
        tuple((slip, value / curve.pairs) for slip, value in slipped),
        Derivation((won,), lambda won: won / curve.pairs),
    )
    return won, area
