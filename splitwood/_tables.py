"""`load` and `combine`."""

import argparse
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from core.data.dataset import Dataset
from core.data.options import ReadOptions
from core.data.reader.second import check_classes
from core.data.wording import listed, quoted
from core.ensembles.combiners import combine_all
from core.ensembles.profiles import WEIGHT_HEADERS, make_profile
from core.errors import InputError
from splitwood._columns import as_dataframe, in_pandas, rows_like
from splitwood.commands.data import FLAGS, add_data_arguments, load_data, load_like

# What the reader's messages call each choice.
_KEYWORDS = {choice: flag.replace("--", "").replace("-", "_") for choice, flag in FLAGS.items()}
_KEYWORDS |= {"exact_labels": "exact_labels=True", "merge_labels": "exact_labels=False"}


def load(data: str | os.PathLike[str], **flags: object) -> pd.DataFrame:
    """A bundled or generated table by its name, or a file by its path, with the target last.

    The keywords are the command's flags for DATA, such as `target`, `features` or `size`.
    `attrs["notices"]` tells what the reader guessed or left out.
    """
    dataset = read_file(data, flags)
    table = as_dataframe(dataset)
    table.attrs["notices"] = list(dataset.notices)
    return table


def read_file(data: object, flags: Mapping[str, object]) -> Dataset:
    if not isinstance(data, str | os.PathLike):
        raise InputError(f"data must be a data set's name or a file's path, not a {type(data).__name__}.")
    return load_data(_as_flags(os.path.expanduser(data), flags), names=_KEYWORDS)  # noqa: PTH111


def read_test(test: object, train: Dataset) -> Dataset:
    """Test rows, from a DataFrame, a file or a bundled name, coded as the training rows are."""
    if isinstance(test, str | os.PathLike):
        path = os.path.expanduser(test)  # noqa: PTH111
        return check_classes(load_like(path, train, ReadOptions(names=_KEYWORDS), labelled=True), train)
    if not isinstance(test := in_pandas(test), pd.DataFrame) or not len(test):
        raise InputError("test must be a DataFrame with at least one row, or a file.")
    frame = test.rename(columns=str)
    if absent := [name for name in (*train.feature_names, train.target.name) if name not in frame.columns]:
        raise InputError(f"test lacks {listed(absent)}, which the table has. It has {listed(frame.columns)}.")
    if repeated := list(frame.columns[frame.columns.duplicated()]):
        raise InputError(f"Two columns of test are called {quoted(repeated[0])}.")
    rows = rows_like(frame[list(train.feature_names)], frame[train.target.name], train)
    return check_classes(replace(rows, name="test"), train)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        flag, colon, problem = message.removeprefix("argument --").partition(": ")
        raise InputError(f"{flag.replace('-', '_')}{colon}{problem.removeprefix('--')}.")


def _as_flags(data: str, keywords: Mapping[str, Any]) -> argparse.Namespace:
    """Through the command's own parser, so that a keyword means what its flag means. None leaves one out."""
    parser, words = _Parser(allow_abbrev=False, add_help=False), []
    add_data_arguments(parser)
    for keyword, value in keywords.items():
        flag = "seed" if keyword == "random_state" else keyword.replace("_", "-")
        if is_list_like(value):
            words.append(f"--{flag}=" + ",".join('"' + str(name).replace('"', '""') + '"' for name in value))
        elif not isinstance(value, bool | np.bool_ | None):
            words.append(f"--{flag}={value}")
        elif value or (value is not None and parser.get_default(keyword) is not False):
            words.append(f"--{flag}" if value else f"--no-{flag}")
    return parser.parse_args([*words, "--", data])


def combine(profile: Any, weights: Sequence[float] | None = None, *, ranks: bool = False) -> pd.DataFrame:
    """Every combining rule's scores, as rules by classes. The highest score of a rule wins.

    `profile` has a row for each member and a column for each class: probabilities or, with `ranks`,
    ranks from 1 for the best. A DataFrame's columns name the classes, and perhaps the `weight`.
    """
    if not isinstance(ranks, bool | np.bool_):
        raise InputError(f"ranks must be True or False, not {ranks!r:.40}.")
    for name in getattr(profile := in_pandas(profile), "columns", ()):
        if str(name).casefold() in WEIGHT_HEADERS and weights is None:
            profile, weights = profile.drop(columns=name), profile[name]
    try:
        support = np.array(profile, dtype=np.float64)
        counted = None if weights is None else np.array(weights, dtype=np.float64).ravel()
    except (TypeError, ValueError):
        raise InputError("The profile and the weights must be numbers, in rows of one length.") from None
    if support.ndim != 2:
        raise InputError("The profile needs a row for each member and a column for each class.")
    classes = getattr(profile, "columns", range(support.shape[1]))
    verdicts = combine_all(make_profile(list(map(str, classes)), support, counted, ranks).outputs)
    scores = [verdict.scores for verdict in verdicts.values()]
    return pd.DataFrame(scores, index=pd.Index(list(verdicts), name="rule"), columns=classes)
