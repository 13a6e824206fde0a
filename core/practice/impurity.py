"""Problems on one node and one split: entropy, information gain, gain ratio, Gini and variance."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import sub, truediv

import numpy as np
from numpy.random import Generator

from core.arrays import Floats, Ints
from core.explain.impurity import (
    class_link,
    gain_working,
    impurity_working,
    mean_working,
    split_information_working,
    variance_working,
)
from core.notation import Math, decimal, formula, fraction, join, name, number, term_places, traced, worked
from core.practice.problem import CLASSES, Derivation, PrintedTable, Problem, Quantity, Question
from core.practice.slips import Slip
from core.trees.criteria import ENTROPY, GINI, ImpurityMeasure

SIDES = ("left", "right")
_LEAST_GAIN = 0.05  # below this, two decimals say too little
NODE = "S"  # as a link, like each of the sides
_SPLIT = "A test sends the rows of a node, S, to a left and a right child."
_LABELS = (None, *map(formula, SIDES))


def entropy_problem(rng: Generator) -> Problem:
    return entropy_of(rng.integers(1, 16, rng.integers(2, 4)).astype(np.float64), CLASSES)


def split_problem(problem_of: Callable[[Floats], Problem | None], rng: Generator) -> Problem | None:
    classes, most = (2, 10) if rng.random() < 0.7 else (3, 6)
    return problem_of(rng.integers(1, most + 1, (2, classes)).astype(np.float64))


def variance_problem(rng: Generator) -> Problem | None:
    sizes = rng.choice([2, 3, 4], 2, replace=False)
    left, right = (np.sort(rng.integers(0, 8, n) + rng.integers(1, 10)).astype(np.float64) for n in sizes)
    # Whole or half means keep the squares easy on paper.
    if any(2 * values.sum() % len(values) for values in (np.concatenate([left, right]), left, right)):
        return None
    return variance_of(left, right)


def entropy_of(counts: Floats, classes: Sequence[str]) -> Problem:
    """counts: (classes,)."""
    shares = tuple(_share(counts, j, classes[j]) for j in range(len(counts)))
    entropy = replace(entropy_part(counts, None), derivation=_from_shares(ENTROPY, shares))
    questions = (
        Question("What share of the rows has each class?", shares),
        Question("What is the node's entropy, in bits?", (entropy,)),
    )
    statement = "The table counts the rows of each class at a node, S."
    return Problem(statement, counts_table(counts[None], ["S"]), questions, {"counts": [counts]})


def gain_of(table: Floats) -> Problem | None:
    """table: (2 children, classes), here and below."""
    entropies = tuple(map(entropy_part, (table.sum(axis=0), *table), _LABELS))
    scores = tuple(map(_in_bits, _remaining_and_gain(entropies, table.sum(axis=1), "Gain")))
    return _if_it_gains(
        table,
        Question("Find the entropy of the node and of each child, in bits.", entropies),
        Question("Find the children's weighted entropy, and the information gain.", scores),
    )


def gain_ratio_of(table: Floats) -> Problem | None:
    if (problem := gain_of(table)) is None:
        return None
    entropy, *_, gain = (part for part in problem.parts if isinstance(part, Quantity))
    sides = table.sum(axis=1)
    information = Quantity(
        split_information_working(sides, links=(NODE, *SIDES)),
        "It is the entropy of the children's sizes, whatever their classes.",
        ((Slip.CLASSES_FOR_BRANCHES, entropy.answer),),
        _from_shares(ENTROPY, (sides / sides.sum()).tolist()),
    )
    information = _in_bits(information)
    ratio = gain.answer / information.answer
    terms = (gain.answer, information.answer)
    places = term_places(truediv, terms)
    gain_ratio = Quantity(
        worked("Gain ratio", fraction(*terms, places), value=ratio),
        "Divide the gain by the split information.",
        ((Slip.UPSIDE_DOWN, 1 / ratio), (Slip.CLASSES_FOR_BRANCHES, gain.answer / entropy.answer)),
        Derivation((gain, information), truediv),
    )
    last = Question("Find the split information, and the gain ratio.", (information, gain_ratio))
    return replace(problem, questions=(*problem.questions, last))


def gini_of(table: Floats) -> Problem | None:
    ginis = tuple(map(_gini, (table.sum(axis=0), *table), _LABELS))
    scores = _remaining_and_gain(ginis, table.sum(axis=1), "Gini decrease")
    return _if_it_gains(
        table,
        Question("Find the Gini impurity of the node and of each child.", ginis),
        Question("Find the children's weighted Gini impurity, and the decrease.", scores),
    )


def variance_of(left: Floats, right: Floats) -> Problem:
    y, sizes = np.concatenate([left, right]), np.array([len(left), len(right)])
    places = np.arange(len(y))
    by_side = np.split(places, [len(left)])
    mean = Quantity(mean_working(y, rows=places), "Add up all the targets, and divide by how many there are.")
    if 2 * y.sum() % len(y):  # neither whole nor a half, so it may be rounded
        mean = replace(mean, derivation=Derivation((), lambda: float(y.mean())))
    variances = tuple(map(_variance, (y, left, right), _LABELS, (places, *by_side)))
    remaining, gain = _remaining_and_gain(variances, sizes.astype(np.float64), "Variance reduction")
    unbiased = float(np.average([left.var(ddof=1), right.var(ddof=1)], weights=sizes))
    scores = (
        _with_slip(remaining, Slip.N_MINUS_ONE, unbiased),
        _with_slip(gain, Slip.N_MINUS_ONE, y.var(ddof=1) - unbiased),
    )
    questions = (
        Question("Find the node's mean, its variance, and each child's variance.", (mean, *variances)),
        Question("Find the children's weighted variance, and the reduction.", scores),
    )
    rows = tuple((side, ", ".join(map(decimal, v))) for side, v in zip(SIDES, (left, right), strict=True))
    statement = f"{_SPLIT} The table lists the number to predict for each row."
    table = PrintedTable(("child", "targets"), rows, lambda side, _: target_links(side, by_side[side]))
    return Problem(statement, table, questions, {"values": [y], "left": [np.repeat([1, 0], sizes)]})


def counts_table(table: Floats, names: Sequence[str], classes: Sequence[str] = CLASSES) -> PrintedTable:
    """table: (nodes, classes)."""
    header = ("node", *(f"class {class_}" for class_ in classes[: table.shape[1]]))
    rows = tuple((node, *map(decimal, row)) for node, row in zip(names, table, strict=True))
    return PrintedTable(header, rows, lambda i, column: count_links(names[i], column - 1) if column else "")


def count_links(node: str, j: int) -> str:
    """For rows of class j, in the node or one of its sides."""
    return " ".join(dict.fromkeys([class_link(node, j), class_link(NODE, j), node, NODE]))


def target_links(side: int, places: Iterable[int]) -> str:
    """For the targets at these places among all, where those of the left come first."""
    return " ".join([*(f"r{place}" for place in places), SIDES[side], NODE])


def class_symbol(class_: str) -> Math:
    """Our own A, B and C are letters of the formula. Any other name is a user's text."""
    return formula(class_) if class_ in tuple(CLASSES) else name(class_)


