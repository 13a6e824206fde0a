"""Add one member a step: its sample, its tree and its regions, and what the ensemble makes of it."""

import numpy as np
import streamlit as st
from markupsafe import Markup

from core.arrays import Floats
from core.ensembles.curves import Growth
from core.ensembles.evaluation import Evaluation
from core.explain.bagging import gain_sentence, sample_sentence, share_working
from render import palette
from ui.bagging.sample import draws_grid, features_grid
from ui.cache import remembered
from ui.charts import Figure, Trace, axis, chart, line, rows_line
from ui.lesson import say, work
from ui.member_plots import canvas, error_curves, show_key, show_member, side_by_side
from ui.plane import extent, plotted_rows, points
from ui.pools import Pooling, fitted
from ui.screen import Screen
from ui.stepper import stepper
from ui.text import show

_SAMPLE_HEIGHT = 240
_PLANE_SHARE = 0.54  # of the height


def show_steps(screen: Screen, pooling: Pooling) -> None:
    trial = fitted(pooling)
    pool, role = trial.pool, "test" if pooling.holds_out else "training"
    index = stepper(screen, len(pool), "Member")
    say(screen, f"{sample_sentence(pool, index)} {gain_sentence(trial.on_test, index, role)}")

    left, right = st.columns([2, 3], gap="medium")
    with left:
        with st.container(height=_SAMPLE_HEIGHT, border=False):
            show(_sample(pooling, index))
            work(screen, share_working(pool, index))
        show_member(screen, pool.members[index], screen.height - _SAMPLE_HEIGHT - 8)
    with right:
        plane_height = int(screen.height * _PLANE_SHARE)
        planes, note = _planes(pooling, index)
        chart(planes, f"Member {index + 1} beside the ensemble so far. {note}", plane_height, "planes")
        key_height = show_key(pool.data.classes, [note, *trial.notices])
        alt = "The error of each member, and of the ensemble as members join."
        chart(_errors(trial, role, index), alt, screen.height - plane_height - key_height - 12, "errors")


@remembered(256)
def _sample(pooling: Pooling, index: int) -> Markup:
    pool = fitted(pooling).pool
    return features_grid(pool, index) if pool.draws is None else draws_grid(pool, index)


def _planes(pooling: Pooling, index: int) -> tuple[Figure, str]:
    """The member beside the ensemble, and a note on what is plotted."""
    trial, drawn = fitted(pooling), canvas(pooling)
    pool, test, judged = trial.pool, trial.test, trial.on_test
    data, role = pool.data, "Test" if pooling.holds_out else "Training"
    titles = [f"Member {index + 1}", f"The {'mean' if data.is_regression else 'vote'} of {index + 1}"]
    if drawn.backdrop:
        times = np.ones(len(data)) if pool.draws is None else pool.draws[index]
        rows, classes = plotted_rows(data), len(data.classes)
        size = 10 if len(data) < 40 else 6
        sample = points(data, drawn.axes, rows[times[rows] > 0], size * np.sqrt(times))
        panels = [
            [drawn.shading(drawn.backdrop.alone[index], classes), *sample],
            [drawn.vote_shading(pool, index), *points(data, drawn.axes, rows, size)],
        ]
        notes = [
            "Training rows." if pool.draws is None else "Training rows, on the left sized by their draws."
        ]
        notes += ["Fainter is a closer vote."] * bool(classes) + drawn.notes(data)
        return side_by_side(titles, panels, *drawn.frame(data)), " ".join(notes)
    answers = (judged.alone[index], judged.together[index])
    if data.is_regression:
        span = extent(np.concatenate([data.y, test.y]))
        x, y = axis(data.target.name, range=span), axis("predicted", range=span)
        panels = [_against_truth(judged, said, span) for said in answers]
        return side_by_side(titles, panels, x, y), f"{role} rows: the nearer the diagonal, the better."
    dots = points(drawn.placed(test), drawn.axes, plotted_rows(test))
    panels = [[*dots, drawn.rings(test, said != test.y, 15)] for said in answers]
    note = " ".join([f"{role} rows; the wrong ones are ringed.", *drawn.notes(test)])
    return side_by_side(titles, panels, *drawn.frame(test)), note


def _against_truth(judged: Growth, said: Floats, span: tuple[float, float]) -> list[Trace]:
    style = {"color": palette.NUMBER, "size": 6, "line": {"width": 0.6, "color": "#30343c"}}
    dots = {"type": "scatter", "mode": "markers", "x": judged.data.y, "y": said, "marker": style, "name": ""}
    return [line(span, span, "", palette.GREY, "dot", hoverinfo="skip"), dots]


def _errors(trial: Evaluation, role: str, index: int) -> Figure:
    judged, dots = trial.on_test, {"color": palette.GREY, "size": 7, "opacity": 0.7}
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": "each member",
            "y": judged.member_errors,
            "marker": dots,
        },
        rows_line(None, judged.errors, role) | {"name": f"ensemble, {role}"},
    ]
    if trial.on_out_of_bag:
        traces.append(line(None, trial.on_out_of_bag.errors, "ensemble, out of bag", palette.ACCENT))
    return error_curves(traces, trial.pool.data, "members", index)
