"""`load` and `combine`."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core.ensembles.combiners import combine_all
from core.ensembles.profiles import make_profile
from core.errors import InputError
from splitwood._columns import as_dataframe
from splitwood._keywords import keyword_errors, parse
from splitwood.commands.data import add_data_arguments, load_data


def load(data: str | os.PathLike[str], **flags: object) -> pd.DataFrame:
    """A bundled or generated table by its name, or a file by its path, with the target last.

    The keywords are the command's flags for DATA, such as `target`, `features` or `size`.
    `attrs["notices"]` tells what the reader guessed or left out.
    """
    with keyword_errors():
        dataset = load_data(parse(add_data_arguments, os.fspath(data), flags))
    table = as_dataframe(dataset)
    table.attrs["notices"] = list(dataset.notices)
    return table


def combine(profile: Any, weights: Sequence[float] | None = None, *, ranks: bool = False) -> pd.DataFrame:
    """Every combining rule's scores, as rules by classes. The highest score of a rule wins.

    `profile` has a row for each member and a column for each class: probabilities or, with `ranks`,
    ranks from 1 for the best. A DataFrame's columns name the classes.
    """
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
