"""A majority's accuracy in words and sums, and where rules part."""

from core.arrays import Floats
from core.ensembles.condorcet import majority_accuracy
from core.notation import (
    Math,
    Worked,
    count,
    decimal,
    formula,
    join,
    number,
    percent,
    power,
    rounded,
    term_places,
    traced,
    worked,
)

MAJORITY, ACCURACY_LINK, CORRELATION_LINK = "majority", "p", "rho"  # on the page of Condorcet's curve
_MOST_TERMS = 4


def votes_link(right: int) -> str:
    return f"votes:{right}"


def typical_parting(parted: Floats) -> str:
    """parted: (splits,), the share of the test rows on which the three families part."""
    if not parted.any():
        return "Majority vote, sum and Borda count agree on every test row of every split."
    first, mean, least, most = map(percent, (parted[0], parted.mean(), parted.min(), parted.max()))
    return (
        f"Majority vote, sum and Borda count disagree on {mean} of the test rows on average "
        f"({least} to {most}; {first} on the first split)."
    )


def condorcet_working(voters: int, accuracy: float, correlation: float) -> list[Worked]:
    """For an odd number of voters: the independent vote and, with a correlation, the mixture."""
    independent = float(majority_accuracy(voters, accuracy))
    terms = [_binomial_term(voters, right, accuracy) for right in range(voters // 2 + 1, voters + 1)]
    lines = [worked("P_independent", join(" + ", terms, _MOST_TERMS), value=independent)]
    if correlation:
        terms_mixed = correlation, accuracy, 1 - correlation, independent
        places = term_places(lambda rho, p, rest, alone: rounded(rho * p + rest * alone, 3), terms_mixed)
        links = CORRELATION_LINK, ACCURACY_LINK, CORRELATION_LINK, MAJORITY
        numbers = formula("{} × {} + {} × {}", *map(traced, (number(x, places) for x in terms_mixed), links))
        mixed = float(majority_accuracy(voters, accuracy, correlation))
        lines.append(worked("P", "ρ p + (1 − ρ) P_independent", numbers, value=mixed))
    return lines


def _binomial_term(voters: int, right: int, accuracy: float) -> Math:
    ways = Math(f"C({voters}, {right})", rf"\tbinom{{{voters}}}{{{right}}}")
    term = join(" × ", [ways, power(number(accuracy), right), power(number(1 - accuracy), voters - right)])
    return traced(term, votes_link(right))


def condorcet_sentence(voters: int, accuracy: float, correlation: float) -> str:
    majority = percent(float(majority_accuracy(voters, accuracy, correlation)))
    majority = {"100.0%": "over 99.9%", "0.0%": "under 0.1%"}.get(majority, majority)  # it is never certain
    jury = f"{count(voters, 'voter')}, each right {decimal(100 * accuracy)}% of the time"
    outcome = f"With {jury}, the majority scores {majority}"
    if accuracy < 0.5:
        return f"{outcome}: voting cannot help voters who are worse than a coin."
    if accuracy == 0.5:
        return f"{outcome}: coins do not improve by voting."
    if correlation:
        ceiling = percent(correlation * accuracy + 1 - correlation)
        return f"{outcome}. As their errors are correlated, no number of them gets past {ceiling}."
    return f"{outcome}, and more independent voters bring it as near to 100% as you like."
