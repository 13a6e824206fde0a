"""What `splitwood ensemble` prints of a pool, and the parts that it prints of every model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.combiners import NO_WINNER, RULES
from core.ensembles.curves import Growth, growth, out_of_bag
from core.ensembles.importance import Shuffles
from core.ensembles.methods import METHODS
from core.ensembles.pool import Pool
from core.ensembles.stacking import FOLDS
from core.ensembles.training import TrainedPool
from core.explain import bagging, boosting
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
            rise = f"{bagging.error_name(self.data)} rises by {decimal(rises[f])} ± {decimal(spreads[f])}"
            share = "" if self.impurity is None else f"; share of impurity {decimal(self.impurity[f])}"
            lines.append(f"  {self.data.feature_names[f]}: {rise}{share}")
        return lines


@dataclass(frozen=True, eq=False)
class PoolReport:
    trained: TrainedPool
    queries: Dataset | None

    @property
    def pool(self) -> Pool:
        return self.trained.model

    @cached_property
    def training(self) -> Growth:
        return growth(self.pool, self.pool.data)

    @cached_property
    def out_of_bag(self) -> Growth | None:
        return out_of_bag(self.pool, self.training)

    @property
    def predictions(self) -> dict[str, list[Any]]:
        """Labels by every rule, with None where there is no winner; or for regression the members' mean."""
        pool, trained = self.pool, self.trained
        if self.queries is None:
            return {}
        if not len(pool):
            return {key: [None] * len(self.queries) for key in RULES}
        if pool.data.is_regression:
            stacked = {"stacking": trained.outputs(self.queries.X)[:, 0].tolist()} if trained.stack else {}
            return {"mean": pool.mean(self.queries.X).tolist()} | stacked
        decided = pool.decide(self.queries.X, trained.weights, trained.plan.laplace)
        if trained.stack:
            decided["stacking"] = trained.labels(self.queries.X)
        names = dict(enumerate(pool.data.classes)) | {NO_WINNER: None}
        return {key: [names[label] for label in labels.tolist()] for key, labels in decided.items()}

    @property
    def errors(self) -> list[float]:
        """On the training rows: weighted as in its round for AdaBoost, and otherwise plain."""
        return [round_.error for round_ in self.pool.rounds] or self.training.member_errors.tolist()

    def as_json(self) -> dict[str, Any]:
        pool = self.pool
        members = [
            {"name": member.name, "error": error, "alpha": alpha, "notes": member.notes}
            for member, error, alpha in zip(
                pool.members, self.errors, self.trained.weights.tolist(), strict=True
            )
        ]
        for t, member in enumerate(members):
            if pool.rounds:
                member["normaliser"] = pool.rounds[t].normaliser
            if pool.settings.classifiers:
                member["errors"] = [error for _, error in pool.rounds[t].rivals]
            if pool.sees is not None:
                member["features"] = _seen(pool, t)
            if self.out_of_bag:
                member["out_of_bag_error"] = _last(self.out_of_bag.member_errors[: t + 1])
            if self.trained.stack:
                member["stacking_weight"] = self.trained.stack.combiner.member_weights[t]
        return {
            **what_was_read(pool.data, self.trained.notices),
            "method": pool.settings.method,
            "members": members,
            "stopped": pool.stopped,
            "training_error": _last(self.training.errors),
            "out_of_bag_error": _last(self.out_of_bag.errors) if self.out_of_bag else None,
            "predictions": self.predictions,
        }

    def as_text(self) -> list[str]:
        pool, data = self.pool, self.pool.data
        lines = heading(
            METHODS[pool.settings.method].title, data, count(len(pool), "member"), self.trained.notices
        )
        for t, name in enumerate(pool.names):
            lines += ["", "; ".join([name, *pool.members[t].notes])]
            lines += [f"  {line}" for line in (self._round if pool.rounds else self._member)(t)]
        lines += ["", *filter(None, [pool.stopped])]
        together = "mean" if data.is_regression else "weighted vote" if pool.rounds else "majority vote"
        for role, judged in (("training", self.training), ("out-of-bag", self.out_of_bag)):
            if judged and (error := _last(judged.errors)) is not None:
                shown = bagging.error_text(error, data)
                lines.append(f"The {role} {bagging.error_name(data)} of the {together} is {shown}.")
        if self.trained.stack:
            learned = zip(pool.names, self.trained.stack.combiner.member_weights, strict=True)
            lines += ["", f"Stacking's weights, learned on {FOLDS} folds:"]
            lines += [f"  {name}: {decimal(weight)}" for name, weight in learned]
        return lines + prediction_lines(self.predictions, data)

    def _round(self, t: int) -> list[str]:
        pool, round_ = self.pool, self.pool.rounds[t]
        lines = [line.text for line in boosting.round_working(round_)]
        if stump := boosting.stump_text(pool.members[t]):
            lines.insert(0, stump)
        lines[:0] = [f"{name}  has ε = {decimal(error)}" for name, error in round_.rivals]
        if round_.error and len(round_.after) <= MOST_ROWS_SHOWN:
            weights = (decimal(weight, boosting.WEIGHT_PLACES) for weight in round_.after)
            lines.append(f"next weights: {', '.join(weights)}")
        if self.trained.weights[t] != round_.alpha:
            lines.append(f"weight in the weighted rules: {decimal(self.trained.weights[t])}")
        return lines

    def _member(self, t: int) -> list[str]:
        pool = self.pool
        lines = [] if pool.draws is None else [bagging.sample_sentence(pool, t)]
        if pool.sees is not None:
            lines.append(f"It sees {', '.join(_seen(pool, t))}.")
        if (pool.settings.samples or pool.settings.subspaces) and (
            stump := boosting.stump_text(pool.members[t])
        ):
            lines.append(stump)
        error = bagging.error_text(self.training.member_errors[t], pool.data)
        return [
            *lines,
            f"Training {bagging.error_name(pool.data)} {error}, weight {decimal(self.trained.weights[t])}.",
        ]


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


def _seen(pool: Pool, member: int) -> list[str]:
    assert pool.sees is not None
    return [pool.data.feature_names[feature] for feature in np.flatnonzero(pool.sees[member])]
