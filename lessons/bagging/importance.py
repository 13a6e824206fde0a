"""Importance by impurity, and then by permutation, which a column of many values does not fool."""

from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from core.arrays import TIE, Floats
from core.data.dataset import Dataset
from core.data.splits import Partition, partition
from core.ensembles.evaluation import evaluate_pool
from core.ensembles.importance import REPEATS, Shuffles, by_impurity, by_permutation, with_random_column
from core.ensembles.settings import PoolSettings
from core.errors import InputError
from core.explain.bagging import error_name, error_text
from core.notation import count, percent
from core.progress import Progress
from lessons.bagging import forest_wording
from lessons.common.pools import PoolSetup, pool_seconds
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.fields import Flag
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import given_test, given_validation, load
from render import palette
from render.frame import Frame, Panel, Question, Working, column
from render.markup import bar, fine_print, tag
from render.tables import table

DECOY = Flag("decoy", "Add a column of random numbers", True)

_MOST_LISTED, _MOST_GUESSES = 14, 4


@dataclass(frozen=True)
class Ranking:
    setup: PoolSetup
    has_decoy: bool


@dataclass(frozen=True, eq=False)
class _Importances:
    """`rows` says in words where the columns were shuffled."""

    data: Dataset
    shares: Floats
    shuffles: Shuffles
    rows: str
    notices: tuple[str, ...]


@remembered
def _importances(ranking: Ranking) -> _Importances:
    setup, seed = ranking.setup, ranking.setup.source.seed
    data, test = load(setup.source), given_test(setup.source)
    if ranking.has_decoy:
        data = with_random_column(data, seed)
        test = test and with_random_column(test, seed, len(data))
    if test or not setup.holds_out:
        rows = Partition(data, data, test or data)
    else:  # the validation rows stay apart, so that this is the pool of the other views
        rows = partition(data, seed, 0 if given_validation(setup.source) else 0.25)
    arguments = (rows, setup.settings, setup.label_noise)
    seconds = 2 * pool_seconds(setup) + effort.A_SHUFFLE * setup.settings.members * len(data.features)
    return Job("Shuffling each column", seconds, _measure, arguments, reports=True).result()


def _measure(rows: Partition, settings: PoolSettings, label_noise: float, progress: Progress) -> _Importances:
    judged = evaluate_pool(rows, settings, label_noise)
    shares, is_whole = by_impurity(judged.pool), rows.test is rows.train
    if shares is None:
        raise InputError("Only trees remove impurity. Make each member a tree.")
    shuffles = by_permutation(judged.pool, None if is_whole else judged.test, settings.seed, progress)
    return _Importances(
        judged.pool.data, shares, shuffles, "out-of-bag" if is_whole else "test", judged.notices
    )


def frame(ranking: Ranking, step: int, screen: Screen) -> Frame:
    found = _importances(ranking)
    data, shuffles = found.data, found.shuffles
    decoy = len(data.features) - 1 if ranking.has_decoy else None
    notes = [f"The {_MOST_LISTED} highest of {len(data.features)} features."] * (
        len(data.features) > _MOST_LISTED
    )
    if step == 0:
        idea = (
            "Impurity is counted on the training rows, where a column of many values always offers some cut."
        )
        stage = column(_table(found, decoy, False), fine_print([" ".join([idea, *notes, *found.notices])]))
        sentence = forest_wording.impurity_sentence(found.shares, data, decoy)
        return Frame(sentence, stage, question=None if decoy is None else lambda: _is_it_fooled(found, decoy))
    idea = f"Each column is shuffled {REPEATS} times on the {found.rows} rows; ± is the standard deviation."
    intact = f"With all intact, the {error_name(data)} is {error_text(shuffles.error, data)}."
    notes = [idea, tag("span", intact, data_link=forest_wording.INTACT), *notes, *found.notices]
    stage = column(
        _table(found, decoy, True),
        Working(forest_wording.shuffle_working(shuffles, int(shuffles.rises.argmax()), data)),
        fine_print([Markup(" ").join(notes)]),
    )
    asks = len(data.features) > 1 and shuffles.rises.max() > TIE
    sentence = forest_wording.shuffle_sentence(shuffles, data, decoy)
    return Frame(sentence, stage, question=(lambda: _which_hurts_most(found, decoy)) if asks else None)


def _is_it_fooled(found: _Importances, decoy: int) -> Question:
    share, data = found.shares[decoy], found.data
    shown = sorted({*range(min(decoy, 2)), decoy})
    header = [*(data.feature_names[f] for f in shown), data.target.name]
    rows = [
        [*(data.features[f].text(x[f]) for f in shown), data.target.text(y)]
        for x, y in zip(data.X[:10], data.y, strict=False)
    ]
    note = (
        f"{count(len(rows), 'training row')}, and {len(shown)} of the {count(len(data.features), 'feature')}."
    )
    return Question(
        "We add a column of random numbers. What share of the impurity will its splits remove?",
        column(table(header, rows, label="The first rows", kind="sw-spaced"), fine_print([note])),
        ["None", "Some, but the least", "More than a real feature"],
        [2 if share > found.shares.min() else int(share > 0)],
    )


def _which_hurts_most(found: _Importances, decoy: int | None) -> Question:
    rises, order = found.shuffles.rises, np.argsort(-found.shares, kind="stable").tolist()
    worst = np.flatnonzero(rises >= rises.max() - TIE).tolist()
    guesses = list(dict.fromkeys([worst[0], *order]))[:_MOST_GUESSES]
    offered = [feature for feature in order if feature in guesses]
    return Question(
        f"Each column is now shuffled in turn on the {found.rows} rows. Which will hurt most?",
        column(_table(found, decoy, False)),
        [found.data.feature_names[feature] for feature in offered],
        [place for place, feature in enumerate(offered) if feature in worst],
    )


def _table(found: _Importances, decoy: int | None, is_shuffled: bool) -> Panel:
    """In order of impurity, with the random numbers and the feature that shuffling hurts most."""
    data, shares, rises, spreads = found.data, found.shares, found.shuffles.rises, found.shuffles.spreads
    order = np.argsort(-shares, kind="stable").tolist()
    kept = list(dict.fromkeys([*([] if decoy is None else [decoy]), int(rises.argmax()), *order]))[
        :_MOST_LISTED
    ]
    listed, rows = [feature for feature in order if feature in kept], []
    for f in listed:
        colour = palette.BAD if f == decoy else palette.ACCENT
        shuffled = [
            bar(rises[f] / rises.max() if rises.max() > 0 else 0, colour),
            f"{forest_wording.rise_text(rises[f], data)} ± {forest_wording.rise_text(spreads[f], data)}",
        ]
        removed = [bar(shares[f] / (shares.max() or 1), colour), percent(shares[f])]
        rows.append([data.feature_names[f], *removed, *(shuffled if is_shuffled else ["", ""])])
    unit = f"Rise in {error_name(data)}" if data.is_regression else "Points of error"
    header = ["Feature", "By impurity", "Share", *(["By permutation", unit] if is_shuffled else ["", ""])]
    marked = [] if decoy is None else [listed.index(decoy)]
    own = [
        {"data_link": forest_wording.SHUFFLED if is_shuffled and f == rises.argmax() else None}
        for f in listed
    ]
    return replace(table(header, rows, "lbrbr", marked, "Each feature's importance", "filled", own), share=1)


IMPORTANCE = View(frame, lambda _: 2)
