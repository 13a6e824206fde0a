"""Watch the algorithm: one node a step, in pre-order."""

import streamlit as st
from markupsafe import Markup

from core.explain.reading import summary
from core.explain.worked import listing
from core.trees.inspection import Division
from core.trees.reading import plot_axes
from render.svg import Scene
from ui.cache import remembered
from ui.charts import Figure, chart
from ui.fields import Choice, Role
from ui.grow.use import rules_table
from ui.growing import Growing, grown, node_view
from ui.lesson import say, work
from ui.node_tables import candidates_table, impurity_table, rows_table
from ui.plane import plane_notes
from ui.screen import Screen
from ui.stepper import stepper
from ui.text import fine_print, heading, legend, legend_wrap, show
from ui.tree_plots import cut_plane
from ui.tree_view import nodes_field, tree_view

NODE = nodes_field("node", Role.POSITION)
BELOW = Choice(
    "below", "Under the tree", "plot", Role.VIEW, options={"plot": "Plot", "rows": "Rows"}, style="buttons"
)
TREE_SHARE = 0.54  # of the left column's height


def show_steps(screen: Screen, growing: Growing) -> None:
    tree, rows = grown(growing), growing.rows
    picked = nodes_field(NODE.name, NODE.role, tree)
    step = stepper(screen, tree.nodes + 1, then=lambda: screen.clear(picked))
    node = next(iter(screen[picked]), int(tree.preorder[step]) if step < tree.nodes else None)
    decided = max(step, -1 if node is None else int(tree.position[node])) + 1
    view = None if node is None else node_view(growing, node)
    say(screen, view.explanation.sentence if view else summary(tree, rows.train, rows.test))

    def inspect(clicked: int) -> None:
        screen[picked] = () if screen[picked] == (clicked,) else (clicked,)

    left, right = st.columns([11, 10], gap="medium")
    with left:
        tree_height = int(screen.height * TREE_SHARE)
        tree_view(screen, tree, Scene(focus=node, grown=decided), tree_height, inspect)
        under_tree(screen, growing, decided, node, None, screen.height - tree_height)
    with right, st.container(height=screen.height, border=False):
        if view is None or node is None:
            show(heading("The tree as rules"), rules_table(tree))
            return
        show(_node_tables(growing, node))
        work(screen, view.explanation.working)


@remembered(128)
def _node_tables(growing: Growing, node: int) -> Markup:
    view = node_view(growing, node)
    inspection, ranked = view.inspection, Markup()
    if inspection.candidates:
        height = 122 if len(inspection.candidates) > 4 else None
        ranked = candidates_table(inspection, height, at_leaf=view.division is None)
    impurities = impurity_table(inspection.node, view.division, growing.settings.scoring.measure)
    return Markup('<div class="sw-stack">{}{}{}</div>').format(
        ranked, impurities, fine_print(view.explanation.notes)
    )


def under_tree(
    screen: Screen, growing: Growing, decided: int, node: int | None, tried: Division | None, height: int
) -> None:
    """The plot or the rows. `tried` is a split to draw in place of the node's own."""
    tree, train = grown(growing), growing.rows.train
    feature = tried.split.feature if tried else _tested(growing, decided, node)
    height -= 2 * legend_wrap(train.classes)  # a long one also moves under the buttons
    if not len(train.numeric):
        show(legend(train.classes), _rows(growing, node, feature, height - 36))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        below = screen.control(BELOW, label_visibility="collapsed")
        axes = plot_axes(tree, train, feature)
        notes = " ".join(plane_notes(train, axes)) if below == "plot" else ""
        show(legend(train.classes, notes))
    if below == "rows":
        show(_rows(growing, node, feature, height - 50))
        return
    alt = (
        f"The training rows by {listing([train.features[f].name for f in axes])}, "
        "with the tree's cuts so far."
    )
    chart(_plot(growing, decided, node, tuple(axes), tried), alt, height - 46, "plane")


def _tested(growing: Growing, decided: int, node: int | None) -> int | None:
    tree = grown(growing)
    return (
        None
        if node is None or tree.is_leaf[node] or tree.position[node] >= decided
        else int(tree.feature[node])
    )


def _plot(
    growing: Growing, decided: int, node: int | None, axes: tuple[int, ...], tried: Division | None
) -> Figure:
    view = None if node is None else node_view(growing, node)
    own = view.division if view and _tested(growing, decided, node) is not None else None
    return cut_plane(
        grown(growing),
        growing.rows.train,
        axes,
        decided,
        node,
        view.inspection.node if view else None,
        tried or own,
    )


@remembered(128)
def _rows(growing: Growing, node: int | None, feature: int | None, height: int) -> Markup:
    return rows_table(
        node_view(growing, node or 0).inspection.node, [] if feature is None else [feature], height
    )
