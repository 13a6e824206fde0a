"""Choosing a tree's size by cross-validation: the folds take turns, and their curves gather into a mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.data.dataset import Column, Dataset
from core.explain import cross_validation as words
from core.explain.reading import performance
from core.notation import count
from core.progress import Progress
from core.trees.cross_validation import CrossValidation
from core.trees.growth import grow
from core.trees.pruning.cost_complexity import leaf_counts
from core.trees.recipe import Recipe, finish
from core.trees.settings import preset
from core.trees.tree import Tree
from core.trees.tuning import TUNABLE, tune
from lessons.common.counted_folds import CountedFolds
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.fields import OneOf
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import Source, given_test, load
from lessons.prune.fold_curves import FoldCurves
from lessons.prune.fold_wording import (
    ALL_FOLDS,
    explain_dealing,
    explain_fold,
    explain_least,
    explain_one_se,
    fold_link,
)
from lessons.prune.stage import scene_for
from render.frame import Frame, Item, Panel, Question, Tabs, Working, column, row
from render.markup import fine_print, heading, paragraph, tag
from render.tables import table

TUNE = OneOf(
    "tune", "Choose", "alpha",
    options={"alpha": "A subtree, by α", "depth": "The depth", "min-leaf": "The rows per leaf"},
)  # fmt: skip


@dataclass(frozen=True)
class FoldSetup:
    source: Source
    recipe: Recipe
    folds: int
    tuned: str


@dataclass(frozen=True, eq=False)
class Study:
    """The candidates, from the largest tree to the smallest. Their `sizes` are numbers of `unit`."""

    judged: CrossValidation
    unit: str
    sizes: Ints
    titles: tuple[str, ...]
    tree_of: Callable[[int], Tree]

    @cached_property
    def chosen(self) -> dict[int, Tree]:
        return {index: self.tree_of(index) for index in (self.judged.least, self.judged.one_se)}

    @property
    def tree(self) -> Tree:
        return self.chosen[self.judged.least]

    @cached_property
    def curves(self) -> FoldCurves:
        return FoldCurves(self.judged, self.sizes, self.unit, self.tree)


@remembered
def studied(setup: FoldSetup | CountedFolds) -> Study:
    if isinstance(setup, CountedFolds):
        return _counted(setup)
    data = load(setup.source)
    trees = (setup.folds + 1) * (effort.PRUNING if setup.tuned == "alpha" else effort.COMPARING)
    arguments = (data, setup.recipe, setup.folds, setup.tuned, setup.source.seed)
    return Job("Growing a tree for each fold", trees * tree_seconds(data), _study, arguments, True).result()


def _counted(given: CountedFolds) -> Study:
    counts = np.array(given.subtrees)
    judged = CrossValidation.of_mistakes(counts[:, 1:].T.astype(np.float64), given.rows)
    titles = tuple(count(size, "leaf", "leaves") for size in counts[:, 0])
    # No tree is shown. This leaf only tells the words that a loss is a wrong class.
    row = Dataset("", (Column("x"),), Column("y", ("A", "B")), np.zeros((1, 1)), np.zeros(1), np.arange(1))
    leaf = grow(row, preset("cart", False))
    return Study(judged, "leaves", counts[:, 0], titles, lambda _: leaf)


def _study(data: Dataset, recipe: Recipe, folds: int, tuned: str, seed: int, progress: Progress) -> Study:
    if tuned == "alpha":
        recipe = replace(recipe, pruning="cost-complexity", folds=folds, seed=seed)
        path = finish(grow(data, recipe.settings), recipe, data, progress=progress)
        assert path.cross_validation is not None
        leaves = leaf_counts(path)
        titles = tuple(count(size, "leaf", "leaves") for size in leaves)
        return Study(path.cross_validation, "leaves", leaves, titles, path.tree_after)
    tuning = tune(tuned, data, recipe.settings, folds, seed, progress=progress)
    unit, title = TUNABLE[tuned].unit, TUNABLE[tuned].title
    titles = tuple(map(title.format, tuning.values))
    return Study(tuning.cross_validation, unit, np.array(tuning.values), titles, tuning.trees.__getitem__)


def frame(setup: FoldSetup | CountedFolds, step: int, screen: Screen) -> Frame:
    """Step 0 deals the rows, each fold has a step, and the two rules follow."""
    study = studied(setup)
    judged, shown = study.judged, _shown(setup, step, screen)
    if 1 < step <= judged.folds:
        before, after = (_leader(judged.error_after(folds)) for folds in (step - 1, step))
        text = f"So far the best choice is {study.titles[before]}. Will it still be after fold {step}?"
        is_so = before == after
    elif step == judged.folds + 2:
        text = f"Is a smaller tree within one standard error of the best, {study.titles[judged.least]}?"
        is_so = judged.one_se != judged.least
    else:
        return shown
    return replace(
        shown,
        question=lambda: Question(text, _shown(setup, step - 1, screen).stage, ["Yes", "No"], [not is_so]),
    )


def _shown(setup: FoldSetup | CountedFolds, step: int, screen: Screen) -> Frame:
    study = studied(setup)
    judged, tree, curves = study.judged, study.tree, study.curves
    beside: list[Item]
    if step == 0:
        explanation = explain_dealing(
            judged, study.titles, isinstance(setup, FoldSetup) and setup.tuned == "alpha"
        )
        chart, beside = curves.after(0), [_folds_table(study, 0, 0)]
    elif step <= judged.folds:
        leader = _leader(judged.error_after(step))
        explanation = explain_fold(judged, step - 1, leader, f"{study.titles[leader]}, the best so far", tree)
        chart, beside = curves.after(step, leader), [_folds_table(study, step, leader)]
    else:
        by_one_se = step > judged.folds + 1
        explain = explain_one_se if by_one_se else explain_least
        explanation, index = explain(judged, study.titles, tree), judged.one_se if by_one_se else judged.least
        chosen = study.chosen[index]
        title = heading(f"{study.titles[index].capitalize()}, grown on all rows")
        if test := isinstance(setup, FoldSetup) and given_test(setup.source):
            title += paragraph(f"It {performance(chosen, test, 'test')}.")
        grown = column(title, tree_view(screen, chosen, scene_for(chosen, None)))
        folds = _folds_table(study, step, judged.least)
        chart = curves.gathered(by_one_se)
        beside = [folds if isinstance(setup, CountedFolds) else Tabs({"The tree": grown, "The folds": folds})]
    arithmetic = column(Working(explanation.working), fine_print(explanation.notes), *beside, share=2)
    return Frame(explanation.sentence, row(column(chart, share=3), arithmetic))


def _leader(errors: Floats) -> int:
    """The last of the least, which is the smallest tree."""
    return int(np.flatnonzero(np.isclose(errors, errors.min(), rtol=1e-9, atol=0))[-1])


def _folds_table(study: Study, done: int, candidate: int) -> Panel:
    """The folds near the one whose turn it is, with a candidate's error on those that have had theirs."""
    judged, shown = study.judged, 50
    first = max(0, min(done - shown // 2, judged.folds - shown))
    folds = range(first, min(first + shown, judged.folds))

    def error(fold: int) -> str:
        return "" if fold >= done else words.loss_text(judged.fold_errors[fold, candidate], study.tree)

    rows = [[str(fold + 1), _turn(judged, fold), f"{judged.sizes[fold]:,}", error(fold)] for fold in folds]
    own: list[dict[str, object]] = [
        {
            "data_step": fold + 1,
            "data_link": f"{fold_link(fold)} {ALL_FOLDS}",
            "aria_current": "true" if fold == done - 1 else None,
        }
        for fold in folds
    ]
    header = ["Fold", "Rows held out", "", words.loss_name(study.tree).capitalize()]
    return replace(table(header, rows, "rbrr", label="The folds", kind="dense", attributes=own), share=1)


def _turn(judged: CrossValidation, fold: int) -> Markup:
    """A bar for all the rows, with the fold's own part marked."""
    start = 100 * judged.sizes[:fold].sum() / len(judged.fold)
    width = 100 * judged.sizes[fold] / len(judged.fold)
    return tag("span", tag("span", style=f"margin-left:{start:.2f}%;width:{width:.2f}%"), kind="sw-fold")


CROSS_VALIDATION = View(frame, lambda setup: studied(setup).judged.folds + 3, selection=[FOLD])
