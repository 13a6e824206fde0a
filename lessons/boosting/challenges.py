"""The judge of the course's challenge in this lesson."""

from core.notation import count
from lessons.common.pools import PoolSetup, fitted
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen


def three_stumps(yours: PoolSetup, opening: PoolSetup, screen: Screen) -> Verdict:
    picked, rounds, judged = len(yours.settings.stumps), yours.settings.members, fitted(yours)
    if len(judged.pool) < rounds:
        return Verdict(False, f"{judged.pool.stopped} Pick another stump for that round.")
    if picked < rounds:
        return Verdict(
            False, f"You have picked {picked} of the {rounds} stumps. Next goes to the next round."
        )
    wrong = round(judged.on_training.errors[-1] * len(judged.pool.data))
    return Verdict(not wrong, f"The vote of your stumps gets {count(wrong, 'row')} wrong.")


JUDGES: dict[str, Judge] = {"adaboost": three_stumps}
