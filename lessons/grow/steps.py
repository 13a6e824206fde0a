"""Watch the algorithm: one node a step, in pre-order."""

from collections.abc import Callable
from dataclasses import replace

from core.explain.growth import division_notes, judge_choice
from core.explain.rules import split_text
from core.trees.inspection import Inspection, divide
from core.trees.tree import Split
from lessons.common.growing import TreeSetup, grown, node_view
from lessons.common.maps import is_plane
from lessons.common.node_tables import candidates_table
from lessons.common.tree_plots import region_nodes
from lessons.common.tree_view import nodes_field, tree_view
from lessons.grow.children import measures_of, offers_table
from lessons.grow.picture import BELOW, Moment, finished_plot, picture, rows_panel, rows_within
from lessons.grow.thresholds import THRESHOLD, ThresholdDial, node_sweep, threshold_field
from lessons.grow.use import finished_sentence, rules_list
from lessons.grow.working import working_tabs
from lessons.kit.controls import button
from lessons.kit.fields import OneOf, Role
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, Question, Tabs, column, line, row
from render.markup import fine_print, invitation, legend
from render.svg import Scene

NODE = nodes_field("node", Role.POSITION)
CANDIDATE = OneOf("candidate", "Candidate", "", Role.POSITION, options={})

_MOST_GUESSES = 5
_SUBJECT = "This split"


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    tree = grown(setup)
    inspected = nodes_field(NODE.name, NODE.role, tree)

    def inspect(clicked: int) -> None:
        screen.clear(CANDIDATE, THRESHOLD)
        screen[inspected] = () if screen[inspected] == (clicked,) else (clicked,)

    nodes = [*screen[inspected], *tree.preorder[step : step + 1].tolist()]
    if not nodes:
        return _finished(setup, screen, inspect)
    node, view = nodes[0], node_view(setup, nodes[0])
    picked = screen[_candidate_field(view.inspection)]
    if picked and (candidate := view.inspection.candidate(int(picked) - 1)):
        return _candidate_frame(setup, node, candidate.split, screen, inspect)
    moment = Moment(setup, max(step, int(tree.position[node])) + 1, node, view.division)
    shown, within = picture(moment, screen, inspect)
    ranked = _candidates(setup, node, screen, None)
    hint = fine_print([invitation("Click a candidate to try it, with its working.")]) if ranked else None
    return Frame(
        view.explanation.sentence,
        row(shown, column(ranked, hint, working_tabs(moment, view.explanation.notes), share=10)),
        within=within,
        flows=moment.flows,
        question=None if screen[inspected] else _asker(setup, node, screen, inspect),
    )


def _finished(setup: TreeSetup, screen: Screen, inspect: Callable[[int], None]) -> Frame:
    """The tree gets the whole height. Its plot, its rows and its rules take turns beside it."""
    tree, train = grown(setup), setup.rows.train
    drawing, plot = tree_view(screen, tree, Scene(), inspect), finished_plot(setup)
    tabs = {"The rows": rows_panel(setup, 0, None), "The tree as rules": column(*rules_list(setup))}
    if plot:
        tabs = {"The plot": plot} | tabs if screen[BELOW] == "plot" else tabs | {"The plot": plot}
    stage = row(
        column(drawing, legend(train.classes), share=13), Tabs(tabs, share=12 if is_plane(train) else 9)
    )
    return Frame(finished_sentence(setup), stage, within=rows_within(setup, drawing, region_nodes(plot)))


def _candidate_field(inspection: Inspection) -> OneOf:
    places = [str(candidate.split.feature + 1) for candidate in inspection.candidates]
    return replace(CANDIDATE, options=dict.fromkeys(places, ""))


def _candidates(setup: TreeSetup, node: int, screen: Screen, picked: int | None) -> Panel | None:
    view = node_view(setup, node)
    if not view.inspection.candidates:
        return None
    pick = screen.setter(_candidate_field(view.inspection), then=lambda: screen.clear(THRESHOLD))
    at_leaf = view.division is None
    ranked = candidates_table(view.inspection, at_leaf=at_leaf, pick=CANDIDATE.name, picked=picked)
    return replace(
        ranked, kind="sw-candidates" + " sw-short" * (picked is not None), actions={CANDIDATE.name: pick}
    )


def _candidate_frame(
    setup: TreeSetup, node: int, split: Split, screen: Screen, inspect: Callable[[int], None]
) -> Frame:
    """The node as it stood before it was decided, with one of its candidates tried on it."""
    inspection, dial = node_view(setup, node).inspection, None
    if split.threshold is not None:
        every = node_sweep(setup, node, split.feature)
        typed = screen[threshold_field(every)]
        threshold = split.threshold if typed is None else typed
        split, dial = Split(split.feature, threshold), ThresholdDial.around(inspection, every, threshold)
    division = divide(inspection.node, split)
    moment = Moment(setup, int(grown(setup).position[node]), node, division, dial)
    shown, within = picture(moment, screen, inspect)
    controls = line(
        button("Back to the step", lambda: screen.clear(CANDIDATE, THRESHOLD)),
        dial.control(screen) if dial else None,
    )
    tabs = working_tabs(moment, division_notes(division, inspection), with_remaining=True)
    return Frame(
        judge_choice(division, inspection, _SUBJECT),
        row(shown, column(_candidates(setup, node, screen, split.feature), controls, tabs, share=10)),
        within=within,
        dial=dial.dial(measures_of(inspection), _SUBJECT) if dial else None,
    )


def _asker(
    setup: TreeSetup, node: int, screen: Screen, inspect: Callable[[int], None]
) -> Callable[[], Question] | None:
    """Which split is best? The guesses stand in the table's order, which gives nothing away."""
    tree, view = grown(setup), node_view(setup, node)
    inspection = view.inspection
    if not inspection.candidates or any(path == tree.path(node) for path, _ in setup.moves):
        return None

    def ask() -> Question:
        moment = Moment(setup, int(tree.position[node]), node, is_asked=True)
        offered = sorted(inspection.candidates[:_MOST_GUESSES], key=lambda each: each.split.feature)
        options = [split_text(each.split, tree.features) for each in offered]
        right = [at for at, each in enumerate(offered) if each.is_best] if view.division else [len(offered)]
        shown, within = picture(moment, screen, inspect)
        offers = offers_table([divide(inspection.node, each.split) for each in offered])
        return Question(
            f"Which split is best here, by {inspection.settings.scoring.score_name}?",
            row(shown, column(offers, share=10)),
            [*options, "None: a leaf"],
            right,
            within,
        )

    return ask


STEPS = View(frame, lambda setup: len(grown(setup).preorder) + 1, selection=[NODE, CANDIDATE, THRESHOLD])
