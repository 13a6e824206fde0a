"""The judge of the course's challenge in this lesson."""

from core.ensembles.combiners import PLAINEST
from core.explain.combining import label_ties, winners
from lessons.combine.by_hand import ByHand, smoothed_profile
from lessons.combine.rule_wording import three_outcomes
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen


def three_winners(yours: ByHand, opening: ByHand, screen: Screen) -> Verdict:
    profile, given = (smoothed_profile(each)[0] for each in (yours, opening))
    if profile.outputs.ranked or profile.outputs.support.shape != given.outputs.support.shape:
        members, classes = given.outputs.support.shape
        return Verdict(False, f"It takes the probabilities of {members} members for {classes} classes.")
    if label_ties(profile):
        return Verdict(False, "Give each member one clear favourite.")
    won = [winners(profile, profile.verdicts[key]) for key in PLAINEST.values()]
    alone = {names[0] for names in won if len(names) == 1}
    return Verdict(len(alone) == len(won), f"{three_outcomes(profile)}.")


JUDGES: dict[str, Judge] = {"combining": three_winners}
