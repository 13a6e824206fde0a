"""The rules over repeated splits: is a lead more than noise?"""

from dataclasses import dataclass

from core.ensembles.combiners import RULES
from core.ensembles.comparison import RepeatedRules, repeat_rules
from core.explain.comparison import comparison_sentence, gap_sentence
from lessons.combine.condorcet_wording import typical_parting
from lessons.combine.settings import EnsembleSetup
from lessons.common.pools import pool_seconds
from lessons.common.profile_tables import by_family
from lessons.common.repeats_table import COLUMNS, gap_question, repeats_table, rival_cells, under_repeats
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import splits_note, to_split
from render.frame import Frame, column
from render.tables import Table

_STEPS = (None, *RULES)


@dataclass(frozen=True)
class Comparison:
    ensemble: EnsembleSetup
    splits: int


@remembered
def _repeated(setup: Comparison) -> RepeatedRules:
    pool, seconds = setup.ensemble.pool, setup.splits * pool_seconds(setup.ensemble.pool)
    arguments = (
        to_split(pool.source),
        pool.settings,
        setup.ensemble.combination,
        setup.splits,
        pool.label_noise,
    )
    return Job("Training a pool on each split", seconds, repeat_rules, arguments, reports=True).result()


def frame(setup: Comparison, step: int, screen: Screen) -> Frame:
    repeated, key = _repeated(setup), _STEPS[step]
    repeats, rule = repeated.accuracies, step - 1 if step else None

    def table(is_judged: bool) -> Table:
        body = by_family(
            COLUMNS,
            lambda each: rival_cells(repeats, _STEPS.index(each) - 1, RULES[each].title, is_judged),
            key,
            lambda each: {"data_step": _STEPS.index(each)},
        )
        return repeats_table(repeats, "Rule", body)

    note = typical_parting(repeated.parted)
    if setup.ensemble.combination.chosen:
        note += " Every split keeps the same member numbers: the choice is not made again."
    return Frame(
        comparison_sentence(repeats) if rule is None else gap_sentence(repeats, rule),
        column(table(True), under_repeats(repeats, rule, [note, *splits_note(setup.ensemble.pool.source)])),
        question=gap_question(repeats, rule, RULES[key].title if key else "", lambda: table(False)),
    )


COMPARISON = View(frame, lambda setup: 1 + _repeated(setup).accuracies.scores.shape[1])
