"""Pruning's remembered results."""

from dataclasses import dataclass, replace

from core.data.splits import Partition
from core.explain.growth import Explanation
from core.explain.pruning import (
    Changes,
    changes,
    closing_sentence,
    considered,
    explain_step,
    node_badges,
    opening_sentence,
)
from core.trees.pruning.record import Pruning
from core.trees.pruning.reduced_error import prune_by_hand
from core.trees.pruning.scoreboard import History, history
from core.trees.recipe import Recipe, fit
from core.trees.tree import Tree
from render.svg import Scene
from ui import worker
from ui.cache import remembered
from ui.source import Source, given_validation, load, split

_ENOUGH_FOR_A_TEST = 50  # rows, in a table that brings its own validation rows
_ROOMY_LEAVES = 10  # a tree with more is drawn compactly


@dataclass(frozen=True)
class Job:
    """All that decides a pruning. With `cuts`, the learner's take the place of the recipe's method."""

    source: Source
    recipe: Recipe
    cuts: tuple[int, ...] | None = None

    @property
    def is_private(self) -> bool:
        return self.source.is_private

    @property
    def rows(self) -> Partition:
        is_whole = given_validation(self.source) and len(load(self.source)) < _ENOUGH_FOR_A_TEST
        return split(self.source, 0.25, 0 if is_whole else 0.25)


@remembered(64)
def pruned(job: Job) -> tuple[Pruning, History]:
    """The steps, and the scores after each on training, validation and any test rows."""
    rows, is_long = job.rows, worker.is_large(job.rows.train)
    if job.cuts is None:
        pruning = worker.run(is_long, fit, job.recipe, rows.train, rows.validation)
    else:
        pruning = prune_by_hand(pruned(replace(job, cuts=None))[0].full, rows.validation, job.cuts)
    return pruning, worker.run(
        is_long, history, pruning, *filter(None, (rows.train, rows.validation, rows.test))
    )


@dataclass(frozen=True, eq=False)
class Moment:
    """The tree after `done` steps, as drawn, and what the last of them did."""

    done: int
    drawn: Tree
    scene: Scene
    explanation: Explanation
    changes: Changes | None
    is_kept: bool  # the changes are those of a cut that was weighed and not made


@remembered(128)
def moment(job: Job, step: int) -> Moment:
    """Step 0 is the full tree. After the last step comes one more, which says why pruning ends."""
    (pruning, _), rows = pruned(job), job.rows
    done, focus, changed, is_kept = step, None, None, False
    if step == 0:
        explanation = Explanation(opening_sentence(pruning.full, rows.train, rows.validation))
    elif step > len(pruning.steps):
        done, explanation = (
            pruning.chosen,
            Explanation(closing_sentence(pruning, job.recipe, rows.validation)),
        )
        changed = changes(pruning.full, pruning.tree, rows.validation)
    else:
        taken, before = pruning.steps[step - 1], pruning.tree_after(step - 1)
        after = pruning.tree_after(step) if taken.graft else considered(taken, before)
        focus, changed = taken.nodes[0], changes(before, after, rows.validation)
        explanation = explain_step(taken, before, job.recipe, rows.validation)
        is_kept = taken.action == "keep"
    drawn, cuts = pruning.cuts_after(done)
    badges = node_badges(pruning.tree_after(done), rows.validation)
    scene = Scene(
        focus, pruned=frozenset(cuts), badges=badges, compact=len(pruning.full.leaves) > _ROOMY_LEAVES
    )
    return Moment(done, drawn, scene, explanation, changed, is_kept)
