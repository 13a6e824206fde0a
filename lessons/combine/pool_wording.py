"""What the rules did with a trained pool."""

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.ensembles.combiners import NO_WINNER, RULES
from core.ensembles.curves import Growth
from core.ensembles.rule_results import RuleResults, families_part
from core.ensembles.weights import finite_accuracy, member_weights
from core.explain.combining import member_link, weight_link
from core.explain.gradient import signed
from core.notation import (
    Worked,
    bracket,
    count,
    decimal,
    formula,
    fraction,
    join,
    name,
    number,
    percent,
    term_places,
    traced,
    worked,
)

_MOST_TERMS = 7


def results_sentence(results: RuleResults, rows: str) -> str:
    """`rows` says what kind they are, such as "test"."""
    low, high = percent(results.accuracies.min()), percent(results.accuracies.max())
    total = f"{len(results.rows):,} {rows} rows"
    if not len(results.disputed):
        return f"All {len(RULES)} rules agree on every one of the {total}, and score {high}."
    scores = f"all score {high}" if low == high else f"score from {low} to {high}"
    outcome = f"The rules {scores}, and disagree on {len(results.disputed):,} of the {total}."
    vetoed = int((results.labels == NO_WINNER).any(axis=0).sum())
    if vetoed:
        return (
            f"{outcome} On {vetoed:,}, every class gets a veto under product and min: try Laplace smoothing."
        )
    return outcome


def parting_sentence(results: RuleResults) -> str:
    """How often the three families part."""
    parted = int(families_part(results.labels).sum())
    outcome = f"disagree on {count(parted, 'row')}" if parted else "agree on every row"
    return f"Majority vote, sum and Borda count {outcome}."


def members_sentence(results: RuleResults) -> str:
    alone = results.member_accuracies
    if len(alone) == 1:
        return f"The one member scores {percent(alone[0])}."
    return (
        f"On their own, the {len(alone)} members average {percent(alone.mean())}, and the best scores "
        f"{percent(alone.max())}."
    )


def region_sentence(key: str, labels: Ints) -> str:
    """labels: (rules, points), over the plane."""
    own, rule = labels[list(RULES).index(key)], RULES[key]
    parts = (labels != own).any(axis=0) if key == "majority" else own != labels[0]
    if not parts.any():
        others = "every other rule" if key == "majority" else "the majority vote"
        return f"{rule.title}. {rule.idea} It agrees with {others} on every point drawn."
    apart = "Some other rule parts from it" if key == "majority" else "It parts from the majority vote"
    blank = (own == NO_WINNER).mean()
    vetoed = f", and has no winner on {_area(blank)}" if blank else ""
    return f"{rule.title}. {rule.idea} {apart} on {_area(parts.mean())} of the plane{vetoed}."


def _area(share: float) -> str:
    return percent(share, 1 if share >= 0.0005 else 2)


def weight_working(weighting: str, right: Bools, first: str) -> list[Worked]:
    """Where the weight of the `first` member comes from, if from `right`: (members, validation rows)."""
    rows, hits, letters = right.shape[1], right.sum(axis=1), []
    if weighting == "accuracy" and hits.any():
        letters, numbers = [fraction(formula("right"), formula("validation rows"))], fraction(hits[0], rows)
    elif weighting == "log-odds" and (2 * hits > rows).any():
        own = finite_accuracy(right)[0] * rows
        numbers = formula("ln {}", bracket(fraction(own, rows - own)))
        if 2 * own >= rows:
            letters = [formula("ln {}", bracket(fraction(formula("right"), formula("wrong"))))]
        else:
            numbers = formula("max(0, {})", numbers)
    else:
        return []
    symbol, weight = formula("α({})", name(first)), member_weights(weighting, right)[0]
    return [worked(symbol, *letters, traced(numbers, weight_link(0)), value=weight)]


def averaging_sentence(growth: Growth, rows: str) -> str:
    return (
        f"'{growth.data.target.name}' is a number, so there is nothing to vote on: the "
        f"members are averaged. On the {rows} rows, the mean of {len(growth.alone)} has a mean squared error "
        f"of {decimal(growth.errors[-1])}, against {decimal(growth.average_error)} for the "
        "average member."
    )


def mean_working(answers: Floats) -> Worked:
    """answers: (members,)."""
    places = term_places(lambda *terms: float(np.mean(terms)), answers) if len(answers) <= _MOST_TERMS else 3
    total = join(
        " + ",
        (traced(signed(number(own, places)), member_link(t)) for t, own in enumerate(answers)),
        _MOST_TERMS,
    )
    return worked("mean", fraction(total, len(answers)), value=float(np.mean(answers)))
