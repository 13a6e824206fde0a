"""How much each member counts under the weighted rules.

Log-odds are the best weights for independent voters: Nitzan and Paroush (1982).
"""

from collections.abc import Sequence

import numpy as np

from core import limits
from core.arrays import Bools, Floats
from core.errors import InputError

WEIGHTINGS = {
    "equal": "Equal",
    "accuracy": "Validation accuracy",
    "log-odds": "Log-odds of validation accuracy",
    "adaboost": "AdaBoost's α",
    "typed": "Typed",
}


def member_weights(
    weighting: str, right: Bools, alphas: Floats | None = None, typed: Sequence[float] = ()
) -> Floats:
    """right: (members, validation rows); alphas: (members,), if they were boosted -> (members,)."""
    if weighting == "adaboost":
        if alphas is None:
            raise InputError("Only members that AdaBoost trained have an α.")
        return alphas
    if weighting == "typed":
        return checked_weights(typed, len(right))
    weights: dict[str, Floats] = {
        "equal": np.ones(len(right)),
        "accuracy": right.mean(axis=1),
        "log-odds": _log_odds(right),
    }
    # Weights that are all zero prefer nobody, which is what equal weights say too.
    return weights[weighting] if weights[weighting].any() else weights["equal"]


def finite_accuracy(right: Bools) -> Floats:
    """Accuracy whose log-odds are finite: a faultless member is charged half a mistake. (members,)."""
    rows = right.shape[1]
    return np.asarray(np.minimum(right.sum(axis=1), rows - 0.5) / rows)


def _log_odds(right: Bools) -> Floats:
    """A member that is right at most half the time gets no weight, rather than a negative one."""
    accuracy = np.maximum(finite_accuracy(right), 0.5)
    return np.asarray(np.log(accuracy / (1 - accuracy)))


def checked_weights(typed: Sequence[float] | Floats, members: int) -> Floats:
    weights = np.asarray(typed, dtype=np.float64)
    if len(weights) != members:
        raise InputError(f"There are {members} members but {len(weights)} weights.")
    for member, weight in enumerate(weights, start=1):
        if not 0 <= weight <= limits.WEIGHT:
            raise InputError(f"The weight of member {member} must be a number from 0 to {limits.WEIGHT:,}.")
    if not weights.any():
        raise InputError("Every weight is 0: at least one member must count.")
    return weights
