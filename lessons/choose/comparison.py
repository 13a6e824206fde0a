"""Does choosing pay? The choice is made again on each of many splits, and judged on its test rows."""

from dataclasses import dataclass

from core.ensembles.comparison import CHOICE_RIVALS, repeat_choice
from core.explain.comparison import comparison_sentence, gap_sentence
from core.repeats import Repeats
from lessons.choose.members import ChoiceSetup
from lessons.choose.wording import wins_sentence
from lessons.common.pools import pool_seconds
from lessons.common.repeats_table import gap_question, repeats_table, rival_cells, under_repeats
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import splits_note, to_split
from render.frame import Frame, column
from render.markup import paragraph, tag
from render.tables import Table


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
    repeats, rival = _repeated(setup), step - 1 if step else None

    def table(is_judged: bool) -> Table:
        body = [
            tag(
                "tr", *rival_cells(repeats, each, title, is_judged), data_step=each + 1,
                aria_current="true" if each == rival else None,
            )
            for each, title in enumerate(CHOICE_RIVALS)
        ]  # fmt: skip
        return repeats_table(repeats, "Ensemble", body)

    if rival is None:
        sentence = comparison_sentence(repeats, CHOICE_RIVALS)
    else:
        sentence = gap_sentence(repeats, rival, CHOICE_RIVALS)
    return Frame(
        sentence,
        column(
            table(True),
            paragraph(wins_sentence(repeats)),
            under_repeats(repeats, rival, splits_note(setup.choice.pool.source)),
        ),
        question=gap_question(repeats, rival, CHOICE_RIVALS[step - 1], lambda: table(False)),
    )


COMPARISON = View(frame, lambda setup: 1 + _repeated(setup).scores.shape[1])
