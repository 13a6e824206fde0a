"""The working of the combining rules on one profile, of smoothing, and of the members' weights."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.ensembles.combiners import RULES, CombiningRule, Family, Verdict, vetoes
from core.ensembles.profiles import Profile
from core.notation import (
    Math,
    Worked,
    bracket,
    decimal,
    formula,
    join,
    listing,
    name,
    number,
    term_places,
    traced,
    worked,
)

FAMILIES = {"label": "Voting", "probability": "Probability", "ranking": "Borda"}
READS = {
    "label": "counts the labels",
    "probability": "weighs the probabilities",
    "ranking": "scores the ranks",
}
NEEDS_PROBABILITIES = "Ranks give no probabilities, so this rule does not apply."

_MOST_TERMS = 7
_MOST_NAMES = 4
_NEGLIGIBLE = 0.0005
_SMALLEST_LOG = -700  # e to a power much below this is no longer a float


def output_link(family: Family, member: int, class_: int) -> str:
    """On a page, the cell that a term of the working comes from. A member has one label for all classes."""
    return f"label:{member}" if family == "label" else f"{family}:{member}:{class_}"


def member_link(member: int) -> str:
    return f"member:{member}"


def weight_link(member: int) -> str:
    return f"weight:{member}"


def score_working(profile: Profile, verdict: Verdict, classes: Sequence[int] | None = None) -> list[Worked]:
    """A line for each class, or for these: the members' outputs put into the rule."""
    return [_score_line(profile, verdict, j) for j in classes or range(len(profile.classes))]


def _score_line(profile: Profile, verdict: Verdict, class_: int) -> Worked:
    rule, weights, in_logs = verdict.rule, profile.outputs.weights, shows_logarithms(verdict)
    said = profile.outputs.read_by(rule.family)
    assert said is not None
    template = "ln {}" if in_logs else rule.term.replace("J", str(len(profile.classes)))
    is_whole = len(said) <= _MOST_TERMS
    terms = _without_negligible(rule, said[:, class_], weights)
    places = _term_places(verdict, terms, weights) if is_whole and not in_logs else 3

    def term(t: int) -> Math:
        output = formula(template, traced(number(terms[t], places), output_link(rule.family, t, class_)))
        if not rule.weighted:
            return output
        return formula("{} × {}", traced(number(weights[t], places), weight_link(t)), output)

    # `join` leaves out the middle of a long sum, so those terms need not be written.
    members = range(len(said)) if is_whole else [*range(_MOST_TERMS), len(said) - 1]
    return worked(
        formula("ln score({})" if in_logs else "score({})", name(profile.classes[class_])),
        _folded(" + " if in_logs else rule.sign, [term(t) for t in members]),
        value=(verdict.folded if in_logs else verdict.scores)[class_],
        places=_places(verdict),
    )


def is_negligible(probability: float, rule: CombiningRule | None) -> bool:
    """Naive Bayes says such things as 4e-15. Only a rule that multiplies or picks among them needs that."""
    is_needed = rule is not None and rule.family == "probability" and "+" not in rule.sign
    return bool(0 < probability < _NEGLIGIBLE) and not is_needed


def _without_negligible(rule: CombiningRule, said: Floats, weights: Floats) -> Floats:
    """said, weights: (members,). Such terms become 0, if the printed score stays the same."""
    plain = np.where([is_negligible(p, rule) for p in said.tolist()], 0, said)
    scores = {decimal(float(each @ weights**rule.weighted)) for each in (said, plain)}
    return plain if len(scores) == 1 else said


def _term_places(verdict: Verdict, said: Floats, weights: Floats) -> int:
    """said, weights: (members,). Ranks are halves at the finest, so they print exactly."""
    rule = verdict.rule

    def score(*terms: float) -> float:
        outputs, alphas = np.reshape(terms, (2, -1))
        value = outputs.prod() if rule.logarithmic else rule.fold(outputs * alphas**rule.weighted)
        return float(decimal(value, _places(verdict)))  # as printed, so that 1.000 passes for 1

    return 3 if rule.family == "ranking" else term_places(score, [*said, *weights], _places(verdict))


