"""The judge of the course's challenge in this lesson."""

import numpy as np

from core.notation import count
from lessons.evaluate.models import Judged
from lessons.evaluate.threshold import chosen, outcomes_at
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen

_MOST_MISSED = 3


def find_four_in_five(yours: Judged, opening: Judged, screen: Screen) -> Verdict:
    answers, outcomes = yours.on("validation"), outcomes_at(yours, chosen(yours, screen))
    best = outcomes_at(yours, np.sort(answers.scores[answers.is_positive])[_MOST_MISSED])
    words = f"It misses {count(outcomes.fn, 'validation row')}, with {count(outcomes.fp, 'false alarm')}."
    if outcomes.fn > _MOST_MISSED:
        return Verdict(False, f"{words} That is too many misses.")
    if outcomes.fp > best.fp:
        return Verdict(False, f"{words} Fewer false alarms will do.")
    return Verdict(True, words)


JUDGES: dict[str, Judge] = {"evaluate": find_four_in_five}
