"""Does choosing pay? The choice is made again on each of many splits, and judged on its test rows."""

from collections.abc import Callable

from markupsafe import Markup

from core.ensembles.comparison import CHOICE_RIVALS, repeat_choice
from core.repeats import Repeats
from lessons.choose.members import ChoiceSetup
from lessons.choose.wording import wins_sentence
from lessons.common.pools import run_study
from lessons.common.repeats_table import repeats_frame
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import splits_note
from render.frame import Frame
from render.markup import paragraph, tag


@remembered
def _repeated(setup: ChoiceSetup) -> Repeats:
    how = setup.strategy, setup.measure, setup.balance
    return run_study("Choosing on each split", setup.pool, setup.splits, repeat_choice, how, setup.splits)


def frame(setup: ChoiceSetup, step: int, screen: Screen) -> Frame:
    repeats = _repeated(setup)

    def rows(cells: Callable[[int], list[Markup]]) -> list[Markup]:
        return [
            tag("tr", *cells(each), data_step=each + 1, aria_current="true" if each + 1 == step else None)
            for each in range(len(CHOICE_RIVALS))
        ]

    notes, wins = splits_note(setup.pool.source), paragraph(wins_sentence(repeats))
    return repeats_frame(repeats, CHOICE_RIVALS, step, "Ensemble", rows, notes, wins)


COMPARISON = View(frame, lambda setup: 1 + _repeated(setup).scores.shape[1])