def score_texts(verdict: Verdict) -> list[str]:
    """Each class's score, as the working ends. A product too small for a float is written as a power of e."""
    if shows_logarithms(verdict):
        return [f"exp({decimal(log, 1)})" if np.isfinite(log) else "0" for log in verdict.folded]
    return [decimal(score, _places(verdict)) for score in verdict.scores]


def shows_logarithms(verdict: Verdict) -> bool:
    """Whether a product is too small for a float, so that its logarithm must stand in for it."""
    tiny = np.isfinite(verdict.folded) & (verdict.folded < _SMALLEST_LOG)
    return verdict.rule.logarithmic and bool(tiny.any())


def _places(verdict: Verdict) -> int:
    """Products are small, so they get more decimals."""
    return 6 if verdict.rule.logarithmic and not shows_logarithms(verdict) else 3


def _folded(sign: str, terms: list[Math]) -> Math:
    if sign.isalpha():
        return formula(sign + "{}", bracket(join(", ", terms, _MOST_TERMS)))
    return join(sign, terms, _MOST_TERMS)


def winners(profile: Profile, verdict: Verdict) -> list[str]:
    return [profile.classes[j] for j in np.flatnonzero(verdict.winners)]


def outcome(profile: Profile, verdict: Verdict) -> str:
    """What a rule gives."""
    won = winners(profile, verdict)
    return "no winner" if not won else "a tie" if len(won) > 1 else won[0]


def verdict_sentence(profile: Profile, verdict: Verdict) -> str:
    """Who wins under one rule, with its tie or its vetoes."""
    won = winners(profile, verdict)
    vetoed = _vetoes(profile) if verdict.rule.vetoes else ""
    if not won:
        return f"No winner: every class is vetoed. {vetoed} Laplace smoothing would remove the zeros."
    if len(won) > 1:
        result = f"{_some(won)} tie. Where one label is needed, it is the first, {won[0]}."
    elif shows_logarithms(verdict):
        result = f"{won[0]} wins. The products are too small to write, so their logarithms are compared."
    else:
        second, first = np.sort(verdict.scores)[-2:]
        result = f"{won[0]} wins, with {' against '.join(apart(first, second, _places(verdict)))}."
    return f"{result} {vetoed}".strip()


def _vetoes(profile: Profile) -> str:
    zeros = vetoes(profile.outputs.support)
    by_class = [
        f"{class_} gets a zero from {_some([profile.members[t] for t in np.flatnonzero(by)])}"
        for class_, by in zip(profile.classes, zeros.T, strict=True)
        if by.any()
    ]
    if len(by_class) > _MOST_NAMES:
        by_class[_MOST_NAMES - 1 :] = [f"so do {len(by_class) - _MOST_NAMES + 1} more classes"]
    return "; ".join(by_class) + "." if by_class else ""


def _some(names: Sequence[str]) -> str:
    return listing(names, most=_MOST_NAMES)


def agreement_sentence(profile: Profile) -> str:
    """How the rules divide over the classes."""
    camps = Counter(outcome(profile, verdict) for verdict in profile.verdicts.values())
    if len(camps) == 1:
        return f"All {camps.total()} rules give {next(iter(camps))}."
    shares = (f"{rules} {'gives' if rules == 1 else 'give'} {camp}" for camp, rules in camps.most_common())
    return f"The rules disagree: {listing(shares)}."


def apart(first: float, second: float, fewest: int = 3) -> tuple[str, str]:
    """With enough decimals to differ."""
    places = next((p for p in range(fewest, 12) if decimal(first, p) != decimal(second, p)), 12)
    return decimal(first, places), decimal(second, places)


def label_ties(profile: Profile) -> list[str]:
    """A note on the members whose best classes tie, since their one vote then goes to the first."""
    ranks = profile.outputs.ranks
    torn = [profile.members[t] for t in np.flatnonzero(ranks.min(axis=1) > 1)]
    return [f"The best classes of {_some(torn)} tie, so the vote goes to the first of them."] if torn else []


def rule_formula(key: str) -> Math:
    return formula(f"score(j) = {RULES[key].formula}")
