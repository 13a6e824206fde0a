"""What a typed node's impurity, and a split's gain, mean."""

import math

from core.arrays import TIE
from core.explain.impurity import amount_text
from core.notation import Worked, count, decimal, formula, worked
from core.trees.criteria import ENTROPY, GINI, MISCLASSIFICATION, VARIANCE, ImpurityMeasure
from core.trees.inspection import Division, Group
from core.trees.sandbox import greatest_impurity


def node_sentence(node: Group) -> str:
    rows = count(node.weight, "row")
    if node.data.is_regression:
        variance = decimal(node.impurity(VARIANCE))
        return (
            f"The {rows} have a mean of {decimal(node.mean)}. Their variance, "
            f"the mean squared distance from it, is {variance}."
        )
    classes, entropy = len(node.counts), node.impurity(ENTROPY)
    most = greatest_impurity(classes, ENTROPY)
    if entropy == 0:
        return (
            "Every row has the same class. The node is pure, so entropy, "
            "Gini and misclassification are all 0."
        )
    if entropy >= most * (1 - TIE):
        return (
            f"The {classes} classes are level, so entropy is at its peak: "
            f"log₂ {classes} = {amount_text(most, ENTROPY)}."
        )
    return (
        f"These {rows} have an entropy of {amount_text(entropy, ENTROPY)}, "
        f"between 0 for a pure node and {decimal(most)} for {classes} equal classes."
    )


def peak_working(classes: int) -> Worked:
    return worked("H_peak", "log₂ J", formula("log₂ {}", classes), value=math.log2(classes))


def split_sentence(division: Division, measure: ImpurityMeasure) -> str:
    before, gain = division.node.impurity(measure), division.gain(measure)
    if not division.sides.all():
        return "One child has every row, so nothing has been split and nothing is gained."
    if gain == 0:
        return (
            f"The children's {measure.name} averages {decimal(before)}, the same as their parent's, "
            "so this split gains nothing."
        )
    after = decimal(division.remaining(measure))
    return (
        f"The split lowers {measure.name} from {decimal(before)} to {after}, the children's average by size: "
        f"a gain of {amount_text(gain, measure)}."
    )


def unseen_gain_notes(division: Division, measure: ImpurityMeasure) -> list[str]:
    """For a split that makes the children purer without changing any answer."""
    if measure is not MISCLASSIFICATION or division.gain(measure) or not division.gain(GINI):
        return []
    return [
        f"Yet entropy gains {amount_text(division.gain(ENTROPY), ENTROPY)}, "
        f"and Gini {decimal(division.gain(GINI))}. "
        "Error only counts mistakes, and both children can answer as their parent does."
    ]


def ratio_sentence(division: Division) -> str:
    gain, information = division.gain(ENTROPY), division.split_information
    if gain == 0 or information == 0:
        return f"{split_sentence(division, ENTROPY)} Its gain ratio is taken as 0."
    return (
        f"The split gains {amount_text(gain, ENTROPY)}. Divided by its split information, "
        f"{amount_text(information, ENTROPY)}, that is a gain ratio of {decimal(gain / information)}."
    )
