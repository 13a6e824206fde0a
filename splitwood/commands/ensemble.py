"""`splitwood ensemble`: train a pool and combine its members, or boost by gradients."""

import argparse
import json
import sys
import time
from dataclasses import replace

from core.data.splits import hold_out
from core.ensembles.importance import by_impurity, by_permutation
from core.ensembles.pool import Pool
from core.ensembles.settings import BoostSettings, PoolSettings
from core.ensembles.training import (
    SETTINGS,
    EnsemblePlan,
    TrainedEnsemble,
    TrainedPool,
    implied_task,
    plan_ensemble,
    refuse_idle,
    refuse_idle_validation,
    train_ensemble,
)
from core.errors import InputError
from core.progress import Progress, unwatched
from core.settings import declared
from core.values import Structured
from splitwood.commands import testing
from splitwood.commands.arguments import add_flags, given_flags
from splitwood.commands.data import add_data_arguments, load_data, load_other, read_bytes
from splitwood.commands.ensemble_report import Importance, pool_json, pool_text
from splitwood.commands.gradient_report import gradient_json, gradient_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add, pools = parser.add_argument, declared(PoolSettings) | declared(EnsemblePlan)
    method, *shared = (pools[keyword] for keyword in pools if keyword in declared(BoostSettings))
    add_flags(add, [replace(method, default=None)], required=True)
    add_flags(add, shared)
    add("--validation", metavar="FILE", help="rows that weigh members, stop boosting or judge importance")
    add("--importance", action="store_true", help="of each feature, by impurity and by permutation")
    add("--test", metavar="FILE", help=testing.HELP)
    add("--predict", metavar="FILE", help="rows to predict")
    add("--format", choices=("text", "json"), default="text")
    for title, own, other in (
        ("pools", pools, declared(BoostSettings)),
        ("gradient and newton", declared(BoostSettings), pools),
    ):
        add_flags(
            parser.add_argument_group(title).add_argument, (own[key] for key in own if key not in other)
        )


def run(options: argparse.Namespace) -> str:
    given = given_flags(options, SETTINGS.values())
    refuse_idle(given)
    for keyword, path in given.items():
        if isinstance(values := SETTINGS[keyword].values, Structured) and values.has_lines:
            given[keyword] = values.read(read_bytes(path).decode("utf-8-sig", errors="replace"))
    plan = plan_ensemble(given)
    if options.validation and not options.importance:
        refuse_idle_validation(plan)
    task = implied_task(plan)
    data = load_data(options, task or None, wants_classes=task is False)
    queries = load_other(options.predict, data, options, labelled=False)
    test = testing.load_test(data, options)
    trained = train_ensemble(plan, data, load_other(options.validation, data, options), _progress())
    for rows in filter(None, (test, queries)):
        trained = replace(trained, notices=(*trained.notices, *rows.notices))
    more: dict[str, Importance | testing.Tested] = {}
    if options.importance:
        more["importance"] = _importance(plan, trained)
    if test is not None:
        if isinstance(trained, TrainedPool) and not len(trained.model):
            raise InputError(f"There are no members to test. {trained.model.stopped}")
        more["test"] = testing.Tested.of(trained, test)
    if options.format == "json":
        result = (
            pool_json(trained, queries)
            if isinstance(trained, TrainedPool)
            else gradient_json(trained, queries)
        )
        result |= {key: part.as_json() for key, part in more.items()}
        return json.dumps(result, ensure_ascii=False, indent=2) + "\n"
    lines = (
        pool_text(trained, queries) if isinstance(trained, TrainedPool) else gradient_text(trained, queries)
    )
    return "\n".join([*lines, *(line for part in more.values() for line in part.as_text())]) + "\n"


def _importance(plan: EnsemblePlan, trained: TrainedEnsemble) -> Importance:
    """Shuffling needs rows that the model never saw. If it saw them all, a stand-in trains on fewer."""
    model, validation, seed = trained.model, trained.validation, plan.settings.seed
    judged, rows = model, "the validation rows"
    if validation is None and isinstance(model, Pool) and model.draws is not None:
        rows = "the out-of-bag rows"
    elif validation is None:
        train, validation, _ = hold_out(model.data, None, seed, is_needed=True)
        judged = train_ensemble(EnsemblePlan(plan.settings), train).model
        rows = "a third of the rows, for the same model trained on the rest"
    return Importance(model.data, by_impurity(model), by_permutation(judged, validation, seed), rows)


def _progress() -> Progress:
    """On a terminal, a percentage once training has taken a second."""
    started = time.monotonic()

    def show(done: float) -> None:
        if time.monotonic() - started > 1:
            print(f"training: {done:.0%}" if done < 1 else " " * 14, end="\r", file=sys.stderr, flush=True)

    return show if sys.stderr.isatty() else unwatched
