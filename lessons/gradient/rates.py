"""The rate against the number of rounds, with and without subsampling, stopped on the validation rows."""

from dataclasses import replace

import numpy as np

from core.errors import InputError
from core.notation import count, decimal
from lessons.gradient.model import Boosted, BoostSetup, Shown, stopped
from lessons.gradient.plots import loss_figure, model_plane
from lessons.gradient.wording import stopping_sentence, variant_name
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.charts import Chart, Figure, curve, rows_colour
from render.frame import Frame, Panel, Question, column, row
from render.layers import Dots, Label, Lines, upright
from render.markup import fine_print, inked, legend
from render.plane import Axis, Plane
from render.ramp import Ramp
from render.tables import table

# The rate and the share of the rows, for each step.
_VARIANTS = ((1.0, 1.0), (0.3, 1.0), (0.1, 1.0), (0.03, 1.0), (0.1, 0.5))
_COLOURS = Ramp("", 0, 6).colours(range(1, len(_VARIANTS) + 1))


def _runs(setup: BoostSetup) -> list[Boosted]:
    if setup.rows.validation is setup.rows.train:
        raise InputError("Stopping needs validation rows, and this table is too small to hold any out.")
    variants = (replace(setup.settings, learning_rate=rate, subsample=share) for rate, share in _VARIANTS)
    runs = [stopped(replace(setup, settings=settings)) for settings in variants]
    if "validation" not in runs[0].losses:
        raise InputError("None of the validation rows has a class that the training rows have.")
    return runs


def frame(shown: Shown, step: int, screen: Screen) -> Frame:
    runs = _runs(shown.setup)
    run = runs[step]
    validation, rounds = run.losses["validation"], range(len(run.model) + 1)
    best = int(validation.argmin())
    layers = [
        Lines(rounds, run.losses["training"], rows_colour("training"), dashed=True, key="training"),
        Lines(rounds, validation, palette.ACCENT, 4, key="validation"),
        upright(best),
        Dots(best, validation[best], size=13, key="best"),
        Label(
            best + (0.04 if best < len(rounds) / 2 else -0.04) * len(rounds), np.inf, "stop", palette.ACCENT
        ),
    ]
    chart = Chart(_curves(shown.setup), "The validation loss after each round, for each rate.", layers)
    note = "Solid lines are validation losses. The thick one is in view, and its training loss is dashed."
    planes = (
        model_plane(run, best, shown.score, f"Stopped after {count(best, 'round')}"),
        model_plane(run, len(run.model), shown.score, f"After round {len(run.model)}, the last"),
    )
    stage = row(
        column(chart, fine_print([note]), _table(runs, step), share=3),
        column(*planes, legend(run.model.data.classes, " ".join(run.notices)), share=2),
    )
    return Frame(stopping_sentence(run.model, validation), stage, question=lambda: _question(run))


def _question(run: Boosted) -> Question:
    training, rounds, loss = run.losses["training"], len(run.model), run.model.loss.title
    best, early = int(run.losses["validation"].argmin()), rounds // 4
    spans = {
        f"By round {early}" if early else "At the start": range(early + 1),
        "Later, but before the end": range(early + 1, rounds),
    }
    spans = {title: span for title, span in spans.items() if span} | {
        "At the last round": range(rounds, rounds + 1)
    }
    curve_ = Lines(range(rounds + 1), training, rows_colour("training"), dashed=True)
    axes = Axis("rounds", 0, rounds), Axis(f"training {loss}", 0, 1.05 * float(training.max()) or 1)
    return Question(
        f"This is the training {loss} ({variant_name(run.model.settings)}). "
        "When is it least on validation rows?",
        column(Plane(*axes, [curve_], "The training loss after each round.", share=1)),
        list(spans),
        [place for place, span in enumerate(spans.values()) if best in span],
    )


@remembered
def _curves(setup: BoostSetup) -> Figure:
    runs = _runs(setup)
    traces = [
        curve(None, run.losses["validation"], variant_name(run.model.settings), colour)
        for run, colour in zip(runs, _COLOURS, strict=True)
    ]
    thin = [trace | {"line": trace["line"] | {"width": 1.3}} for trace in traces]
    # At a rate of 1 the loss may run away, and would flatten the other curves.
    start, highest = max(each[0] for each in runs[0].losses.values()), max(each["y"].max() for each in traces)
    return loss_figure(thin, runs[0].model.loss.title, min(max(start, highest), 2 * start), has_legend=False)


def _table(runs: list[Boosted], step: int) -> Panel:
    roles = [role for role in ("validation", "test") if role in runs[0].losses]
    rows = []
    for place, run in enumerate(runs):
        colour = palette.ACCENT if place == step else _COLOURS[place]
        key = inked("━ ", colour)
        best = int(run.losses["validation"].argmin())
        figures = [*(run.losses[role][best] for role in roles), run.losses[roles[-1]][-1]]
        rows.append([key + variant_name(run.model.settings).capitalize(), str(best), *map(decimal, figures)])
    header = [
        "",
        "Stop after",
        *(f"{role.capitalize()} there" for role in roles),
        f"{roles[-1].capitalize()} at the end",
    ]
    steps = [{"data_step": index} for index in range(len(runs))]
    return table(header, rows, "l" + "r" * (len(header) - 1), [step], "Where each rate stops", "dense", steps)


RATES = View(frame, lambda _: len(_VARIANTS))
