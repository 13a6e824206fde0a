"""Why each rule answers one row as it does."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.arrays import Bools
from core.ensembles.combiners import RULES, Verdict, laplace
from core.ensembles.profiles import Profile
from core.ensembles.weights import finite_accuracy
from core.explain.combining import (
    NEEDS_PROBABILITIES,
    apart,
    output_link,
    score_working,
    shows_logarithms,
    verdict_sentence,
)
from core.notation import (
    Worked,
    bracket,
    formula,
    fraction,
    name,
    traced,
    worked,
)


def camp_working(profile: Profile, verdicts: Mapping[str, Verdict]) -> list[Worked]:
    """For each class that wins under some rule, its score under the first such rule."""
    lines: dict[int, Worked] = {}
    for verdict in verdicts.values():
        if verdict.winners.any() and (j := int(verdict.labels)) not in lines:
            title = f"ln {verdict.rule.title}" if shows_logarithms(verdict) else verdict.rule.title
            symbol = formula("{}({})", name(title), name(profile.classes[j]))
            lines[j] = replace(score_working(profile, verdict, [j])[0], symbol=symbol)
    return list(lines.values())


def rule_sentence(profile: Profile, verdicts: Mapping[str, Verdict], key: str) -> str:
    """A rule's idea, and its outcome here."""
    rule = RULES[key]
    outcome = verdict_sentence(profile, verdicts[key]) if key in verdicts else NEEDS_PROBABILITIES
    return f"{rule.title}. {rule.idea} {outcome}"


def parting_reasons(profile: Profile, verdicts: Mapping[str, Verdict]) -> list[str]:
    """Why the sum and the Borda count each leave the majority's class, where they prefer another."""
    outputs, vote = profile.outputs, verdicts["majority"]
    voted, is_drawn = int(vote.labels), vote.winners.sum() > 1
    reasons = ["The votes tie, so the first of the tied classes gets them."] if is_drawn else []
    if "sum" in verdicts and not verdicts["sum"].winners[voted]:
        summed = int(verdicts["sum"].labels)
        lead = outputs.support[:, summed] - outputs.support[:, voted]
        for_, against = apart(lead[lead > 0].sum(), np.abs(lead[lead < 0]).sum())
        reasons.append(
            f"The sum hears how sure they are: those who put {profile.classes[summed]} above "
            f"{profile.classes[voted]} do so by {for_} in all, against {against} the other way."
        )
    if not verdicts["borda"].winners[voted]:
        ranked, places = int(verdicts["borda"].labels), outputs.ranks.mean(axis=0)
        better, worse = apart(places[ranked], places[voted])
        reasons.append(
            f"Borda hears the lower places too: {profile.classes[ranked]} has a mean rank of {better}, "
            f"and {profile.classes[voted]} of {worse}."
        )
    return reasons


def laplace_working(profile: Profile, member: int, class_: int, rows: float) -> Worked:
    """One probability smoothed as if it had been counted on `rows` rows."""
    said = profile.outputs.support[member]
    own = traced(said[class_], output_link("probability", member, class_))
    return worked(
        formula("p({})", name(profile.classes[class_])),
        fraction(formula("n p + 1"), formula("n + J")),
        fraction(formula("{} × {} + 1", rows, own), formula("{} + {}", rows, len(said))),
        value=laplace(said, rows)[class_],
    )


def smoothing_working(profile: Profile, rows: float) -> Worked:
    """What smoothing does to the lowest probability."""
    support = profile.outputs.support
    member, class_ = divmod(int(support.argmin()), support.shape[1])
    symbol = formula("p({}, {})", name(profile.members[member]), name(profile.classes[class_]))
    return replace(laplace_working(profile, member, class_, rows), symbol=symbol)


def log_odds_working(right: Bools, member: int, weight: float) -> Worked:
    """right: (members, validation rows)."""
    rows = right.shape[1]
    hits = finite_accuracy(right)[member] * rows
    odds = formula("ln {}", bracket(fraction(hits, rows - hits)))
    if 2 * hits >= rows:
        return worked(
            "α", formula("ln {}", bracket(fraction(formula("right"), formula("wrong")))), odds, value=weight
        )
    return worked("α", formula("max(0, {})", odds), value=0)
