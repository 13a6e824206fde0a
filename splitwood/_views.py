"""`lesson` and `show`: a lesson in a notebook, or in a file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from core.data import catalog, generators
from core.ensembles.training import SETTINGS
from core.errors import InputError
from core.notation import listing
from core.settings import SEED
from core.values import Structured
from lessons.contents import LESSONS, lesson_named
from lessons.export import check, opened, screen_file
from lessons.kit.own_table import OWN, OwnTable
from lessons.kit.playback import Playback
from lessons.kit.screen import EVERYWHERE
from lessons.kit.source import DATA, LINKED, TABLE
from splitwood._columns import class_name, label, read_table
from splitwood._tables import read_file, read_test


class View:
    """A lesson that steps. It shows itself as the last line of a notebook's cell."""

    def __init__(self, playback: Playback, has_own_rows: bool = False) -> None:
        self._playback, self._has_own_rows = playback, has_own_rows

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write every step as one HTML file that plays offline."""
        Path(path).write_bytes(screen_file(self._playback, self._has_own_rows).encode(errors="replace"))

    def __repr__(self) -> str:
        playback = self._playback
        position = f"{playback.run.view.noun.lower()} {playback.step + 1} of {playback.steps}"
        return f"{playback.title}, {position}. {playback.frame().sentence}"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from splitwood._notebook import shown

        return shown(self._playback) | {"text/plain": repr(self)}


def lesson(
    name: str,
    table: pd.DataFrame | str | os.PathLike[str] | None = None,
    *,
    test: pd.DataFrame | str | os.PathLike[str] | None = None,
    **params: object,
) -> View:
    """Any lesson, by the parameters of its link: `min_leaf` for min-leaf, and `lambda_` for lambda.

    An estimator's name for a setting, such as `max_depth`, works too.
    `table` is a DataFrame with the target last, or whatever `load` takes. `test` is another, or a file, with
    the same columns. The lesson then reports on it, and on no other test rows.
    """
    if not isinstance(name, str):
        raise InputError(f"A lesson's name comes first, not a {type(name).__name__}: {listing(LESSONS)}.")
    link = _link(name, params)
    if name in LESSONS:
        _check_names(name, [*link, *[DATA.name] * (table is not None)])
    if test is not None and (table is None or DATA.name in link):
        raise InputError("test= goes with a table of your own, which comes first, and not with data=.")
    if table is None:
        return View(opened(name, link))
    if isinstance(table, str) and link.get(DATA.name) == LINKED:
        return View(opened(name, link | {TABLE.name: table}))
    if link.get(DATA.name, OWN) != OWN:
        raise InputError("Give a table or data=, not both.")
    if test is None and isinstance(table, str) and table in (*catalog.CATALOG, *generators.GENERATORS):
        return View(opened(name, link | {DATA.name: table}))
    train = read_file(table, {}) if isinstance(table, str | os.PathLike) else read_table(table)
    if isinstance(weights := params.get("class_weight"), Mapping):
        by_name = {class_name(each, train.target): weight for each, weight in weights.items()}
        link |= _link(name, {"class_weight": by_name})
    own = OwnTable(train, test=None if test is None else read_test(test, train))
    return View(opened(name, link | {DATA.name: OWN}, own))


def _link(name: str, params: Mapping[str, object]) -> dict[str, str]:
    fields = lesson_named(name).fields if name in LESSONS else ()
    named = {SEED.keyword: str(SEED.link)} | {each.keyword: each.name for each in fields if each.keyword}
    link: dict[str, str] = {}
    for keyword, value in params.items():
        key = named.get(keyword, keyword.rstrip("_").replace("_", "-"))
        if key in link:
            raise InputError(f"{keyword} is another name for a setting that is given already.")
        setting = SETTINGS.get(keyword)
        is_structured = (
            setting and isinstance(setting.values, Structured) and not isinstance(value, str | None)
        )
        link[key] = setting.values.text(setting.check(value)) if setting and is_structured else _text(value)
    return link


def _check_names(name: str, given: list[str]) -> None:
    known = dict.fromkeys(each.name for each in (*lesson_named(name).fields, *EVERYWHERE))
    for key in given:
        if key not in known:
            names = listing(each.replace("-", "_") for each in known)
            raise InputError(f"The lesson '{name}' takes no {key.replace('-', '_')}. It takes {names}.")


def _text(value: Any) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(map(_text, value))
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return "none" if value is None else label(value)


def show(model: Any, X: Any, y: Any, sample_weight: Any = None) -> View:
    """Step through a fitted model on these rows and weights, which should be those that it was trained on.

    It takes Splitwood's estimators, and scikit-learn's decision trees, forests, bagging, AdaBoost, gradient
    boosting and voting, alone or at the end of a Pipeline.
    """
    from lessons.fitted import fitted_lesson
    from splitwood._models import read_model

    fitted = read_model(model, X, y, sample_weight)
    playback = Playback("fitted", {}, lesson=fitted_lesson(fitted), title=fitted.title)
    check(playback)
    return View(playback, has_own_rows=True)
