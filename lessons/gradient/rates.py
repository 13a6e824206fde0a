"""The rate against the number of rounds, with and without subsampling, stopped on the validation rows."""

from dataclasses import replace

from core.errors import InputError
from core.explain.gradient_steps import stopping_sentence, variant_name
from core.explain.worked import count, decimal
from lessons.gradient.model import Boosted, BoostSetup, Shown, boosted
from lessons.gradient.plots import loss_figure, model_plane
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.charts import Chart, Figure, curve, rows_colour
from render.frame import Frame, Panel, column, row
from render.layers import Dots, Label, Lines, upright
from render.markup import fine_print, legend
from render.tables import table

# The rate and the share of the rows, for each step.
_VARIANTS = ((1.0, 1.0), (0.3, 1.0), (0.1, 1.0), (0.03, 1.0), (0.1, 0.5))
_DASHES = ("solid", "dash", "dashdot", "solid", "dot")


def _runs(setup: BoostSetup) -> list[Boosted]:
    if setup.rows.validation is setup.rows.train:
        raise InputError("Stopping needs validation rows, and this table is too small to hold any out.")
    variants = (replace(setup.settings, learning_rate=rate, subsample=share) for rate, share in _VARIANTS)
    runs = [boosted(replace(setup, settings=settings)) for settings in variants]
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
        Label(best, validation[best], "stop"),
    ]
    chart = Chart(_curves(shown.setup), "The validation loss after each round, for each rate.", layers)
    note = "Thin lines are validation losses. The thick one is in view, with its training loss dashed below."
    planes = (
        model_plane(run, best, shown.score, f"Stopped after {count(best, 'round')}"),
        model_plane(run, len(run.model), shown.score, f"After all {len(run.model)}"),
    )
    stage = row(
        column(chart, fine_print([note]), _table(runs, step), share=3),
        column(*planes, legend(run.model.data.classes, " ".join(run.notices)), share=2),
    )
    return Frame(stopping_sentence(run.model, validation), stage)


@remembered
def _curves(setup: BoostSetup) -> Figure:
    runs = _runs(setup)
    traces = [
        curve(
            None,
            run.losses["validation"],
            variant_name(run.model.settings),
            palette.along_scale(place / 6),
            dash,
        )
        for place, (run, dash) in enumerate(zip(runs, _DASHES, strict=True), start=1)
    ]
    thin = [trace | {"line": trace["line"] | {"width": 1.3}} for trace in traces]
    # At a rate of 1 the loss may run away, and would flatten the other curves.
    start, highest = max(each[0] for each in runs[0].losses.values()), max(each["y"].max() for each in traces)
    return loss_figure(thin, runs[0].model.loss.title, min(max(start, highest), 2 * start))


def _table(runs: list[Boosted], step: int) -> Panel:
    roles = [role for role in ("validation", "test") if role in runs[0].losses]
    rows = []
    for run in runs:
        best = int(run.losses["validation"].argmin())
        figures = [*(run.losses[role][best] for role in roles), run.losses[roles[-1]][-1]]
        rows.append([variant_name(run.model.settings).capitalize(), str(best), *map(decimal, figures)])
    header = [
        "",
        "Stop after",
        *(f"{role.capitalize()} there" for role in roles),
        f"{roles[-1].capitalize()} at the end",
    ]
    steps = [{"data_step": index} for index in range(len(runs))]
    return table(header, rows, "l" + "r" * (len(header) - 1), [step], "Where each rate stops", "dense", steps)


RATES = View(frame, lambda _: len(_VARIANTS))
