"""Bias and variance, measured: one model a step, fitted to many training sets."""

from dataclasses import dataclass

import numpy as np

from core.data.generators import FEWEST_ROWS
from core.ensembles.bias_variance import (
    MODELS,
    Decomposition,
    TrainingSets,
    decompose,
    resampled_sets,
    sine_sets,
)
from core.notation import as_printed, count, decimal
from lessons.bagging.forest_wording import PARTS, parts_sentence, parts_working
from lessons.common.guesses import which_way
from lessons.common.plane import extent
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import Source, to_split
from render import palette
from render.frame import Frame, Panel, Question, Working, column, row
from render.layers import Dots, Layer, Lines
from render.markup import fine_print, heading, inked, tag
from render.plane import Axis, Plane
from render.tables import table

MOST_MEMBERS = 100

_SETS = 20
_MOST_CELLS = 5_000  # rows × features of one set
_COLOURS = (palette.BAD, palette.ACCENT, palette.GREY)  # of the PARTS


@dataclass(frozen=True)
class Measuring:
    source: Source
    members: int


@remembered
def _sets(source: Source) -> TrainingSets:
    if source.name == "sine":
        return sine_sets(_SETS, max(FEWEST_ROWS, min(source.size // 3, 1_000)), source.noise, source.seed)
    data = to_split(source)
    return resampled_sets(data, _SETS, source.seed, _MOST_CELLS // max(len(data.features), len(data.classes)))


@remembered
def _parts(measuring: Measuring, model: str) -> Decomposition:
    sets = _sets(measuring.source)
    seconds = _SETS * measuring.members * tree_seconds(sets.sets[0])
    arguments = (sets, model, measuring.members, measuring.source.seed)
    return Job(f"Fitting {_SETS} training sets", seconds, decompose, arguments, reports=True).result()


def frame(measuring: Measuring, step: int, screen: Screen) -> Frame:
    models = {model: _parts(measuring, model) for model in list(MODELS)[: step + 1]}
    model, parts = list(models.items())[-1]
    sets, is_known = parts.source.sets, parts.source.noise is not None
    drawn = "fresh draws of the wave" if is_known else "random halves of the rows that do not judge"
    notes = [f"The sets are {drawn}, of {count(len(sets[0]), 'row')} each."]
    if is_known:
        notes.append(
            f"The grey part of each bar is the noise, {decimal(parts.noise)}, which no model removes."
        )
    else:
        notes.append("With no known truth, bias² cannot be told from noise.")
    key = f"Grey: the {len(sets)} fits. Purple: their mean. Green: {'the truth' if is_known else 'y'}."
    side = column(
        heading("The squared error, in its parts"),
        _table(models, is_known),
        Working(parts_working(parts)),
        fine_print([" ".join(notes)]),
    )
    stage = row(column(_fan(parts, MODELS[model].title), fine_print([key]), share=4 / 3), side)
    return Frame(
        parts_sentence(parts, model), stage, question=(lambda: _question(models, key)) if step else None
    )


def _question(models: dict[str, Decomposition], key: str) -> Question:
    *_, (shown, before), (coming, after) = models.items()
    return which_way(
        f"These fits have a variance of {decimal(before.variance)}. "
        f"{MODELS[coming].title} next: how will the variance compare?",
        column(_fan(before, MODELS[shown].title), fine_print([key])),
        as_printed(before.variance),
        as_printed(after.variance),
    )


def _fan(parts: Decomposition, title: str) -> Plane:
    source, train = parts.source, parts.source.sets[0]
    # For classes, the probability given to each row's own class, whose truth is 1.
    fits, truth = (parts.fits * source.truth).sum(axis=2), np.ones(len(source.truth))
    y = Axis("p(the true class)", -0.05, 1.05)
    if train.is_regression:
        fits, truth = parts.fits[..., 0], source.truth[:, 0]
        y = Axis(train.target.name, *extent(np.concatenate([truth, *(each.y for each in source.sets)])))
    if len(train.features) == len(train.numeric) == 1 and train.is_regression:
        order = source.points[:, 0].argsort(kind="stable")
        across, name = source.points[order, 0], train.feature_names[0]
    else:
        order = np.lexsort([fits.mean(axis=0), truth])
        across, name = np.arange(1.0, len(order) + 1), "the rows that judge, in order"
    layers: list[Layer] = [
        *(Lines(across, fit[order], width=1, opacity=0.45, key=f"fit{n}") for n, fit in enumerate(fits)),
        Dots(across, truth[order], palette.GOOD, 5)
        if source.noise is None
        else Lines(across, truth[order], palette.GOOD, 3, dashed=True),
        Lines(across, fits.mean(axis=0)[order], palette.ACCENT, 3.5, key="mean"),
    ]
    return Plane(
        Axis(name, *extent(across)), y, layers, f"{title}: its fits, fanning around the truth.", title
    )


def _table(models: dict[str, Decomposition], is_known: bool) -> Panel:
    top, last = max(parts.error for parts in models.values()) or 1, len(models) - 1
    rows: list[list[str]] = [[model.title, "", "", "", ""] for model in MODELS.values()]
    for place, parts in enumerate(models.values()):
        pieces, figures, sizes = [], [], (parts.bias, parts.variance, parts.noise)[: 2 + is_known]
        for size, colour, part in zip(sizes, _COLOURS, PARTS, strict=False):
            link = part if place == last else None  # the working is the last model's
            pieces.append(
                tag("span", style=f"width:{100 * size / top:.1f}%;background:{colour}", data_link=link)
            )
            figures.append(tag("span", decimal(size), data_link=link))
        rows[place][1:] = [tag("div", *pieces, kind="sw-parts"), *figures[:2], decimal(parts.error)]
    bias, variance = (inked("■ ", colour) for colour in _COLOURS[:2])
    header = ["Model", "", bias + ("Bias²" if is_known else "Bias² + noise"), variance + "Variance", "Error"]
    steps = [{"data_step": place} for place in range(len(rows))]
    return table(header, rows, "lbrrr", [last], "The parts of each model's error", "sw-spaced", steps)


BIAS = View(frame, lambda _: len(MODELS), "Model")
