"""What each member of a bagged pool, a random subspace or a forest was given, and what it added."""

import math

from core.data.dataset import Dataset
from core.ensembles.bagging import expected_share, features_drawn
from core.ensembles.curves import Growth
from core.ensembles.depths import DepthStudy
from core.ensembles.methods import METHODS
from core.ensembles.pool import NO_DEPTH_LIMIT, Pool
from core.explain.worked import Worked, bracket, count, decimal, formula, fraction, percent, power, worked


def error_text(error: float, data: Dataset) -> str:
    """A share of wrong rows, or a mean squared error."""
    return decimal(error) if data.is_regression else percent(error)


def error_name(data: Dataset) -> str:
    return "mean squared error" if data.is_regression else "error"


def sample_sentence(pool: Pool, index: int) -> str:
    """What made this member differ from the others."""
    member, features = f"Member {index + 1}", len(pool.data.features)
    drawn = features_drawn(pool.data, pool.settings)
    if pool.draws is None:
        return f"{member} sees every row, but only {drawn} of the {count(features, 'feature')}."
    rows, distinct = len(pool.data), int((pool.draws[index] > 0).sum())
    sample = f"{member} draws {distinct:,} of the {rows:,} rows"
    if METHODS[pool.settings.method].draws_at_nodes:
        return f"{sample}, and {drawn} of the {count(features, 'feature')} at each node."
    return f"{sample} and leaves {rows - distinct:,} out of bag."


def gain_sentence(judged: Growth, index: int, role: str = "test") -> str:
    """The member's error beside the ensemble's, on rows in the given role."""
    data = judged.data
    alone = f"Alone, its {role} {error_name(data)} is {error_text(judged.member_errors[index], data)}"
    if index == 0:
        return f"{alone}."
    together = "mean" if data.is_regression else "vote"
    return f"{alone}; the {together} of {index + 1} has {error_text(judged.errors[index], data)}."


def depth_name(depth: int) -> str:
    return "full trees" if depth == NO_DEPTH_LIMIT else "stumps" if depth == 1 else f"depth {depth}"


def depth_sentence(study: DepthStudy, data: Dataset) -> str:
    """What combining does for the deepest members and for the shallowest."""

    def change(level: int) -> str:
        alone, together = study.mean_alone[level], study.mean_together[level]
        return f"from {error_text(alone, data)} to {error_text(together, data)}"

    takes = f"{'Averaging' if data.is_regression else 'Voting'} takes the {error_name(data)}"
    outcome = f"{takes} of full trees {change(-1)}, and of stumps {change(0)}."
    stumps, *_, full = study.gains
    if full <= 0:
        return f"{outcome} On these rows, deep trees gain nothing."
    if full < 1.5 * stumps:
        return f"{outcome} On these rows, even the stumps differ enough to gain."
    return f"{outcome} Deep trees err in different places, which cancels; stumps mostly share their mistakes."


def share_working(pool: Pool, index: int) -> list[Worked]:
    """The share of the rows in a member's sample, and the share that chance would have there."""
    if pool.draws is None:
        return []
    rows, distinct = len(pool.data), int((pool.draws[index] > 0).sum())
    if pool.draws[index].sum() != rows:  # a given sample of another size
        return [worked("drawn", fraction(distinct, rows), value=distinct / rows)]
    missed = power(bracket(formula("1 − {}", fraction(1, rows))), rows)
    return [
        worked("drawn", fraction(distinct, rows), value=distinct / rows),
        worked("expected", formula("1 − {}", missed), value=expected_share(rows)),
        worked("with many rows", "1 − 1/e", value=1 - 1 / math.e),
    ]
