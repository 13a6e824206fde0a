"""What each member of a bagged pool, a random subspace or a forest was given, and what it added."""

from itertools import compress

import numpy as np

from core.data.dataset import Dataset
from core.ensembles.bagging import features_drawn
from core.ensembles.methods import METHODS
from core.ensembles.pool import Pool
from core.notation import count, decimal, listing, percent


def error_text(error: float, data: Dataset) -> str:
    """A share of wrong rows, or a mean squared error."""
    return decimal(error) if data.is_regression else percent(error)


def error_name(data: Dataset) -> str:
    return "mean squared error" if data.is_regression else "error"


def sample_sentence(pool: Pool, index: int) -> str:
    """What made this member differ from the others."""
    member, features = f"Member {index + 1}", len(pool.data.features)
    drawn = features_drawn(pool.data, pool.settings)
    if pool.sees is not None and (pool.settings.subspaces or pool.draws is not None):
        seen = listing(compress(pool.data.feature_names, pool.sees[index]), most=4)
        has = (
            "every row"
            if pool.draws is None
            else f"{np.count_nonzero(pool.draws[index]):,} of the {len(pool.data):,} rows"
        )
        return f"{member} has {has}, and may split on {seen}."
    if pool.draws is None and drawn == features:
        return f"{member} sees every row and every feature, as all the members do."
    if pool.draws is None:
        return f"{member} sees every row, but only {drawn} of the {count(features, 'feature')}."
    rows, distinct = len(pool.data), int((pool.draws[index] > 0).sum())
    sample = f"{member} draws {distinct:,} of the {rows:,} rows"
    if METHODS[pool.settings.method].draws_at_nodes:
        some = f"{drawn} of the {features} features" if features > 1 else "the only feature"
        return f"{sample}, and {some} at each node."
    return f"{sample} and leaves {rows - distinct:,} out of bag."
