"""`splitwood ensemble`: train a pool by one of the five methods, and combine its members."""

import argparse
import json
import sys
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.combiners import NO_WINNER, RULES
from core.ensembles.curves import Growth, growth, out_of_bag
from core.ensembles.generation import METHODS, generate_pool, learners_for
from core.ensembles.learners import LEARNERS
from core.ensembles.pool import Pool, PoolSettings, Progress, unwatched
from core.ensembles.weights import member_weights
from core.errors import InputError
from core.explain import bagging, boosting
from core.explain.worked import count, decimal
from splitwood.commands.arguments import whole_number
from splitwood.commands.data import add_data_arguments, hold_out, load_data, load_like

_JUDGED = ("accuracy", "log-odds")  # the weightings that need validation rows
_MOST_WEIGHTS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add = parser.add_argument
    add("--method", choices=METHODS, required=True)
    add("--members", metavar="N", type=whole_number(1, limits.MEMBERS), help="(default: 25, or 6 for mixed)")
    add("--learner", choices=LEARNERS, help="what every member is (default: cart)")
    add("--max-depth", metavar="N", type=whole_number(0, limits.ROWS), help="0 for none (AdaBoost: 1)")
    add("--max-features", metavar="N", type=whole_number(1, limits.COLUMNS), help="for subspace and forest")
    add("--weights", choices=("equal", *_JUDGED), help="(default: AdaBoost's α, and otherwise equal)")
    add("--validation", metavar="FILE", help="the rows that weigh members (default: a third of DATA)")
    add("--laplace", action="store_true", help="smooth the members' probabilities")
    add("--predict", metavar="FILE", help="rows to predict by every rule")
    add("--format", choices=("text", "json"), default="text")


@dataclass(frozen=True, eq=False)
class _Result:
    pool: Pool
    weights: Floats
    training: Growth
    out_of_bag: Growth | None
    notices: tuple[str, ...]
    predictions: dict[str, list[Any]]

    @property
    def errors(self) -> list[float]:
        """On the training rows: weighted as in its round for AdaBoost, and otherwise plain."""
        return [round_.error for round_ in self.pool.rounds] or self.training.member_errors.tolist()


def run(options: argparse.Namespace) -> str:
    settings = _settings(options)
    weighs_classes = options.weights in _JUDGED or options.laplace
    averages = METHODS[settings.method].averages and settings.learner in learners_for(settings.method, True)
    data = load_data(options, wants_classes=weighs_classes or not averages)
    if data.is_regression and weighs_classes:
        raise InputError(f"--weights and --laplace need classes, and '{data.target.name}' is a number.")
    queries = load_like(options.predict, data, options, labelled=False) if options.predict else None
    train, validation, notices = hold_out(data, options, options.weights in _JUDGED)
    pool = generate_pool(train, settings, _progress())
    weights = pool.weights if options.weights is None else np.ones(len(pool))
    if validation is not None and len(pool):
        weights = member_weights(options.weights, pool.right(validation))
    training = growth(pool, train)
    result = _Result(
        pool=pool,
        weights=weights,
        training=training,
        out_of_bag=out_of_bag(pool, training),
        notices=(*data.notices, *notices, *(() if queries is None else queries.notices)),
        predictions={} if queries is None else _predict(pool, queries, weights, options.laplace),
    )
    if options.format == "json":
        return json.dumps(_as_json(result), ensure_ascii=False, indent=2) + "\n"
    return "\n".join(_as_text(result)) + "\n"


def _settings(options: argparse.Namespace) -> PoolSettings:
    method = options.method
    idle = {
        "--learner": options.learner and method == "mixed",
        "--max-depth": options.max_depth is not None and (method == "mixed" or options.learner in ALGORITHMS),
        "--max-features": options.max_features and method not in ("subspace", "forest"),
    }
    for flag in filter(idle.get, idle):
        raise InputError(f"{flag} has no meaning for this method and learner.")
    if options.validation and options.weights not in _JUDGED:
        raise InputError(
            "--validation is for weighing members. Add --weights accuracy or --weights log-odds."
        )
    members = options.members or METHODS[method].usual_members
    learner = options.learner or "cart"
    return PoolSettings(method, members, learner, options.max_depth, options.max_features, seed=options.seed)


