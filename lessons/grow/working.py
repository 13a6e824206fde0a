"""The arithmetic of the node in view, in tabs of a screenful each."""

from collections.abc import Sequence

from core.explain.growth import impurities_working, penalty_for, score_working
from lessons.common.growing import node_view
from lessons.grow.children import children_table, measures_of, rounding_note
from lessons.grow.picture import Moment
from render.frame import Panel, Tabs, Working, column
from render.markup import fine_print

_MOST_LINES = 5  # of working in one tab


def working_tabs(moment: Moment, notes: Sequence[str], with_remaining: bool = False) -> Tabs:
    """`with_remaining` gives the children's weighted impurity a line of its own."""
    assert moment.node is not None
    view, division, links = node_view(moment.setup, moment.node), moment.division, moment.links
    inspection, criterion = view.inspection, view.inspection.settings.scoring
    measures, said = measures_of(inspection), fine_print(notes)
    children = children_table(inspection.node, division, measures, links)
    if division is None:
        return Tabs({"Arithmetic": column(Working(view.explanation.working), children, said)})
    impurities = impurities_working(division, criterion.measure, links)
    penalty = penalty_for(inspection, division.split.feature)
    score = score_working(division, criterion, penalty, links, with_remaining)
    tabs: dict[str, Panel] = {"Arithmetic": column(Working([*impurities, *score]), said)}
    # A variance's line is twice as tall as an entropy's, and two lines of fine print take the room of one.
    lines = len(impurities) * (1.4 if criterion.is_regression else 1) + len(score) + len(said) // 200
    if lines > _MOST_LINES + 1:
        tabs = {"Impurities": column(Working(impurities), said), "Score": column(Working(score))}
    if moment.dial is None:
        return Tabs(tabs | {"Children": column(children, rounding_note(division, measures))})
    # What follows a drag comes first.
    dragged = {"Children": column(children, moment.dial.plots())}
    return Tabs(dragged | tabs | {"Every threshold": column(*moment.dial.listing())})
