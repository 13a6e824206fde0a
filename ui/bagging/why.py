"""Why it works: the members' errors beside the ensemble's, from stumps to full trees."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core.data.dataset import Dataset
from core.ensembles.depths import DEPTHS, DepthStudy, study_depths
from core.ensembles.pool import Progress
from core.explain.bagging import depth_name, depth_sentence, error_name, error_text
from core.explain.worked import count
from render import palette
from ui.cache import progress, remembered
from ui.charts import Figure, axis, chart, figure, line, marker
from ui.lesson import say
from ui.member_plots import error_axis
from ui.pools import Pooling
from ui.screen import Screen
from ui.source import load
from ui.text import fine_print, heading, paragraph, show, table

_IDEAS = (
    "An ensemble can only mend the mistakes that most of its members do not make.",
    "A deep tree fits the accidents of its sample. Another sample has other accidents, so the mistakes "
    "cancel: they are variance.",
    "A stump is too simple, and often in the same way whatever its sample. Those stay: they are bias.",
)
_OFFSET = 0.22  # of the two ends of a line from their depth's place


@remembered(32)
def _study(pooling: Pooling, *, report: Progress) -> DepthStudy:
    return study_depths(load(pooling.source), pooling.settings, pooling.label_noise, report)


def show_why(screen: Screen, pooling: Pooling) -> None:
    with progress("Training ensembles of every depth") as report:
        study = _study(replace(pooling, settings=replace(pooling.settings, depth=None)), report=report)
    data = load(pooling.source)
    sentence = depth_sentence(study, data)
    say(screen, sentence)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        chart(_by_depth(study, data, pooling.settings.members), sentence, screen.height, "depths")
    rows = [
        [depth_name(depth), *(error_text(error, data) for error in errors)]
        for depth, *errors in zip(DEPTHS, study.mean_alone, study.mean_together, study.gains, strict=True)
    ]
    splits = count(study.alone.shape[1], "random split")
    with right:
        show(
            heading(f"Test {error_name(data)}, over {splits}"),
            table(["Members", "Alone", "Together", "Gain"], rows, "lrrr", label="Error by depth"),
            fine_print(["Each thin line in the chart is one split.", *study.notices]),
            heading("Why"),
            *map(paragraph, _IDEAS),
        )


def _by_depth(study: DepthStudy, data: Dataset, members: int) -> Figure:
    """A line for each split, from its members' mean error to their ensemble's."""
    places = np.arange(len(DEPTHS))
    pairs = list(np.ndindex(study.alone.shape))
    x = [end for level, _ in pairs for end in (level - _OFFSET, level + _OFFSET, None)]
    y = [end for pair in pairs for end in (study.alone[pair], study.together[pair], None)]
    traces = [
        line(x, y, "", palette.GREY, showlegend=False, hoverinfo="skip", opacity=0.35),
        marker(places - _OFFSET, study.mean_alone, "a member alone, on average", palette.GREY, 22),
        marker(places + _OFFSET, study.mean_together, f"all {members} together", size=24, symbol="diamond"),
    ]
    names = axis(tickvals=places, ticktext=[depth_name(depth) for depth in DEPTHS], tickfont={"size": 16})
    return figure(traces, names, error_axis(data))
