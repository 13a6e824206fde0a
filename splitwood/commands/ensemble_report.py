"""What `splitwood ensemble` prints of a pool, and the parts that it prints of every model."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.combiners import NO_WINNER, RULES
from core.ensembles.curves import growth, out_of_bag
from core.ensembles.importance import Shuffles
from core.ensembles.methods import METHODS
from core.ensembles.pool import Pool
from core.ensembles.stacking import FOLDS
from core.ensembles.training import TrainedPool
from core.explain import boosting
from core.explain.bagging import error_name, error_text, sample_sentence
from core.notation import count, decimal

MOST_ROWS_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Importance:
    """impurity: (features,), unless some member is no tree. `rows` says in words where it was shuffled."""

    data: Dataset
    impurity: Floats | None
    shuffles: Shuffles
    rows: str

    def as_json(self) -> dict[str, Any]:
        figures = {"impurity": self.impurity, "permutation": self.shuffles.rises}
        names = self.data.feature_names
        return {
            key: None if values is None else dict(zip(names, values.tolist(), strict=True))
            for key, values in figures.items()
        }

    def as_text(self) -> list[str]:
        rises, spreads = self.shuffles.rises, self.shuffles.spreads
        lines = ["", f"Importance, with each column shuffled on {self.rows}:"]
        for f in np.argsort(-rises, kind="stable").tolist():
            rise = f"{error_name(self.data)} rises by {decimal(rises[f])} ± {decimal(spreads[f])}"
            share = "" if self.impurity is None else f"; share of impurity {decimal(self.impurity[f])}"
            lines.append(f"  {self.data.feature_names[f]}: {rise}{share}")
        return lines


def pool_json(trained: TrainedPool, queries: Dataset | None) -> dict[str, Any]:
    pool, training = trained.model, growth(trained.model, trained.model.data)
    left_out, members = out_of_bag(pool, training), []
    for t, (member, weight) in enumerate(zip(pool.members, trained.weights.tolist(), strict=True)):
        # AdaBoost's error is weighted, as in its round.
        error = pool.rounds[t].error if pool.rounds else training.member_errors[t]
        own = {"name": member.name, "error": error, "alpha": weight, "notes": member.notes}
        if pool.rounds:
            own["normaliser"] = pool.rounds[t].normaliser
        if pool.settings.classifiers:
            own["errors"] = [error for _, error in pool.rounds[t].rivals]
        if pool.sees is not None:
            own["features"] = list(compress(pool.data.feature_names, pool.sees[t]))
        if left_out:
            own["out_of_bag_error"] = _last(left_out.member_errors[: t + 1])
        if trained.stack:
            own["stacking_weight"] = trained.stack.combiner.member_weights[t]
        members.append(own)
    return {
        **what_was_read(pool.data, trained.notices),
        "method": pool.settings.method,
        "members": members,
        "stopped": pool.stopped,
        "training_error": _last(training.errors),
        "out_of_bag_error": _last(left_out.errors) if left_out else None,
        "predictions": _predictions(trained, queries),
    }


def pool_text(trained: TrainedPool, queries: Dataset | None) -> list[str]:
    pool, data = trained.model, trained.model.data
    training = growth(pool, data)
    lines = heading(METHODS[pool.settings.method].title, data, count(len(pool), "member"), trained.notices)
    for t, (name, weight) in enumerate(zip(pool.names, trained.weights, strict=True)):
        own = _round(pool, t, weight) if pool.rounds else _member(pool, t, weight, training.member_errors[t])
        lines += ["", "; ".join([name, *pool.members[t].notes]), *(f"  {line}" for line in own)]
    lines += ["", *filter(None, [pool.stopped])]
    together = "mean" if data.is_regression else "weighted vote" if pool.rounds else "majority vote"
    for role, judged in (("training", training), ("out-of-bag", out_of_bag(pool, training))):
        if judged and (error := _last(judged.errors)) is not None:
            lines.append(f"The {role} {error_name(data)} of the {together} is {error_text(error, data)}.")
    if trained.stack:
        learned = zip(pool.names, trained.stack.combiner.member_weights, strict=True)
        lines += ["", f"Stacking's weights, learned on {FOLDS} folds:"]
        lines += [f"  {name}: {decimal(weight)}" for name, weight in learned]
    return lines + prediction_lines(_predictions(trained, queries), data)


def _round(pool: Pool, t: int, weight: float) -> list[str]:
    round_ = pool.rounds[t]
    lines = [f"{name}  has ε = {decimal(error)}" for name, error in round_.rivals]
    lines += filter(None, [boosting.stump_text(pool.members[t])])
    lines += [line.text for line in boosting.round_working(round_)]
    if round_.error and len(round_.after) <= MOST_ROWS_SHOWN:
        weights = (decimal(each, boosting.WEIGHT_PLACES) for each in round_.after)
        lines.append(f"next weights: {', '.join(weights)}")
    if weight != round_.alpha:
        lines.append(f"weight in the weighted rules: {decimal(weight)}")
    return lines


def _member(pool: Pool, t: int, weight: float, error: float) -> list[str]:
    data, lines = pool.data, [] if pool.draws is None else [sample_sentence(pool, t)]
    if pool.sees is not None:
        lines.append(f"It sees {', '.join(compress(data.feature_names, pool.sees[t]))}.")
    if (pool.settings.samples or pool.settings.subspaces) and not data.is_regression:
        lines += filter(None, [boosting.stump_text(pool.members[t])])
    return [*lines, f"Training {error_name(data)} {error_text(error, data)}, weight {decimal(weight)}."]


def _predictions(trained: TrainedPool, queries: Dataset | None) -> dict[str, list[Any]]:
    """Labels by every rule, with None where there is no winner; or for regression the members' mean."""
    pool = trained.model
    if queries is None:
        return {}
    if not len(pool):
        return {key: [None] * len(queries) for key in RULES}
    if pool.data.is_regression:
        stacked = {"stacking": trained.outputs(queries.X)[:, 0].tolist()} if trained.stack else {}
        return {"mean": pool.mean(queries.X).tolist()} | stacked
    decided = pool.decide(queries.X, trained.weights, trained.plan.laplace)
    if trained.stack:
        decided["stacking"] = trained.labels(queries.X)
    names = dict(enumerate(pool.data.classes)) | {NO_WINNER: None}
    return {key: [names[label] for label in labels.tolist()] for key, labels in decided.items()}


def what_was_read(data: Dataset, notices: tuple[str, ...]) -> dict[str, Any]:
    return {
        "rows": len(data),
        "target": data.target.name,
        "features": data.feature_names,
        "classes": data.classes,
        "notices": notices,
    }


def heading(title: str, data: Dataset, size: str, notices: tuple[str, ...]) -> list[str]:
    first = f"{title} on {data.name}: {size}, {count(len(data), 'training row')}."
    return [first, *(f"Note: {notice}" for notice in notices)]


def prediction_lines(predictions: dict[str, list[Any]], data: Dataset) -> list[str]:
    lines = ["", "Predictions, row by row:"] if predictions else []
    for rule, answers in predictions.items():
        shown = ", ".join(decimal(a) if data.is_regression else a or "(no winner)" for a in answers)
        lines.append(f"  {rule}: {shown}")
    return lines


def _last(errors: Floats) -> float | None:
    return float(errors[-1]) if len(errors) and not np.isnan(errors[-1]) else None
