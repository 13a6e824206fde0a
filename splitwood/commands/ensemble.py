"""`splitwood ensemble`: train a pool and combine its members, or boost by gradients."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from core import limits
from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.combiners import NO_WINNER, RULES
from core.ensembles.curves import growth, out_of_bag
from core.ensembles.generation import generate_pool, learners_for
from core.ensembles.gradient import BOOSTERS, BoostedModel, BoostSettings, boost
from core.ensembles.importance import Ensemble, by_impurity, by_permutation
from core.ensembles.learners import LEARNERS
from core.ensembles.methods import METHODS
from core.ensembles.pool import Pool, PoolSettings, Progress, unwatched
from core.ensembles.samples import Samples, read_samples
from core.ensembles.stacking import stack
from core.ensembles.weights import member_weights
from core.errors import InputError
from core.trees.criteria import CRITERIA
from splitwood.commands.arguments import number, whole_number
from splitwood.commands.data import (
    add_data_arguments,
    hold_out,
    load_data,
    load_like,
    load_validation,
    read_bytes,
)
from splitwood.commands.ensemble_report import Importance, PoolReport
from splitwood.commands.gradient_report import GradientReport

_JUDGED = ("accuracy", "log-odds")  # the weightings that need validation rows

# The setting that each flag gives. A method's `takes` lists those that mean something to it.
_FLAGS = {
    "--learner": "learner",
    "--max-depth": "depth",
    "--max-features": "features",
    "--criterion": "criterion",
    "--samples": "samples",
    "--learning-rate": "learning_rate",
    "--start": "start",
    "--subsample": "subsample",
    "--lambda": "penalty",
    "--gamma": "gamma",
    "--min-cover": "min_cover",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add = parser.add_argument
    add("--method", choices=[*METHODS, *BOOSTERS], required=True)
    add("--members", metavar="N", type=whole_number(1, limits.MEMBERS), help="(default: 25, or 6 for mixed)")
    depth = "0 for none (AdaBoost: 1; gradient and newton: 3)"
    add("--max-depth", dest="depth", metavar="N", type=whole_number(0, limits.ROWS), help=depth)
    add("--validation", metavar="FILE", help="rows that weigh members, stop boosting or judge importance")
    add("--importance", action="store_true", help="of each feature, by impurity and by permutation")
    add("--predict", metavar="FILE", help="rows to predict")
    add("--format", choices=("text", "json"), default="text")

    add = parser.add_argument_group("pools").add_argument
    add("--learner", choices=LEARNERS, help="what every member is (default: cart)")
    add("--criterion", choices=CRITERIA, help="of the trees; error gives AdaBoost least-error stumps")
    features = whole_number(1, limits.COLUMNS)
    add("--max-features", dest="features_drawn", metavar="N", type=features, help="for subspace and forest")
    add("--samples", metavar="FILE", help="for bagging and forest: a line of row numbers for each member")
    add("--weights", choices=("equal", *_JUDGED), help="(default: AdaBoost's α, and otherwise equal)")
    add("--laplace", action="store_true", help="smooth the members' probabilities")
    add("--stack", action="store_true", help="for mixed: also learn how to combine the members")

    add, size = parser.add_argument_group("gradient and newton").add_argument, limits.TARGET_SIZE
    add("--learning-rate", metavar="X", type=number(0, 1), help="(default: 0.1, or 0.3 for newton)")
    add("--start", metavar="X", type=number(-size, size), help="F₀ (default: the mean, or the log-odds)")
    add("--subsample", metavar="X", type=number(0, 1), help="the share of the rows in a round (default: 1)")
    add("--lambda", dest="penalty", metavar="X", type=number(0, size), help="for newton (default: 1)")
    add("--gamma", metavar="X", type=number(0, size), help="for newton: the least gain (default: 0)")
    add("--min-cover", metavar="X", type=number(0, size), help="for newton: the least H (default: 1)")


def run(options: argparse.Namespace) -> str:
    report, importance = (_run_boosting if options.method in BOOSTERS else _run_pool)(options)
    if options.format == "json":
        result = report.as_json() | ({"importance": importance.as_json()} if importance else {})
        return json.dumps(result, ensure_ascii=False, indent=2) + "\n"
    return "\n".join(report.as_text() + (importance.as_text() if importance else [])) + "\n"


def _given(options: argparse.Namespace, takes: frozenset[str]) -> dict[str, Any]:
    """The settings that the flags give. One that the method does not take is refused."""
    values = vars(options) | {"features": options.features_drawn}  # --features names DATA's columns
    for flag, setting in _FLAGS.items():
        if values[setting] is not None and setting not in takes:
            raise InputError(f"{flag} has no meaning for this method and learner.")
    return {setting: values[setting] for setting in _FLAGS.values() if values[setting] is not None}


def _run_boosting(options: argparse.Namespace) -> tuple[GradientReport, Importance | None]:
    settings, data = boost_settings(options), load_data(options)
    queries = load_like(options.predict, data, options, labelled=False) if options.predict else None
    validation = load_validation(data, options)
    model, losses = train_boosted(settings, data, validation, _progress())
    notices = _notices(data, () if validation is None else validation.notices, queries)
    report = GradientReport(model, losses, queries, notices)
    return report, _importance(model, validation, options, lambda rows: boost(rows, settings))


def boost_settings(options: argparse.Namespace) -> BoostSettings:
    given = _given(options, BOOSTERS[options.method].takes)
    for flag in ("weights", "laplace", "stack"):
        if getattr(options, flag):
            raise InputError(f"--{flag} is for combining a pool's members, and these trees are added up.")
    return BoostSettings(options.method, options.members or BoostSettings.rounds, seed=options.seed, **given)


def train_boosted(
    settings: BoostSettings, data: Dataset, validation: Dataset | None, progress: Progress = unwatched
) -> tuple[BoostedModel, Floats | None]:
    """With validation rows: the rounds up to the one of least loss on them, and every round's loss."""
    model = boost(data, settings, progress)
    if validation is None:
        return model, None
    losses = model.losses(validation)
    return model.first(int(losses.argmin())), losses


