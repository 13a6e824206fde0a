"""Your turn: choose each split yourself, and explore thresholds on the way."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from core.data.splits import sample_rows
from core.explain.growth import division_notes, judge_choice, judge_leaf
from core.explain.reading import duel_sentence, score_name, score_text
from core.explain.rules import threshold_text
from core.explain.worked import count
from core.trees.hand import by_category, by_subset, choices_after
from core.trees.inspection import Curve, Division, Inspection, divide
from core.trees.routing import score
from core.trees.tree import Split
from render.svg import Scene
from ui.charts import chart
from ui.fields import Choice, Flag, Role, Several
from ui.grow.steps import TREE_SHARE, under_tree
from ui.growing import Growing, grown, moves_field, node_view
from ui.lesson import say, work
from ui.node_tables import candidates_table, impurity_table
from ui.screen import Screen
from ui.stepper import step_field, stepper
from ui.text import fine_print, heading, show, table
from ui.tree_plots import threshold_curve
from ui.tree_view import tree_view

QUIZ = Flag("quiz", "Predict, then reveal", False, Role.VIEW, "Hides the scores until you have chosen.")
FEATURE = Choice("feature", "Feature", "", Role.POSITION, options={})
THRESHOLD = Choice("threshold", "Threshold", "", Role.POSITION, options={}, style="slider")
SUBSET = Several(
    "subset", "Go left (pick none for a branch each)", (), Role.POSITION, options={}, style="buttons"
)
HAND_FIELDS = (QUIZ, FEATURE, THRESHOLD, SUBSET)

_MOST_THRESHOLDS = 1_000  # on the slider


def show_hand(screen: Screen, growing: Growing) -> None:
    tree, moves = grown(growing), moves_field(growing.rows.train, growing.settings)
    step = stepper(screen, tree.nodes + 1, then=lambda: screen.clear(FEATURE, THRESHOLD, SUBSET))

    def go_to(step: int) -> None:
        screen.clear(FEATURE, THRESHOLD, SUBSET)
        screen[step_field(tree.nodes + 1)] = step

    def undo() -> None:
        undone = tree.find(growing.moves[-1][0])
        screen[moves] = growing.moves[:-1]
        go_to(int(tree.position[undone or 0]))

    if step == tree.nodes:
        _show_duel(screen, growing, go_to, undo)
        return
    node = int(tree.preorder[step])
    view, is_chosen = node_view(growing, node), tree.path(node) in choices_after(growing.moves)

    def choose(split: Split | None) -> None:
        screen[moves] = (*growing.moves, (tree.path(node), split))

    sentence, (left, right) = st.empty(), st.columns([11, 10], gap="medium")
    with right, st.container(height=screen.height, border=False):
        tried, curve = (None, None) if is_chosen else _try_split(screen, view.inspection)
        with st.container(horizontal=True, gap="xsmall"):
            if not is_chosen:
                st.button(
                    "Split here",
                    on_click=choose,
                    args=(tried and tried.split,),
                    disabled=not tried,
                    type="primary",
                    size="small",
                )
                st.button("Make it a leaf", on_click=choose, args=(None,), size="small")
            st.button("Undo", on_click=undo, disabled=not growing.moves, size="small")
            st.button("Let the algorithm finish", on_click=go_to, args=(tree.nodes,), size="small")
        if is_chosen:
            words = view.explanation.sentence if view.division else judge_leaf(view.inspection)
            impurities = impurity_table(view.inspection.node, view.division, growing.settings.scoring.measure)
            show(candidates_table(view.inspection, 122), impurities, fine_print(view.explanation.notes))
            work(screen, view.explanation.working)
        else:
            words = _show_trial(screen, view.inspection, tried, curve)
    with sentence:
        say(screen, words)
    with left:
        tree_height, decided = int(screen.height * TREE_SHARE), step + is_chosen
        tree_view(
            screen,
            tree,
            Scene(focus=node, grown=decided),
            tree_height,
            lambda n: go_to(int(tree.position[n])),
        )
        under_tree(screen, growing, decided, node, tried, screen.height - tree_height)


def _try_split(screen: Screen, inspection: Inspection) -> tuple[Division | None, Curve | None]:
    """The controls for a split. They start at a plain guess, not at the answer."""
    group, data = inspection.node, inspection.node.data
    names = {str(feature + 1): data.features[feature].name for feature in group.varying_features}
    if not names:
        return None, None
    with st.container(horizontal=True, gap="medium"):
        field = replace(FEATURE, default=next(iter(names)), options=names)
        feature = int(screen.control(field, then=lambda: screen.clear(THRESHOLD, SUBSET), width=190)) - 1
        categories = data.features[feature].categories
        if categories is None:
            curve = inspection.curve(feature, unrestricted=True)
            offered = curve.thresholds[
                np.union1d(sample_rows(len(curve.gains), _MOST_THRESHOLDS), curve.best[:1])
            ]
            options = {repr(threshold): threshold_text(threshold) for threshold in offered.tolist()}
            threshold = screen.control(
                replace(THRESHOLD, default=list(options)[len(options) // 2], options=options)
            )
            return divide(group, Split(feature, float(threshold))), curve
        options = {str(code + 1): categories[code] for code in group.categories_present(feature)}
        subset = replace(SUBSET, options=options, style="buttons" if len(options) <= 12 else "select")
        left = [int(code) - 1 for code in screen.control(subset)]
    is_subset = 0 < len(left) < len(options)
    split = by_subset(data, feature, left) if is_subset else by_category(data, feature, inspection.settings)
    return divide(group, split), None


def _show_trial(screen: Screen, inspection: Inspection, tried: Division | None, curve: Curve | None) -> str:
    """What the split on the controls would do. Gives the sentence."""
    group, criterion, hidden = inspection.node, inspection.settings.scoring, screen[QUIZ]
    rows = count(group.weight, "row")
    if tried is None:
        return f"No feature tells apart the {rows} here, so this can only be a leaf. Go on with Next."
    show(
        impurity_table(group, tried, criterion.measure, scores=not hidden),
        fine_print(division_notes(tried, inspection)),
    )
    if not group.impurity(criterion.measure):
        return f"These {rows} already agree, so no split can gain anything. Go on with Next."
    if hidden:
        return f"Which split separates these {rows} best? Choose one, and the scores are revealed."
    if curve and tried.split.threshold is not None:
        feature, measured = group.data.features[tried.split.feature].name, f"{criterion.measure.name} removed"
        drawn = threshold_curve(
            curve, feature, measured, tried.split.threshold, tried.gain(criterion.measure)
        )
        chart(
            drawn, f"The {measured} at every threshold of {feature}.", max(screen.height - 310, 170), "curve"
        )
    else:
        show(candidates_table(inspection))
    return judge_choice(tried, inspection)


def _show_duel(
    screen: Screen, growing: Growing, go_to: Callable[[int], None], undo: Callable[[], None]
) -> None:
    """Your tree beside the algorithm's."""
    rows, trees = (
        growing.rows,
        {"Your tree": grown(growing), "The algorithm's": grown(replace(growing, moves=()))},
    )
    yours, theirs = trees.values()
    unmoved = "You have chosen no split yet, so the trees are the same. Click a node of yours to change it."
    say(screen, duel_sentence(yours, theirs, rows.train, rows.test) if growing.moves else unmoved)
    measured = {"Training": rows.train} | ({"Held-out": rows.test} if rows.test else {})
    header = ["Leaves", *(f"{kind} {score_name(yours.is_regression)}" for kind in measured)]
    for column, (title, tree) in zip(st.columns(2, gap="medium"), trees.items(), strict=True):
        with column:
            figures = [
                str(len(tree.leaves)),
                *(score_text(score(tree, data), tree.is_regression) for data in measured.values()),
            ]
            show(heading(title), table(header, [figures], "r" * len(header), label=title))
            scene, height = Scene(compact=len(tree.leaves) > 8), screen.height - 140
            if title == "Your tree":
                tree_view(screen, tree, scene, height, lambda node: go_to(int(yours.position[node])))
                st.button("Undo", on_click=undo, disabled=not growing.moves, size="small")
            else:
                tree_view(screen, tree, scene, height, key="theirs")
