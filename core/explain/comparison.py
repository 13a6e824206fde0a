"""What to conclude from a comparison of the rules, and from Condorcet's curve."""

import numpy as np

from core.ensembles.combiners import RULES
from core.ensembles.condorcet import majority_accuracy
from core.explain.worked import (
    Math,
    Worked,
    count,
    formula,
    fraction,
    join,
    listing,
    number,
    percent,
    power,
    root,
    worked,
)
from core.repeats import Repeats

_MOST_TERMS = 4


def comparison_sentence(comparison: Repeats) -> str:
    titles = [rule.title for rule in RULES.values()]
    best = comparison.best
    lead = (
        f"{titles[best]} leads over {len(comparison.scores)} splits, "
        f"at {percent(comparison.means[best])} with a spread of {comparison.spreads[best] * 100:.1f} points"
    )
    behind = [titles[rule].lower() for rule in np.flatnonzero(comparison.behind)]
    if not behind:
        return f"{lead}, but the differences between the rules are within noise."
    if len(behind) == len(titles) - 1:
        return f"{lead}, and every other rule trails it by more than noise."
    trail = "trails" if len(behind) == 1 else "trail"
    return f"{lead}. Only {listing(behind)} {trail} it by more than noise."


def gap_sentence(comparison: Repeats, rule: int) -> str:
    titles = [each.title for each in RULES.values()]
    own, best = titles[rule], titles[comparison.best].lower()
    if rule == comparison.best:
        return f"{own} leads, at {percent(comparison.means[rule])}. The other rules are measured against it."
    if (comparison.scores[:, rule] == comparison.scores[:, comparison.best]).all():
        return f"{own} scores the same as {best} on every split."
    verdict = "that is more than noise" if comparison.behind[rule] else "the difference may be noise"
    return (
        f"{own} trails {best} by {100 * comparison.gaps[rule]:.1f} points, and chance explains up to "
        f"{100 * comparison.margins[rule]:.1f}: {verdict}."
    )


def gap_working(comparison: Repeats, rule: int) -> list[Worked]:
    """A rule's gap to the best one, and the most that noise explains, in points of accuracy."""
    means, repeats = 100 * comparison.means, len(comparison.scores)
    shares = fraction(1, formula("splits")), fraction(formula("test rows"), formula("training rows"))
    letters = formula("t × s_gap × {}", root(join(" + ", shares)))
    factors = comparison.critical, 100 * comparison.gap_spreads[rule]
    numbers = formula("{} × {} × {}", *factors, root(join(" + ", [fraction(1, repeats), comparison.overlap])))
    return [
        worked(
            "gap", formula("{} − {}", means[comparison.best], means[rule]), value=100 * comparison.gaps[rule]
        ),
        worked("noise", letters, numbers, value=100 * comparison.margins[rule]),
    ]


def condorcet_working(voters: int, accuracy: float, correlation: float) -> list[Worked]:
    """For an odd number of voters: the independent vote and, with a correlation, the mixture."""
    independent = float(majority_accuracy(voters, accuracy))
    terms = [_binomial_term(voters, right, accuracy) for right in range(voters // 2 + 1, voters + 1)]
    lines = [worked("P_independent", join(" + ", terms, _MOST_TERMS), value=independent)]
    if correlation:
        numbers = formula("{} × {} + {} × {}", correlation, accuracy, 1 - correlation, independent)
        mixed = float(majority_accuracy(voters, accuracy, correlation))
        lines.append(worked("P", "ρ p + (1 − ρ) P_independent", numbers, value=mixed))
    return lines


def _binomial_term(voters: int, right: int, accuracy: float) -> Math:
    ways = Math(f"C({voters}, {right})", rf"\tbinom{{{voters}}}{{{right}}}")
    return join(" × ", [ways, power(number(accuracy), right), power(number(1 - accuracy), voters - right)])


def condorcet_sentence(voters: int, accuracy: float, correlation: float) -> str:
    majority = percent(float(majority_accuracy(voters, accuracy, correlation)))
    jury = f"{count(voters, 'voter')}, each right {percent(accuracy, 0)} of the time"
    outcome = f"With {jury}, the majority scores {majority}"
    if accuracy < 0.5:
        return f"{outcome}: voting cannot help voters who are worse than a coin."
    if accuracy == 0.5:
        return f"{outcome}: coins do not improve by voting."
    if correlation:
        ceiling = percent(correlation * accuracy + 1 - correlation)
        return f"{outcome}. As their errors are correlated, no number of them gets past {ceiling}."
    return f"{outcome}, and more independent voters bring it as near to 100% as you like."
