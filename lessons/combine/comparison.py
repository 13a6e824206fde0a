"""The rules over repeated splits: is a lead more than noise?"""

from collections.abc import Callable

from markupsafe import Markup

from core.ensembles.combiners import RULES
from core.ensembles.comparison import RepeatedRules, repeat_rules
from lessons.combine.condorcet_wording import typical_parting
from lessons.combine.settings import EnsembleSetup
from lessons.common.pools import run_study
from lessons.common.profile_tables import by_family
from lessons.common.repeats_table import COLUMNS, repeats_frame
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import splits_note
from render.frame import Frame

_STEPS = (None, *RULES)


@remembered
def _repeated(setup: EnsembleSetup) -> RepeatedRules:
    label, splits = "Training a pool on each split", setup.splits
    return run_study(label, setup.pool, splits, repeat_rules, setup.combination, splits)


def frame(setup: EnsembleSetup, step: int, screen: Screen) -> Frame:
    repeated = _repeated(setup)

    def rows(cells: Callable[[int], list[Markup]]) -> list[Markup]:
        place = _STEPS.index
        return by_family(
            COLUMNS, lambda key: cells(place(key) - 1), _STEPS[step], lambda key: {"data_step": place(key)}
        )

    note = typical_parting(repeated.parted)
    if setup.combination.chosen:
        note += " Every split keeps the same member numbers: the choice is not made again."
    titles, notes = [rule.title for rule in RULES.values()], [note, *splits_note(setup.pool.source)]
    return repeats_frame(repeated.accuracies, titles, step, "Rule", rows, notes)


COMPARISON = View(frame, lambda setup: 1 + _repeated(setup).accuracies.scores.shape[1])
