"""Why each rule answers one row as it does."""

from dataclasses import replace

import numpy as np

from core.ensembles.combiners import PLAINEST, RULES, laplace
from core.ensembles.profiles import Profile
from core.explain.combining import (
    NEEDS_PROBABILITIES,
    agreement_sentence,
    apart,
    outcome,
    output_link,
    score_working,
    shows_logarithms,
    verdict_sentence,
)
from core.notation import Worked, formula, fraction, listing, name, traced, worked


def camp_working(profile: Profile) -> list[Worked]:
    """For each class that wins under some rule, its score under the first such rule."""
    lines: dict[int, Worked] = {}
    for verdict in profile.verdicts.values():
        if verdict.winners.any() and (j := int(verdict.labels)) not in lines:
            title = f"ln {verdict.rule.title}" if shows_logarithms(verdict) else verdict.rule.title
            symbol = formula("{}({})", name(title), name(profile.classes[j]))
            lines[j] = replace(score_working(profile, verdict, [j])[0], symbol=symbol)
    return list(lines.values())


def rule_sentence(profile: Profile, key: str | None) -> str:
    """A rule's idea and its outcome here or, without a `key`, how all the rules divide."""
    if key is None:
        return agreement_sentence(profile)
    rule, verdict = RULES[key], profile.verdicts.get(key)
    return (
        f"{rule.title}. {rule.idea} {verdict_sentence(profile, verdict) if verdict else NEEDS_PROBABILITIES}"
    )


def parting_reasons(profile: Profile) -> list[str]:
    """Why the sum and the Borda count each leave the majority's class, where they prefer another."""
    outputs, verdicts, vote = profile.outputs, profile.verdicts, profile.verdicts["majority"]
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


def three_outcomes(profile: Profile) -> str:
    """Of the plainest rule of each family."""
    verdicts = filter(None, map(profile.verdicts.get, PLAINEST.values()))
    return listing(f"{verdict.rule.title} gives {outcome(profile, verdict)}" for verdict in verdicts)


def smoothing_working(profile: Profile, rows: float) -> Worked:
    """The lowest probability, smoothed as if it had been counted on `rows` rows."""
    member, class_ = divmod(int(profile.outputs.support.argmin()), len(profile.classes))
    said = profile.outputs.support[member]
    own = traced(said[class_], output_link("probability", member, class_))
    return worked(
        formula("p({}, {})", name(profile.members[member]), name(profile.classes[class_])),
        fraction(formula("n p + 1"), formula("n + J")),
        fraction(formula("{} × {} + 1", rows, own), formula("{} + {}", rows, len(said))),
        value=laplace(said, rows)[class_],
    )
