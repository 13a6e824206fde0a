"""`splitwood tree`: grow a tree, prune it, and print the working."""

import argparse
from dataclasses import replace

import numpy as np

from core import limits
from core.data.dataset import Column, Dataset
from core.data.options import ReadOptions
from core.data.reader.cells import read_cells
from core.data.reader.columns import only_numbers
from core.data.splits import VALIDATION
from core.errors import InputError
from core.explain.reading import unseen_notices
from core.settings import Given, declared
from core.trees.costs import Costs, named_costs
from core.trees.recipe import Recipe
from core.trees.settings import ALGORITHM, TreeSettings
from core.trees.stopping import Stopping
from core.trees.training import SETTINGS, TrainedTree, TreePlan, implied_task, plan_tree, train_tree
from core.values import Integers
from render.dot import tree_dot
from render.svg import tree_svg
from splitwood.commands import testing
from splitwood.commands.arguments import add_flags, given_flags, reader
from splitwood.commands.data import FLAGS, add_data_arguments, file_name, load_data, load_other, read_bytes
from splitwood.commands.tree_json import as_json
from splitwood.commands.tree_working import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    groups = {
        "growing": [ALGORITHM, *declared(TreeSettings).values()],
        "stopping": declared(Stopping).values(),
        "pruning": [*declared(Recipe).values(), VALIDATION],
        "what C5.0 adds": declared(TreePlan).values(),
    }
    for title, settings in groups.items():
        add_flags(parser.add_argument_group(title).add_argument, settings)
    parser.set_defaults(validation=None)
    add = parser.add_argument_group("output").add_argument
    add("--test", metavar="FILE", help=testing.HELP)
    add("--predict", metavar="FILE", help="rows to predict")
    add("--format", choices=("text", "json", "dot", "svg"), default="text")
    add(
        "--steps",
        metavar="N",
        type=reader(Integers(0, limits.NODES)),
        default=30,
        help="to work out in text (default: 30)",
    )
    add("--rules", action="store_true", help="add if-then rules, importance and the confusion matrix to text")


def run(options: argparse.Namespace) -> str:
    given = given_flags(options, SETTINGS.values())
    _refuse_undrawable(options, given)
    task = implied_task(given)
    data = load_data(options, task or None, wants_classes=task is False)
    if "costs" in given:
        given["costs"] = _costs(options, data.target)
    plan = plan_tree(given, data.is_regression)
    queries = load_other(options.predict, data, options, labelled=False)
    test = testing.load_test(data, options)
    trained = train_tree(plan, data, load_other(options.validation, data, options))
    if options.format in ("dot", "svg"):
        return tree_dot(trained.tree) if options.format == "dot" else tree_svg(trained.tree) + "\n"
    trained = replace(
        trained, notices=(*trained.notices, *_notices(trained, test), *_notices(trained, queries))
    )
    tested = None if test is None else testing.Tested.of(trained, test)
    if options.format == "json":
        return as_json(trained, queries, tested)
    return as_text(trained, queries, tested, options.steps, options.rules)


def _notices(trained: TrainedTree, rows: Dataset | None) -> tuple[str, ...]:
    if rows is None:
        return ()
    kept = rows.select(trained.train.feature_names)
    return (*rows.notices, *(() if trained.induction else unseen_notices(trained.tree, kept)))


def _refuse_undrawable(options: argparse.Namespace, given: Given) -> None:
    for flag, is_given, what in (
        ("--predict", options.predict, "predictions"),
        ("--test", options.test, "measures"),
        ("--rule-set", "rule_set" in given, "rules"),
    ):
        if is_given and options.format in ("dot", "svg"):
            raise InputError(
                f"A drawing has no place for {what}. Use {flag} with text or json, not {options.format}."
            )


def _costs(options: argparse.Namespace, target: Column) -> Costs:
    name = file_name(options.costs)
    reading = ReadOptions(header_row=1, decimal=options.decimal, names=FLAGS)
    cells = read_cells(read_bytes(options.costs), name, reading)
    given = cells.header[1:]
    columns = [only_numbers(cells, each, reading) for each in given]
    return named_costs(cells.columns[0], given, np.transpose(columns), target)
