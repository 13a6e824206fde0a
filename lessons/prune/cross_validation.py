"""Choosing a tree's size by cross-validation: the folds take turns, and their curves gather into a mean."""

from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from core.explain.pruning import loss_text
from core.explain.reading import performance
from core.trees.cross_validation import CrossValidation
from core.trees.recipe import Recipe
from core.trees.tuning import Tuning, tune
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
from render.frame import Frame, Panel, Question, Tabs, Working, column, row
from render.markup import fine_print, heading, paragraph, tag
from render.tables import table

TUNE = OneOf(
    "tune", "Choose", "alpha",
    options={"alpha": "A subtree, by α", "depth": "The depth", "min-leaf": "The rows per leaf"},
)  # fmt: skip
_MOST_LISTED = 50  # folds


@dataclass(frozen=True)
class FoldSetup:
    source: Source
    recipe: Recipe
    folds: int
    tuned: str


@remembered
def tuned(setup: FoldSetup | CountedFolds) -> Tuning:
    if isinstance(setup, CountedFolds):
        counts = np.array(setup.subtrees)
        judged = CrossValidation.of_mistakes(counts[:, 1:].T.astype(np.float64), setup.rows)
        return Tuning.of_subtrees(judged, counts[:, 0], trees={})
    data = load(setup.source)
    trees = (setup.folds + 1) * (effort.PRUNING if setup.tuned == "alpha" else effort.COMPARING)
    arguments = (setup.tuned, data, setup.recipe, setup.folds, setup.source.seed)
    return Job("Growing a tree for each fold", trees * tree_seconds(data), tune, arguments, True).result()


def frame(setup: FoldSetup | CountedFolds, step: int, screen: Screen) -> Frame:
    """Step 0 deals the rows, each fold has a step, and the two rules follow."""
    judged, titles, shown = tuned(setup).judged, tuned(setup).titles, _shown(setup, step, screen)
    if 1 < step <= judged.folds:
        before, after = judged.least_after(step - 1), judged.least_after(step)
        text = f"So far the best choice is {titles[before]}. Will it still be after fold {step}?"
        is_so = before == after
    elif step == judged.folds + 2:
        text = f"Is a smaller tree within one standard error of the best, {titles[judged.least]}?"
        is_so = judged.one_se != judged.least
    else:
        return shown
    return replace(
        shown,
        question=lambda: Question(text, _shown(setup, step - 1, screen).stage, ["Yes", "No"], [not is_so]),
    )


def _shown(setup: FoldSetup | CountedFolds, step: int, screen: Screen) -> Frame:
    tuning = tuned(setup)
    judged, titles, curves = tuning.judged, tuning.titles, FoldCurves(tuning)
    leader = judged.least_after(step) if step else 0
    beside = _folds_table(judged, step, leader)
    if step == 0:
        is_path = isinstance(setup, FoldSetup) and setup.tuned == "alpha"
        explanation, chart = explain_dealing(judged, titles, is_path), curves.empty()
    elif step <= judged.folds:
        explanation = explain_fold(judged, step - 1, leader, f"{titles[leader]}, the best so far")
        chart = curves.after(step, leader)
    else:
        by_one_se = step > judged.folds + 1
        explain, index = (explain_one_se, judged.one_se) if by_one_se else (explain_least, judged.least)
        explanation, chart = explain(judged, titles), curves.gathered(by_one_se)
        if isinstance(setup, FoldSetup):
            chosen, title = tuning.trees[index], heading(f"{titles[index].capitalize()}, grown on all rows")
            if test := given_test(setup.source):
                title += paragraph(f"It {performance(chosen, test, 'test')}.")
            grown = column(title, tree_view(screen, chosen, scene_for(chosen, None)))
            beside = Tabs({"The tree": grown, "The folds": beside})
    arithmetic = column(Working(explanation.working), fine_print(explanation.notes), beside, share=2)
    return Frame(explanation.sentence, row(column(chart, share=3), arithmetic))


def _folds_table(judged: CrossValidation, done: int, candidate: int) -> Panel:
    """The folds near the one whose turn it is, with a candidate's error on those that have had theirs."""
    first = max(0, min(done - _MOST_LISTED // 2, judged.folds - _MOST_LISTED))
    folds = range(first, min(first + _MOST_LISTED, judged.folds))

    def error(fold: int) -> str:
        return "" if fold >= done else loss_text(judged.fold_errors[fold, candidate], judged)

    rows = [[str(fold + 1), _turn(judged, fold), f"{judged.sizes[fold]:,}", error(fold)] for fold in folds]
    own: list[dict[str, object]] = [
        {
            "data_step": fold + 1,
            "data_link": f"{fold_link(fold)} {ALL_FOLDS}",
            "aria_current": "true" if fold == done - 1 else None,
        }
        for fold in folds
    ]
    header = ["Fold", "Rows held out", "", judged.loss.capitalize()]
    return replace(table(header, rows, "rbrr", label="The folds", kind="dense", attributes=own), share=1)


def _turn(judged: CrossValidation, fold: int) -> Markup:
    """A bar for all the rows, with the fold's own part marked."""
    start = 100 * judged.sizes[:fold].sum() / len(judged.fold)
    width = 100 * judged.sizes[fold] / len(judged.fold)
    return tag("span", tag("span", style=f"margin-left:{start:.2f}%;width:{width:.2f}%"), kind="sw-fold")


CROSS_VALIDATION = View(frame, lambda setup: tuned(setup).judged.folds + 3, selection=[FOLD])
