"""A pruning method, one decision a step. Step 0 is the full tree, and the last says why pruning ends."""

import math
from dataclasses import replace

import numpy as np

from core.arrays import TIE
from core.errors import InputError
from core.explain.growth import Explanation
from core.explain.pruning import alpha_text, changes, closing_sentence, effect_text, explain_step
from core.explain.reading import score_name
from core.explain.rules import node_name
from core.notation import count
from core.trees.pruning.record import Link, Pruning
from core.trees.pruning.reduced_error import savings_by_node
from core.trees.routing import score, weights_at
from lessons.common.guesses import which_way
from lessons.common.tree_view import FOLD, rows_nesting, tree_view
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import STEP, Screen
from lessons.prune import validation_rows
from lessons.prune.hand import take_over
from lessons.prune.settings import VIEW, PruneSetup, pruned
from lessons.prune.stage import Curves, Moment, opening, pruning_frame, scene_for
from lessons.prune.wording import question_text
from render.frame import Frame, Question, column, row
from render.markup import legend

_GUESSES = {"cut": "Cut", "keep": "Keep", "raise": "Raise a branch"}


def frame(setup: PruneSetup, step: int, screen: Screen) -> Frame:
    now = _moment(setup, step)

    def by_hand(node: int) -> None:
        if not setup.rows.validation:
            raise InputError("Test rows must not choose a cut. To cut by hand, pick that view.")
        screen.clear(STEP, FOLD)
        screen[VIEW] = "hand"
        take_over(screen, setup, now.done, node)

    shown = pruning_frame(setup, now, _curves(setup), screen, by_hand)
    # The greedy method ends by weighing one more cut, and not making it.
    asks = now.focus is not None or (
        step > 0 and setup.recipe.pruning == "reduced-error" and now.tree.nodes > 1
    )
    return replace(shown, question=(lambda: _question(setup, step, now, screen)) if asks else None)


@remembered
def _curves(setup: PruneSetup) -> Curves:
    return Curves.of(pruned(setup), setup.rows)


def _moment(setup: PruneSetup, step: int) -> Moment:
    pruning, data = pruned(setup), setup.watched
    if step == 0:
        return opening(setup, pruning.full)
    if step > len(pruning.steps):
        changed = changes(pruning.full, pruning.tree, data)
        notes = ("Against the full tree:",) if changed.kinds else ()
        explanation = Explanation(closing_sentence(pruning, setup.recipe, data), (), notes)
        return Moment(pruning.chosen, pruning.tree, explanation, changed=changed)
    taken, before, after = pruning.steps[step - 1], pruning.tree_after(step - 1), pruning.tree_after(step)
    explanation, is_kept = explain_step(taken, before, setup.recipe, data), taken.action == "keep"
    if isinstance(taken.figures, Link):
        explanation = replace(
            explanation, notes=(" ".join([*explanation.notes, _on_the_path(pruning, step)]),)
        )
        if data:
            scores = score(before, data), score(after, data)
            effect = effect_text(changes(before, after, data), *scores, data, is_done=True, role=setup.role)
            explanation = replace(explanation, sentence=f"{explanation.sentence} The cut {effect}.")
    changed = changes(before, before.cut(taken.nodes) if is_kept else after, data)
    return Moment(step, after, explanation, taken.nodes[0], changed, is_kept)


def _on_the_path(pruning: Pruning, step: int) -> str:
    alpha = alpha_text(pruning, step)
    typed = "" if alpha == "0" else f"α = {alpha} gives this tree. "  # a typed 0 leaves it to validation
    fate = "makes this cut" if step <= pruning.chosen else "keeps this link"
    return f"{typed}The tree chosen in the end {fate}."


def _question(setup: PruneSetup, step: int, now: Moment, screen: Screen) -> Question:
    pruning, data = pruned(setup), setup.watched
    before = pruning.tree_after(step - 1)
    if now.focus is None:
        node, action = int(before.internal[savings_by_node(before, data)[before.internal].argmax()]), "keep"
    else:
        node, action = now.focus, pruning.steps[step - 1].action
    reaches = weights_at(before, data.X, node) > 0
    marked = validation_rows.marked_rows(data, np.flatnonzero(reaches).tolist())
    aside = {at: "aside" for at in marked.tolist() if not reaches[at]}
    drawing = tree_view(screen, before, scene_for(before, node))
    key = legend(
        data.classes, f"The node gets {count(reaches.sum(), setup.role + ' row')}. Others are faint."
    )
    picture = column(drawing, key, validation_rows.strip(before, data, marked, aside, setup.role), share=3)
    curves, actions = _curves(setup), list(_GUESSES)[: 3 if setup.recipe.pruning == "error-based" else 2]
    stage = row(picture, curves.over(step - 1, True))
    guesses = [_GUESSES[each] for each in actions]
    within = rows_nesting(drawing, before, data, marked)
    if setup.recipe.pruning == "cost-complexity":  # every link on the path is cut, so that is no question
        name, where = score_name(data.is_regression), node_name(before, node)
        text = f"The weakest link is {where}, so it is cut next. Where will the {setup.role} {name} go?"
        old, new = (score(tree, data) for tree in (before, now.tree))
        asked = which_way(text, stage, old, old if math.isclose(old, new, rel_tol=TIE) else new)
        return replace(asked, within=within)
    return Question(
        question_text(before, node, setup.recipe), stage, guesses, [actions.index(action)], within
    )


STEPS = View(frame, lambda setup: len(pruned(setup).steps) + 2, selection=[FOLD])
