"""Why it works: the members' errors beside the ensemble's, from stumps to full trees."""

from functools import partial

import numpy as np

from core.data.dataset import Dataset
from core.ensembles.depths import DEPTHS, DepthStudy, study_depths
from core.explain.bagging import error_name, error_text
from core.notation import count
from lessons.bagging.rivals import error_axis
from lessons.bagging.wording import depth_name, depth_sentence, gain_text, shown_gains
from lessons.common.pools import PoolSetup, run_study
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load, runs_text
from render import palette
from render.frame import Frame, Panel, Question, column, row
from render.layers import Boxes, Dots, Label, Layer, strokes
from render.markup import fine_print, heading, marks_legend, paragraph
from render.plane import Axis, Plane
from render.tables import table

_IDEAS = (
    "Mistakes that come from the accidents of a sample differ from member to member, so they can cancel. "
    "That is variance.",
    "Mistakes that most members make, as when they are too simple for the data, stay. That is bias.",
)
_OFFSET = 0.22  # of the two ends of a line from their depth's place
_PLACES = np.arange(len(DEPTHS))
_LINKS = [f"depth{depth}" for depth in DEPTHS]


@remembered
def _study(setup: PoolSetup) -> DepthStudy:
    pools = len(DEPTHS) * setup.experiment.affordable_splits
    return run_study("Training ensembles of every depth", setup, pools, study_depths)


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    study, data = _study(setup), load(setup.source)
    errors = zip(DEPTHS, study.mean_alone, study.mean_together, shown_gains(study, data), strict=True)
    rows = [
        [depth_name(depth), error_text(alone, data), error_text(together, data), gain_text(gain, data)]
        for depth, alone, together, gain in errors
    ]
    own: list[dict[str, object]] = [{"data_link": link} for link in _LINKS]
    numbers = column(
        heading(f"Test {error_name(data)}, over {runs_text(setup.source, study.splits)}"),
        table(["Members", "Alone", "Together", "Gain"], rows, "lrrr", (), "Error by depth", "roomy", own),
        fine_print(study.notices),
        heading("What can be gained"),
        *map(paragraph, _IDEAS),
        share=2,
    )
    stage = row(_picture(study, data, setup.settings.members), numbers)
    return Frame(depth_sentence(study, data), stage, question=partial(_which_gains_more, study, data))


def _picture(study: DepthStudy, data: Dataset, members: int | None) -> Panel:
    """A line for each split, from its members' mean error to their ensemble's. With None, only its start."""
    top = float(max(study.alone.max(), study.together.max())) or 0.1
    left, right = _PLACES - _OFFSET, _PLACES + _OFFSET
    layers: list[Layer] = [
        Boxes(_PLACES - 0.45, -np.inf, _PLACES + 0.45, np.inf, [palette.GREY] * len(DEPTHS), 0.06, _LINKS)
    ]
    key, means = [("●", palette.GREY, "a member alone, on average")], [(left, study.mean_alone)]
    if members:
        starts, ends = left.repeat(study.splits), right.repeat(study.splits)
        layers += [
            strokes(starts, study.alone.ravel(), ends, study.together.ravel(), width=1, opacity=0.4),
            strokes(left, study.mean_alone, right, study.mean_together, colour=palette.ACCENT, width=3),
            Dots(right, study.mean_together, palette.ACCENT, 20, "diamond"),
        ]
        key += [("◆", palette.ACCENT, f"{count(members, 'member')} together")]
        key += [("—", palette.GREY, "one run")]
        means.append((right, study.mean_together))
    layers.append(Dots(left, study.mean_alone, palette.GREY, 18))
    layers += [
        Label(x, y + 0.02 * top, error_text(y, data))
        for xs, ys in means
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
    ]
    x = Axis("the members", -0.5, len(DEPTHS) - 0.5, [depth_name(depth) for depth in DEPTHS])
    alt = "The error of members alone and together, for trees of each depth."
    return column(Plane(x, error_axis(data, 1.1 * top), layers, alt), marks_legend(key), share=3)


def _which_gains_more(study: DepthStudy, data: Dataset) -> Question:
    stumps, *_, full = shown_gains(study, data)
    is_even = max(stumps, full) <= 0 or bool(np.isclose(stumps, full, atol=0))
    return Question(
        f"These are the members alone. Whose {error_name(data)} falls more when they are combined?",
        _picture(study, data, None),
        ["Stumps", "Full trees", "Neither"],
        [2 if is_even else int(full > stumps)],
    )


WHY = View(frame)