def _if_it_gains(table: Floats, impurities: Question, scores: Question) -> Problem | None:
    if float(scores.parts[-1].answer) < _LEAST_GAIN:
        return None
    statement = f"{_SPLIT} The table counts the rows of each class in each child."
    given = {"counts": [table.sum(axis=0)], "left": [table[0]]}
    return Problem(statement, counts_table(table, SIDES), (impurities, scores), given)


def _share(counts: Floats, j: int, class_: str) -> Quantity:
    share = float(counts[j] / counts.sum())
    numbers = fraction(traced(counts[j], class_link(NODE, j)), traced(counts.sum(), NODE))
    return Quantity(
        worked(formula("p({})", class_symbol(class_)), numbers, value=share),
        "Divide the class's count by the number of rows at the node.",
        ((Slip.OTHER_CLASS, 1 - share),),
        Derivation((), lambda: share),
    )


def _from_shares(measure: ImpurityMeasure, shares: Sequence[Quantity | float]) -> Derivation:
    return Derivation(tuple(shares), lambda *p: float(measure.of(np.array(p))))


def entropy_part(counts: Floats, label: Math | None) -> Quantity:
    working = impurity_working(counts, ENTROPY, label, label.text if label else NODE)
    hint = "Add up −p log₂ p over the classes, where p is a class's share of this node's own rows."
    derivation = _from_shares(ENTROPY, (counts / counts.sum()).tolist())
    if not working.value:  # every slip gives 0 for a pure node too
        return Quantity(working, hint, (), derivation)
    return _in_bits(Quantity(working, hint, ((Slip.SIGN, -working.value),), derivation))


