"""Rules that look one split ahead, against growing in full and pruning."""

from core.explain.stopping import cost_sentence
from lessons.common.outcomes import outcomes_table
from lessons.common.tree_view import FOLD
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.stop.trees import StopSetup, outcomes_of, picture
from render.frame import Frame, row


def frame(setup: StopSetup, step: int, screen: Screen) -> Frame:
    outcomes = outcomes_of(setup)
    ways = outcomes_table(outcomes, [step], "Way to stop", are_steps=True, note="Click a row for its tree.")
    return Frame(cost_sentence(outcomes, step), row(picture(screen, setup, step), ways))


COST = View(frame, lambda setup: len(outcomes_of(setup)), selection=[FOLD])
