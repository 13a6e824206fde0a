"""What bagging gains, and at which depths, in words and sums."""

import math

from core.data.dataset import Dataset
from core.ensembles.bagging import expected_share
from core.ensembles.curves import Growth
from core.ensembles.depths import DepthStudy
from core.ensembles.pool import Pool
from core.ensembles.settings import NO_DEPTH_LIMIT
from core.explain.bagging import error_name, error_text
from core.notation import Worked, bracket, count, fixed, formula, fraction, power, traced, worked

# The links of the counts in `share_working`.
DRAWN_ROWS, TRAINING_ROWS = "drawn", "training"
_FEWEST_SPLITS = 3  # to conclude anything from


def shown_error(error: float, data: Dataset) -> float:
    """As `error_text` rounds it, so that comparisons and differences agree with what is printed."""
    text = error_text(error, data)
    return (
        error if not math.isfinite(error) else float(text) if data.is_regression else float(text[:-1]) / 100
    )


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
    return f"{outcome} {_depth_conclusion(study, data)}"


def _depth_conclusion(study: DepthStudy, data: Dataset) -> str:
    stumps, *_, full = shown_gains(study, data)
    stumps_gain, *_, full_trees_gain = study.is_clear_gain
    if study.splits < _FEWEST_SPLITS:
        return f"With only {count(study.splits, 'split')} of the rows, a difference may be luck."
    if full <= 0:
        return "On these rows, deep trees gain nothing."
    if not full_trees_gain:
        return "On these rows, deep trees gain too little, or too seldom, to count on."
    if stumps_gain and full < 1.5 * stumps:
        return "On these rows, even the stumps differ enough to gain."
    cancels = "Deep trees err in different places, which cancels"
    return f"{cancels}; stumps mostly share their mistakes." if study.is_mostly_shared[0] else f"{cancels}."


def shown_gains(study: DepthStudy, data: Dataset) -> list[float]:
    """For each depth, the difference of the two errors as they are printed."""
    pairs = zip(study.mean_alone.tolist(), study.mean_together.tolist(), strict=True)
    return [shown_error(alone, data) - shown_error(together, data) for alone, together in pairs]


def gain_text(gain: float, data: Dataset) -> str:
    """With as many decimals as the errors beside it."""
    is_usual_number = data.is_regression and 0.01 <= abs(gain) < 1e12
    return "−" * (gain < 0) + (fixed(abs(gain), 3) if is_usual_number else error_text(abs(gain), data))


def share_working(pool: Pool, index: int) -> list[Worked]:
    """The share of the rows in a member's sample, and the share that chance would have there."""
    assert pool.draws is not None
    rows, distinct = len(pool.data), int((pool.draws[index] > 0).sum())
    all_rows = traced(rows, TRAINING_ROWS)
    drawn = worked("drawn", fraction(traced(distinct, DRAWN_ROWS), all_rows), value=distinct / rows)
    draws = int(pool.draws[index].sum())
    if pool.settings.samples and draws != rows:
        return [drawn]
    missed = power(bracket(formula("1 − {}", fraction(1, all_rows))), draws)
    expected = worked("expected", formula("1 − {}", missed), value=expected_share(rows, draws))
    if draws != rows:
        return [drawn, expected]
    return [drawn, expected, worked("with many rows", "1 − 1/e", value=1 - 1 / math.e)]
