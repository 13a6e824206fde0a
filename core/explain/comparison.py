"""What to conclude from a comparison over repeated splits, and from Condorcet's curve."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.ensembles.combiners import RULES
from core.ensembles.condorcet import majority_accuracy
from core.notation import (
    Math,
    Worked,
    count,
    decimal,
    fixed,
    formula,
    fraction,
    join,
    listing,
    number,
    percent,
    power,
    root,
    rounded,
    significant,
    term_places,
    traced,
    worked,
)
from core.repeats import Repeats

MAJORITY, ACCURACY_LINK, CORRELATION_LINK = "majority", "p", "rho"  # on the page of Condorcet's curve

_MOST_TERMS = 4
_MOST_LEADERS = 3
_RULE_TITLES = tuple(rule.title for rule in RULES.values())


def mean_link(rival: int) -> str:
    return f"mean:{rival}"


def paired_link(rival: int) -> str:
    """On a page, the splits of a rival and of the best one."""
    return f"paired:{rival}"


def votes_link(right: int) -> str:
    return f"votes:{right}"


def comparison_sentence(comparison: Repeats, titles: Sequence[str] = _RULE_TITLES) -> str:
    """`titles` name the rivals."""
    splits, top = len(comparison.scores), percent(comparison.means[comparison.best])
    leaders = [titles[rival] for rival in comparison.leaders]
    if len(leaders) == len(titles):
        return f"All {len(titles)} tie over {splits} splits, at {top}: none leads."
    if len(leaders) == 1:
        spread = comparison.spreads[comparison.best] * 100
        lead = f"{leaders[0]} leads over {splits} splits, at {top} with a spread of {fixed(spread, 1)} points"
    else:
        named = listing([leaders[0], *map(_in_sentence, leaders[1:])], most=_MOST_LEADERS)
        lead = f"{named} tie for the lead over {splits} splits, at {top}"
    behind = [_in_sentence(titles[rival]) for rival in np.flatnonzero(comparison.behind).tolist()]
    if len(behind) + len(leaders) == len(titles):
        return f"{lead}, and the rest trail by more than noise."
    if behind:
        trail = f"{'trails' if len(behind) == 1 else 'trail'}{' it' * (len(leaders) == 1)}"
        return f"{lead}. Only {listing(behind)} {trail} by more than noise."
    widest = int(comparison.gaps.argmax())
    gap = _points(comparison.gaps[widest])
    if comparison.undecided[widest]:
        return (
            f"{lead}. The widest gap is {gap} points, but {splits} splits are too few to tell it from noise."
        )
    return f"{lead}, but even the widest gap, {gap} points, is within noise: these splits cannot settle it."


def gap_sentence(comparison: Repeats, rule: int, titles: Sequence[str] = _RULE_TITLES) -> str:
    own, best, mean = titles[rule], _in_sentence(titles[comparison.best]), percent(comparison.means[rule])
    if rule == comparison.best:
        others = len(comparison.leaders) - 1
        leads = f"ties for the lead with {count(others, 'other')}" if others else "leads"
        return f"{own} {leads}, at {mean}. The gaps are measured from it."
    if (comparison.scores[:, rule] == comparison.scores[:, comparison.best]).all():
        return f"{own} scores the same as {best} on every split."
    if not comparison.gaps[rule]:
        return f"{own} ties with {best} at {mean}, though they differ on single splits."
    lost = int((comparison.scores[:, rule] < comparison.scores[:, comparison.best]).sum())
    trails = (
        f"{own} trails {best} on {lost} of the {len(comparison.scores)} splits, and by "
        f"{_points(comparison.gaps[rule])} points on average"
    )
    if comparison.undecided[rule]:
        return f"{trails}, but {len(comparison.scores)} splits are too few to tell that from noise."
    verdict = "that is more than noise" if comparison.behind[rule] else "the difference may be noise"
    return f"{trails}. Chance explains up to {_points(comparison.margins[rule])}: {verdict}."


def gap_verdict(comparison: Repeats, rival: int) -> str:
    """In a few words, for a table."""
    if not comparison.gaps[rival]:
        return "leads" if len(comparison.leaders) == 1 else "tied"
    if comparison.undecided[rival]:
        return "too few splits"
    return "behind" if comparison.behind[rival] else "within noise"


def typical_parting(parted: Floats) -> str:
    """parted: (splits,), the share of the test rows on which the three families part."""
    if not parted.any():
        return "Majority vote, sum and Borda count agree on every test row of every split."
    first, mean, least, most = map(percent, (parted[0], parted.mean(), parted.min(), parted.max()))
    return (
        f"Majority vote, sum and Borda count disagree on {mean} of the test rows on average "
        f"({least} to {most}; {first} on the first split)."
    )


def _in_sentence(title: str) -> str:
    return title if title.startswith("Borda") else title[0].lower() + title[1:]


def _points(share: float) -> str:
    """A gap that is not 0 does not print as 0.0."""
    return fixed(100 * share, 1) if share >= 0.0005 or not share else significant(100 * share, 1)


def gap_working(comparison: Repeats, rule: int) -> list[Worked]:
    """A rule's gap to the best one, and the most that noise explains, in points of accuracy."""
    means, repeats = 100 * comparison.means[[comparison.best, rule]], len(comparison.scores)
    places = term_places(lambda best, own: best - own, means) if comparison.gaps[rule] else 3
    links = mean_link(comparison.best), mean_link(rule)
    gap = formula("{} − {}", *map(traced, (number(mean, places) for mean in means), links))
    terms = comparison.critical, 100 * comparison.gap_spreads[rule], comparison.overlap
    places = term_places(lambda t, s, overlap: t * s * (1 / repeats + overlap) ** 0.5, terms)
    t, spread, overlap = (number(term, places) for term in terms)
    spread = traced(spread, paired_link(rule))
    shares = fraction(1, formula("splits")), fraction(formula("test rows"), formula("training rows"))
    letters = formula("t × s_gap × {}", root(join(" + ", shares)))
    numbers = formula("{} × {} × {}", t, spread, root(join(" + ", [fraction(1, repeats), overlap])))
    return [
        worked("gap", gap, value=100 * comparison.gaps[rule]),
        worked("noise", letters, numbers, value=100 * comparison.margins[rule]),
    ]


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