def _run_pool(options: argparse.Namespace) -> tuple[PoolReport, Importance | None]:
    settings = pool_settings(options, _read_samples)
    data = _load_for_pool(options, settings)
    queries = load_like(options.predict, data, options, labelled=False) if options.predict else None
    train, validation, notices = pool_rows(options, data, load_validation(data, options))
    pool = generate_pool(train, settings, _progress())
    weights = pool_weights(options, pool, validation)
    stacked = stack(pool, _progress()) if options.stack else None
    predictions = {} if queries is None else _predict(pool, queries, weights, options.laplace)
    if stacked and queries is not None:
        predictions["stacking"] = [data.classes[label] for label in stacked.labels(queries.X).tolist()]
    training, notices = growth(pool, train), _notices(data, notices, queries)
    report = PoolReport(pool, weights, training, out_of_bag(pool, training), stacked, notices, predictions)
    return report, _importance(pool, validation, options, lambda rows: generate_pool(rows, settings))


def pool_rows(
    options: argparse.Namespace, data: Dataset, validation: Dataset | None
) -> tuple[Dataset, Dataset | None, tuple[str, ...]]:
    return hold_out(data, validation, options.seed, options.weights in _JUDGED)


def pool_weights(options: argparse.Namespace, pool: Pool, validation: Dataset | None) -> Floats:
    if validation is not None and options.weights in _JUDGED and len(pool):
        return member_weights(options.weights, pool.right(validation))
    return pool.weights if options.weights is None else np.ones(len(pool))


def _read_samples(path: str) -> Samples:
    return read_samples(read_bytes(path).decode("utf-8-sig", errors="replace"))


def pool_settings(options: argparse.Namespace, read: Callable[[Any], Samples]) -> PoolSettings:
    """`read` gives the samples that --samples stands for."""
    method = METHODS[options.method]
    given = _given(
        options, method.takes - ({"depth", "criterion"} if options.learner in ALGORITHMS else set())
    )
    if options.stack and "algorithms" not in method.takes:
        raise InputError("--stack learns to combine different algorithms. Use --method mixed.")
    if options.validation and options.weights not in _JUDGED and not options.importance:
        raise InputError(
            "--validation is for weighing members. Add --weights accuracy or --weights log-odds."
        )
    if options.samples is not None:
        if options.weights in _JUDGED and not options.validation:
            raise InputError("The samples draw from all of DATA, so --weights needs --validation rows.")
        given["samples"] = read(options.samples)
    members = options.members or len(given.get("samples", ())) or method.usual_members
    return PoolSettings(options.method, members, seed=options.seed, **given)


def _load_for_pool(options: argparse.Namespace, settings: PoolSettings) -> Dataset:
    """A target of a few whole numbers is read as classes if anything that was asked for needs them."""
    weighs_classes = options.weights in _JUDGED or options.laplace
    averages = METHODS[settings.method].averages and settings.learner in learners_for(settings.method, True)
    by_variance = settings.criterion and CRITERIA[settings.criterion].is_regression
    wants_classes = weighs_classes or not averages or bool(settings.criterion and not by_variance)
    data = load_data(options, regression=by_variance or None, wants_classes=wants_classes)
    if data.is_regression and weighs_classes:
        raise InputError(f"--weights and --laplace need classes, and '{data.target.name}' is a number.")
    return data


def _notices(data: Dataset, held_out: tuple[str, ...], queries: Dataset | None) -> tuple[str, ...]:
    return (*data.notices, *held_out, *(() if queries is None else queries.notices))


def _importance(
    model: Ensemble,
    validation: Dataset | None,
    options: argparse.Namespace,
    train_again: Callable[[Dataset], Ensemble],
) -> Importance | None:
    """Shuffling needs rows that the model never saw. If it saw them all, a stand-in trains on fewer."""
    if not options.importance:
        return None
    judged, rows = model, "the validation rows"
    if validation is None and isinstance(model, Pool) and model.draws is not None:
        rows = "the out-of-bag rows"
    elif validation is None:
        train, validation, _ = hold_out(model.data, None, options.seed, is_needed=True)
        judged, rows = train_again(train), "a third of the rows, for the same model trained on the rest"
    shuffles = by_permutation(judged, validation, options.seed)
    return Importance(model.data, by_impurity(model), shuffles, rows)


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
