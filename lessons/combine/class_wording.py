"""What a class's answers come to."""

import math

from core.arrays import TIE
from core.ensembles.by_people import Answers
from core.ensembles.combiners import RULES
from core.notation import count, decimal, listing, percent

_ENOUGH_ROWS = 10
_ALIKE, _APART = 0.5, 0.2  # mean correlations


def standings_sentence(answers: Answers) -> str:
    accuracies, rows = answers.rules_right.mean(axis=1), len(answers.rows)
    best = [
        rule.title
        for rule, own in zip(RULES.values(), accuracies, strict=True)
        if own > accuracies.max() - TIE
    ]
    vote = accuracies[list(RULES).index("majority")]
    top = f"{listing(best, most=3)} get{'s' * (len(best) == 1)} {percent(accuracies.max(), 0)}."
    return (
        f"Over {count(rows, 'row')}, the majority vote gets {percent(vote, 0)} right, against "
        f"{percent(answers.mean_accuracy, 0)} for the average member and {percent(answers.best_accuracy, 0)} "
        f"for the best. {top if accuracies.max() > vote + TIE else 'No rule beats the vote.'}"
        f"{' So few rows settle nothing yet.' * (rows < _ENOUGH_ROWS)}"
    )


def likeness_sentence(answers: Answers) -> str:
    likeness = answers.likeness
    if math.isnan(likeness):
        return "How alike the mistakes are shows once two members have each been both right and wrong."
    meaning = (
        "they tend to miss the same rows, which no rule can mend"
        if likeness >= _ALIKE
        else "they mostly miss different rows, which is when combining pays"
        if likeness < _APART
        else "they share some of their mistakes"
    )
    return f"The mistakes of two members have a mean correlation of {decimal(likeness, 2)}: {meaning}."