def _progress() -> Progress:
    """On a terminal, a percentage once training has taken a second."""
    started = time.monotonic()

    def show(done: float) -> None:
        if time.monotonic() - started > 1:
            print(f"training: {done:.0%}" if done < 1 else " " * 14, end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else unwatched


def _predict(pool: Pool, queries: Dataset, weights: Floats, smoothed: bool) -> dict[str, list[Any]]:
    """Labels by every rule, with None where there is no winner; or for regression the members' mean."""
    if not len(pool):
        return {key: [None] * len(queries) for key in RULES}
    if pool.data.is_regression:
        return {"mean": pool.mean(queries.X).tolist()}
    names = dict(enumerate(pool.data.classes)) | {NO_WINNER: None}
    decided = pool.decide(queries.X, weights, smoothed)
    return {key: [names[label] for label in labels.tolist()] for key, labels in decided.items()}


def _as_json(result: _Result) -> dict[str, Any]:
    pool, data = result.pool, result.pool.data
    members = [
        {"name": member.name, "error": error, "alpha": alpha, "notes": member.notes}
        for member, error, alpha in zip(pool.members, result.errors, result.weights.tolist(), strict=True)
    ]
    for t, member in enumerate(members):
        if pool.rounds:
            member["normaliser"] = pool.rounds[t].normaliser
        if pool.sees is not None:
            member["features"] = _seen(pool, t)
        if result.out_of_bag:
            member["out_of_bag_error"] = _last(result.out_of_bag.member_errors[: t + 1])
    return {
        "rows": len(data),
        "target": data.target.name,
        "features": data.feature_names,
        "classes": data.classes,
        "notices": result.notices,
        "method": pool.settings.method,
        "members": members,
        "stopped": pool.stopped,
        "training_error": _last(result.training.errors),
        "out_of_bag_error": _last(result.out_of_bag.errors) if result.out_of_bag else None,
        "predictions": result.predictions,
    }


def _last(errors: Floats) -> float | None:
    return float(errors[-1]) if len(errors) and not np.isnan(errors[-1]) else None


def _seen(pool: Pool, member: int) -> list[str]:
    assert pool.sees is not None
    return [pool.data.feature_names[feature] for feature in np.flatnonzero(pool.sees[member])]


def _as_text(result: _Result) -> list[str]:
    pool, data = result.pool, result.pool.data
    title = METHODS[pool.settings.method].title
    lines = [f"{title} on {data.name}: {count(len(pool), 'member')}, {count(len(data), 'training row')}."]
    lines += [f"Note: {notice}" for notice in result.notices]
    for t, name in enumerate(pool.names):
        lines += ["", "; ".join([name, *pool.members[t].notes])]
        lines += [f"  {line}" for line in (_round if pool.rounds else _member)(result, t)]
    lines += ["", *filter(None, [pool.stopped])]
    together = "mean" if data.is_regression else "weighted vote" if pool.rounds else "majority vote"
    for role, judged in (("training", result.training), ("out-of-bag", result.out_of_bag)):
        if judged and (error := _last(judged.errors)) is not None:
            shown = bagging.error_text(error, data)
            lines.append(f"The {role} {bagging.error_name(data)} of the {together} is {shown}.")
    if result.predictions:
        lines += ["", "Predictions, row by row:"]
    for rule, answers in result.predictions.items():
        shown = ", ".join(decimal(a) if data.is_regression else a or "(no winner)" for a in answers)
        lines.append(f"  {rule}: {shown}")
    return lines


def _round(result: _Result, t: int) -> list[str]:
    pool, round_ = result.pool, result.pool.rounds[t]
    lines = [line.text for line in boosting.round_working(round_)]
    if stump := boosting.stump_text(pool.members[t]):
        lines.insert(0, stump)
    if round_.error and len(round_.after) <= _MOST_WEIGHTS_SHOWN:
        lines.append("next weights: " + ", ".join(decimal(w, boosting.WEIGHT_PLACES) for w in round_.after))
    if result.weights[t] != round_.alpha:
        lines.append(f"weight in the weighted rules: {decimal(result.weights[t])}")
    return lines


def _member(result: _Result, t: int) -> list[str]:
    pool = result.pool
    lines = [] if pool.draws is None else [bagging.sample_sentence(pool, t)]
    if pool.sees is not None:
        lines.append(f"It sees {', '.join(_seen(pool, t))}.")
    error = (
        f"{bagging.error_name(pool.data)} {bagging.error_text(result.training.member_errors[t], pool.data)}"
    )
    return [*lines, f"Training {error}, weight {decimal(result.weights[t])}."]
