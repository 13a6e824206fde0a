"""`lesson` and `show`: a lesson in a notebook, or in a file."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from core.data import catalog, generators
from core.errors import InputError
from core.notation import listing
from lessons.contents import LESSONS, lesson_named
from lessons.export import check, opened, screen_file
from lessons.kit.own_table import OWN, OwnTable
from lessons.kit.playback import Playback
from lessons.kit.screen import EVERYWHERE
from lessons.kit.source import DATA, LINKED, TABLE
from splitwood._columns import label, read_table
from splitwood._tables import load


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


def lesson(name: str, table: pd.DataFrame | str | os.PathLike[str] | None = None, **params: object) -> View:
    """Any lesson, by the parameters of its link: `min_leaf` for min-leaf, and `lambda_` for lambda.

    `table` is a DataFrame with the target last, or whatever `load` takes.
    """
    link = {key.rstrip("_").replace("_", "-"): _text(value) for key, value in params.items()}
    if name in LESSONS:
        _check_names(name, [*link, *[DATA.name] * (table is not None)])
    if table is None:
        return View(opened(name, link))
    if isinstance(table, str) and link.get(DATA.name) == LINKED:
        return View(opened(name, link | {TABLE.name: table}))
    if link.get(DATA.name, OWN) != OWN:
        raise InputError("Give a table or data=, not both.")
    if isinstance(table, str) and (table in catalog.CATALOG or table in generators.GENERATORS):
        return View(opened(name, link | {DATA.name: table}))
    own = OwnTable(read_table(load(table) if isinstance(table, str | os.PathLike) else table))
    return View(opened(name, link | {DATA.name: OWN}, own))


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


def show(model: Any, X: Any, y: Any) -> View:
    """Step through a fitted model on these rows, which should be those that it was trained on.

    It takes Splitwood's estimators, and scikit-learn's decision trees, forests, bagging, AdaBoost, gradient
    boosting and voting, alone or at the end of a Pipeline.
    """
    from lessons.fitted import fitted_lesson
    from splitwood._models import read_model

    fitted = read_model(model, X, y)
    playback = Playback("fitted", {}, lesson=fitted_lesson(fitted), title=fitted.title)
    check(playback)
    return View(playback, has_own_rows=True)
