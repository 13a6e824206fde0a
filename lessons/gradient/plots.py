"""The pictures that several views share: the model among its rows, a round's residuals, and the losses."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats, first_best
from core.ensembles.gradient import BoostedModel
from core.ensembles.gradient_inspection import Fit
from core.ensembles.losses import targets
from core.explain.gradient import dust, scored_class
from core.trees.tree import Tree
from lessons.common.maps import BOTH
from lessons.common.plane import extent, plane_axes, points, ramp_of
from lessons.common.sums import Canvas, follow_mark
from lessons.common.tree_plots import tree_layers, whole_box
from lessons.gradient.model import Boosted
from render import palette
from render.charts import Figure, Trace, axis, figure
from render.layers import Layer, Lines, strokes
from render.plane import Axis, Plane
from render.ramp import Ramp


def model_plane(
    run: Boosted, done: int, score: int, title: str, under: Sequence[Layer] = (), followed: int | None = None
) -> Plane:
    """The model after so many rounds, among the training rows. `under` goes beneath a plot of heights."""
    model, canvas, data = run.model, run.canvas, run.model.data
    alt, pick = f"{title}, among the training rows.", None if followed is None else "follow"
    if canvas.is_map:
        ramp, drawn = ramp_of(data, BOTH), run.drawn(done)
        said = canvas.shading(drawn[:, 0], ramp) if ramp else _regions(canvas, model.read(drawn))
        marks = [] if followed is None else [follow_mark(*data.X[followed])]
        layers = [said, points(data, BOTH, canvas.rows), *marks]
        return Plane(*plane_axes(data, BOTH), layers, alt, title, pick=pick, ramp=ramp)
    y = targets(data)[:, score]
    curve = canvas.trace(model.loss.expected(run.drawn(done))[:, score], key="model")
    marks = [] if followed is None else [follow_mark(canvas.across[followed], y[followed])]
    if data.is_regression:
        heights = Axis(data.target.name, *extent(np.append(y, model.start)))
    else:
        heights = Axis(f"p({scored_class(model, score)})", -0.08, 1.08)
    return Plane(canvas.x, heights, [*under, canvas.dots(y), curve, *marks], alt, title, pick=pick)


def _regions(canvas: Canvas, probabilities: Floats) -> Layer:
    second, first = np.sort(probabilities, axis=1)[:, -2:].T
    return canvas.regions(first_best(probabilities), first - second)


def residual_map(run: Boosted, fit: Fit, tree: Tree, stressed: Floats, title: str, followed: int) -> Plane:
    """A round's residuals over two features, in the partition of the tree that is fitted to them."""
    data, rows, ramp = run.model.data, run.canvas.rows, Ramp.around_zero("residual", fit.residuals)
    dots = points(data, BOTH, rows, opacity=0.15 + 0.8 * stressed)
    whole, coloured = whole_box(data, BOTH), replace(dots, colour=ramp.colours(fit.residuals[rows]))
    layers = [*tree_layers(tree, BOTH, whole, ramp=ramp, dots=[coloured]), follow_mark(*data.X[followed])]
    return Plane(*plane_axes(data, BOTH), layers, f"{title}.", title, pick="follow", ramp=ramp)


def arrows(run: Boosted, tails: Floats, heads: Floats) -> Lines:
    """One for each plotted row. tails, heads: (rows,)."""
    rows = run.canvas.rows
    x = run.canvas.across[rows]
    return strokes(
        x, tails[rows], x, heads[rows], colour=palette.BAD, width=1, opacity=0.6, arrows=True, key="r"
    )


def residual_plane(run: Boosted, fit: Fit, stressed: Floats, title: str, more: Sequence[Layer]) -> Plane:
    """A round's residuals. stressed: (rows,), from 0 for a faded row to 1.

    Its axis is the first round's, so that the residuals are seen to shrink, until they are too small to read.
    """
    first = run.fit(0, fit.score).residuals
    reach = max(3 * np.abs(fit.residuals).max(), 0.01 * np.abs(first).max())
    spread = np.concatenate([first.clip(-reach, reach), fit.residuals, [0]])
    zero = strokes(-np.inf, 0, np.inf, 0, width=1)
    dots = run.canvas.dots(fit.residuals, 0.15 + 0.75 * stressed)
    return Plane(run.canvas.x, Axis("residual", *extent(spread)), [zero, dots, *more], f"{title}.", title)


def without_dusty_outputs(model: BoostedModel, tree: Tree) -> Tree:
    """For drawing: residuals that cancel have a mean of 0."""
    is_dust = (np.abs(tree.output) < dust(model)) & (tree.output != 0)
    return replace(tree, output=np.where(is_dust, 0, tree.output)) if is_dust.any() else tree


def loss_figure(traces: Sequence[Trace], title: str, top: float, has_legend: bool = True) -> Figure:
    """From traces of the loss at the start and after each round."""
    rounds = len(traces[0]["y"]) - 1
    x = axis("rounds", range=(0, rounds * 1.02), showgrid=False, **({"dtick": 1} if rounds < 10 else {}))
    y = axis(title, range=(0, 1.05 * top or 1))
    return figure([trace | {"x": np.arange(rounds + 1)} for trace in traces], x, y, showlegend=has_legend)
