"""The criteria's trees side by side, and where they first differ."""

from dataclasses import replace

from core.explain.reading import judges, score_text
from core.notation import count
from core.trees.criteria import CRITERIA, criteria_for
from core.trees.reading import first_parting
from core.trees.routing import score
from core.trees.settings import with_criterion
from core.trees.tree import Path
from lessons.common.examples import UNSEEN_SPLIT
from lessons.common.growing import TreeSetup, grown, node_view
from lessons.common.node_tables import candidates_table
from lessons.common.tree_view import tree_view
from lessons.grow.wording import parting_sentence
from lessons.kit.controls import control
from lessons.kit.fields import Role, Several
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, column, line, row
from render.markup import fine_print, heading, legend, link
from render.svg import Scene

CRITERIA_SHOWN = Several(
    "criteria", "Criteria", ("entropy", "gain-ratio", "gini"), Role.VIEW, style="buttons",
    options={name: CRITERIA[name].title for name in criteria_for(is_regression=False)},
)  # fmt: skip


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    usual = tuple(dict.fromkeys([*CRITERIA_SHOWN.default, setup.settings.criterion]))
    field = replace(CRITERIA_SHOWN, default=usual)
    tools = line(control(screen, field, labelled=False))
    if len(screen[field]) < 2:
        return Frame("Pick two or more criteria to compare.", tools=tools)
    rivals = {
        CRITERIA[name].title: replace(setup, settings=with_criterion(setup.settings, name), moves=())
        for name in screen[field]
    }
    trees, train = {title: grown(rival) for title, rival in rivals.items()}, setup.rows.train
    parting = first_parting(list(trees.values()), train)
    sides = (_side(title, rival, parting, screen) for title, rival in rivals.items())
    blind = link("impurity", "See a useful split that misclassification error cannot see", UNSEEN_SPLIT)
    key = line(legend(train.classes), blind if "error" in screen[field] else None)
    return Frame(parting_sentence(trees, parting), column(row(*sides), key), tools=tools)


def _side(title: str, setup: TreeSetup, parting: Path | None, screen: Screen) -> Panel:
    tree, rows = grown(setup), setup.rows
    judged, kind = judges(rows.train, rows.test)
    node, scene = tree.find(parting or ()) or 0, Scene()
    if parting is not None:
        scene = replace(scene, focus=node, badges={node: ("they differ here", -1)})
    view, size = node_view(setup, node), count(len(tree.leaves), "leaf", "leaves")
    return column(
        heading(f"{title}: {size}, {score_text(score(tree, judged), False)} on {kind} rows"),
        tree_view(screen, tree, scene, key=f"tree-{title}"),
        fine_print(["At the root:" if parting is None else "Where they differ:"]),
        replace(
            candidates_table(view.inspection, 3, bars=False, at_leaf=view.division is None), kind="sw-wraps"
        ),
    )


COMPARE = View(frame)
