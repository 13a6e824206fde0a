"""`splitwood tree`: grow a tree, prune it, and print the working."""

import argparse
from dataclasses import replace

import numpy as np

from core import limits
from core.data.dataset import Column, Dataset
from core.data.numbers import parse_numbers
from core.data.options import ReadOptions
from core.data.reader.cells import read_cells
from core.errors import InputError
from core.trees.costs import Costs, named_costs
from core.trees.criteria import CRITERIA
from core.trees.growth import grow_with_scores
from core.trees.pruning.error_based import CONFIDENCE
from core.trees.recipe import PRUNING_TITLES, Recipe, finish
from core.trees.rules.induction import induce_rules
from core.trees.settings import PRESETS, preset
from core.trees.stopping import Stopping
from core.trees.winnowing import winnow
from render.dot import tree_dot
from render.svg import tree_svg
from splitwood.commands.arguments import number, whole_number
from splitwood.commands.data import (
    FLAGS,
    add_data_arguments,
    file_name,
    hold_out,
    load_data,
    load_like,
    load_validation,
    read_bytes,
)
from splitwood.commands.tree_json import as_json
from splitwood.commands.tree_report import Report
from splitwood.commands.tree_working import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add = parser.add_argument_group("growing").add_argument
    add("--algorithm", choices=PRESETS, default="cart", help="(default: cart)")
    add("--criterion", choices=CRITERIA, help="(default: the algorithm's); variance makes the target numeric")
    add("--branching", choices=("multiway", "binary"), help="how categories split (default: the algorithm's)")
    add("--corrections", action=argparse.BooleanOptionalAction, help="C4.5's amendments to the search")
    add = parser.add_argument_group("stopping").add_argument
    add("--max-depth", metavar="N", type=whole_number(0, limits.ROWS), help="the root is at depth 0")
    add("--min-leaf", metavar="N", type=whole_number(1, limits.ROWS), help="least rows in a leaf")
    add("--min-gain", metavar="X", type=number(0, 1e300), default=0, help="least score of a split")
    add("--chi-square", metavar="P", type=number(0, 1), help="split only if p is at most this")
    add("--validation-gain", action="store_true", help="split only if the validation rows gain")
    add("--max-leaves", metavar="N", type=whole_number(1, limits.NODES), help="grow best first, to this many")
    add = parser.add_argument_group("pruning").add_argument
    add("--prune", choices=PRUNING_TITLES, help="(default: error-based for c45, and otherwise none)")
    add("--validation", metavar="FILE", help="(default: a third of DATA, if the method needs any)")
    add("--strict", action="store_true", help="reduced-error and bottom-up: cut only to improve the score")
    add("--alpha", metavar="X", type=number(0, 1e300), help="cost-complexity: the price of a leaf")
    add("--folds", metavar="K", type=whole_number(2, limits.ROWS), help="cost-complexity: cross-validate")
    add("--one-se", action="store_true", help="with --folds: the smallest tree within one standard error")
    add("--confidence", metavar="X", type=number(0.001, 0.5), help=f"error-based (default: {CONFIDENCE})")
    add = parser.add_argument_group("what C5.0 adds").add_argument
    add("--rule-set", action="store_true", help="simplify the tree into rules, and predict by their vote")
    add("--winnow", action="store_true", help="first drop the features that do not help")
    add("--costs", metavar="FILE", help="a row for each true class, and a column for each answer")
    add = parser.add_argument_group("output").add_argument
    add("--predict", metavar="FILE", help="rows to predict")
    add("--format", choices=("text", "json", "dot", "svg"), default="text")
    add(
        "--steps",
        metavar="N",
        type=whole_number(0, limits.NODES),
        default=30,
        help="to work out in text (default: 30)",
    )
    add("--rules", action="store_true", help="add if-then rules, importance and the confusion matrix to text")


def run(options: argparse.Namespace) -> str:
    data = load_data(options, _implied_task(options), _wants_classes(options))
    recipe = recipe_from(options, data)
    if options.costs:
        recipe = replace(recipe, costs=_costs(options, data.target))
    queries = load_like(options.predict, data, options, labelled=False) if options.predict else None
    report = train_tree(options, recipe, data, load_validation(data, options), queries)
    if options.format in ("dot", "svg"):
        tree = report.pruning.tree
        return tree_dot(tree) if options.format == "dot" else tree_svg(tree) + "\n"
    return as_json(report) if options.format == "json" else as_text(report, options.steps, options.rules)