def _gini(counts: Floats, label: Math | None) -> Quantity:
    working = impurity_working(counts, GINI, label, label.text if label else NODE)
    shares = counts / counts.sum()
    slips = ((Slip.NOT_SUBTRACTED, 1 - working.value), (Slip.ENTROPY_FOR_GINI, float(ENTROPY.of(shares))))
    return Quantity(
        working,
        "Square each class's share of this node's own rows, and take the sum from 1.",
        slips if working.value else slips[:1],  # a pure node's entropy is 0 too
        _from_shares(GINI, shares.tolist()),
    )


def _variance(y: Floats, label: Math | None, places: Ints) -> Quantity:
    working, n = variance_working(y, label=label, rows=places), len(y)
    variance = working.value
    slips = [(Slip.N_MINUS_ONE, variance * n / (n - 1)), (Slip.DEVIATION, math.sqrt(variance))]
    if n > 2:  # for two rows, not dividing is dividing by n − 1
        slips.append((Slip.NOT_DIVIDED, variance * n))
    hint = "Average the squared distances of this node's targets from their own mean."
    return Quantity(working, hint, tuple(slips), Derivation((), lambda: variance))


def _remaining_and_gain(
    impurities: Sequence[Quantity], sides: Floats, score_name: str
) -> tuple[Quantity, Quantity]:
    """`impurities` are the node's, the left child's and the right child's."""
    node, *children = impurities
    values = [child.answer for child in children]
    gain = gain_working(node.answer, sides, values, symbol=score_name)
    left_over, unweighted = node.answer - gain.value, (sum(values) / 2, sum(values))
    places = term_places(lambda *each: float(np.average(each, weights=sides)), values)
    terms = [
        traced(formula("{} × {}", fraction(n, sides.sum()), number(v, places)), side)
        for n, v, side in zip(sides, values, SIDES, strict=True)
    ]
    remaining = Quantity(
        worked("Weighted mean", join(" + ", terms), value=left_over),
        "Multiply each child's value by its share of the node's rows, and add.",
        tuple((Slip.NOT_WEIGHTED, value) for value in unweighted),
        Derivation(
            (*children, *(sides / sides.sum()).tolist()),
            lambda left, right, left_share, right_share: left_share * left + right_share * right,
        ),
    )
    places = term_places(sub, (node.answer, left_over), gain.places)
    gain = replace(gain, steps=(formula("{} − {}", number(node.answer, places), number(left_over, places)),))
    slips = (
        *((Slip.NOT_WEIGHTED, node.answer - value) for value in unweighted),
        (Slip.IMPURITY_FOR_GAIN, left_over),
        (Slip.IMPURITY_FOR_GAIN, node.answer),
        (Slip.SIGN, -gain.value),
    )
    hint = f"Take the children's weighted mean from {node.label.text}."
    return remaining, Quantity(gain, hint, slips, Derivation((node, remaining), sub))


def _in_bits(part: Quantity) -> Quantity:
    """Another base of logarithm scales a number of bits."""
    part = _with_slip(part, Slip.NATURAL_LOG, part.answer * math.log(2))
    return _with_slip(part, Slip.COMMON_LOG, part.answer * math.log10(2))


def _with_slip(part: Quantity, slip: Slip, value: float) -> Quantity:
    return replace(part, slips=(*part.slips, (slip, float(value))))
