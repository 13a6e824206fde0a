"""Does choosing pay? The choice is made again on each of many splits, and judged on its test rows."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from core.ensembles.comparison import CHOICE_RIVALS, repeat_choice
from core.repeats import Repeats
from lessons.choose.members import ChoiceSetup
from lessons.choose.wording import wins_sentence
from lessons.common.pools import pool_seconds
from lessons.common.repeats_table import repeats_frame
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import splits_note, to_split
from render.frame import Frame
from render.markup import paragraph, tag


@dataclass(frozen=True)
class Comparison:
    choice: ChoiceSetup
    splits: int


@remembered
def _repeated(setup: Comparison) -> Repeats:
    choice, pool = setup.choice, setup.choice.pool
    how = (choice.strategy, choice.measure, choice.balance)
    arguments = (to_split(pool.source), pool.settings, *how, setup.splits, pool.label_noise)
    seconds = setup.splits * pool_seconds(pool)
    return Job("Choosing on each split", seconds, repeat_choice, arguments, reports=True).result()


def frame(setup: Comparison, step: int, screen: Screen) -> Frame:
    repeats = _repeated(setup)

    def rows(cells: Callable[[int], list[Markup]]) -> list[Markup]:
        return [
            tag("tr", *cells(each), data_step=each + 1, aria_current="true" if each + 1 == step else None)
            for each in range(len(CHOICE_RIVALS))
        ]

    notes, wins = splits_note(setup.choice.pool.source), paragraph(wins_sentence(repeats))
    return repeats_frame(repeats, CHOICE_RIVALS, step, "Ensemble", rows, notes, wins)


COMPARISON = View(frame, lambda setup: 1 + _repeated(setup).scores.shape[1])