def train_tree(
    options: argparse.Namespace,
    recipe: Recipe,
    data: Dataset,
    validation: Dataset | None,
    queries: Dataset | None = None,
) -> Report:
    """Hold out, winnow, grow, prune and make rules, as far as the flags ask. The estimators do so too."""
    train, validation, notices = hold_out(data, validation, options.seed, recipe.needs_validation)
    winnowing = winnow(train, recipe.settings, options.seed, recipe.costs) if options.winnow else None
    if winnowing:
        train = train.select(winnowing.kept)
        validation, queries = (rows and rows.select(winnowing.kept) for rows in (validation, queries))
    grown, scores = grow_with_scores(train, recipe.settings)
    pruning = finish(grown, recipe, train, validation)
    if (
        PRESETS[options.algorithm].corrections
        and options.corrections is None
        and not recipe.settings.corrections
    ):
        notices += ("C4.5's corrections are counted in bits, so they are off under this criterion.",)
    notices = (*data.notices, *notices, *(queries.notices if queries is not None else ()))
    induction = induce_rules(pruning.tree, train, recipe.confidence) if options.rule_set else None
    return Report(
        data, train, validation, queries, recipe, grown, scores, pruning, notices, winnowing, induction
    )


def _implied_task(options: argparse.Namespace) -> bool | None:
    return True if options.criterion and CRITERIA[options.criterion].is_regression else None


def _wants_classes(options: argparse.Namespace) -> bool:
    counts_classes = (
        options.algorithm == "c45" or options.prune == "error-based" or options.chi_square is not None
    )
    return (
        counts_classes
        or options.rule_set
        or bool(options.costs)
        or bool(options.criterion and not CRITERIA[options.criterion].is_regression)
    )


def recipe_from(options: argparse.Namespace, data: Dataset) -> Recipe:
    """All but the costs, which come from a file."""
    settings = preset(options.algorithm, data.is_regression, options.criterion)
    settings = replace(
        settings,
        multiway=settings.multiway if options.branching is None else options.branching == "multiway",
        corrections=settings.corrections if options.corrections is None else options.corrections,
        min_leaf=options.min_leaf or settings.min_leaf,
        max_depth=options.max_depth,
    )
    method = options.prune or ("error-based" if options.algorithm == "c45" else "none")
    _refuse_idle_flags(options, method)
    return Recipe(
        settings,
        Stopping(options.min_gain, options.chi_square, options.validation_gain, options.max_leaves),
        method,
        options.strict,
        options.alpha,
        options.confidence or CONFIDENCE,
        folds=options.folds,
        one_se=options.one_se,
        seed=options.seed,
    )


def _refuse_idle_flags(options: argparse.Namespace, method: str) -> None:
    for flag, is_given, methods in (
        ("--strict", options.strict, ("reduced-error", "bottom-up")),
        ("--alpha", options.alpha is not None, ("cost-complexity",)),
        ("--folds", options.folds is not None, ("cost-complexity",)),
        ("--confidence", options.confidence is not None and not options.rule_set, ("error-based",)),
    ):
        if is_given and method not in methods:
            raise InputError(f"{flag} applies only with --prune {' or '.join(methods)}.")
    if options.one_se and options.folds is None:
        raise InputError("--one-se applies only with --prune cost-complexity --folds K.")
    if options.alpha is not None and options.folds is not None:
        raise InputError("--alpha and --folds are two ways to choose the subtree. Give one of them.")
    for flag, is_given, what in (
        ("--predict", options.predict, "predictions"),
        ("--rule-set", options.rule_set, "rules"),
    ):
        if is_given and options.format in ("dot", "svg"):
            raise InputError(
                f"A drawing has no place for {what}. Use {flag} with text or json, not {options.format}."
            )


def _costs(options: argparse.Namespace, target: Column) -> Costs:
    name = file_name(options.costs)
    cells = read_cells(
        read_bytes(options.costs), name, ReadOptions(header_row=1, decimal=options.decimal, names=FLAGS)
    )
    given, mark = cells.header[1:], options.decimal or cells.decimal
    columns = [parse_numbers(cells.column(each), each, cells.lines, mark, cells.stored) for each in given]
    return named_costs(cells.columns[0], given, np.transpose(columns), target)
