"""What drawing features buys: a forest beside bagging and one tree, and forests that draw more or fewer."""

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.bagging import features_drawn
from core.ensembles.forest import MOST_DRAWS, DrawStudy, compare_with_bagging, study_draws
from core.explain.bagging import error_name, error_text
from core.notation import as_printed, count, decimal
from lessons.bagging.forest_wording import comparison_sentence, correlation_sentence
from lessons.bagging.wording import shown_error
from lessons.common.guesses import which_way
from lessons.common.plane import extent
from lessons.common.pools import PoolSetup, run_study
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load, runs_text
from render import palette
from render.frame import Frame, Question, column, row
from render.layers import Dots, Label, Layer, Lines, upright
from render.markup import fine_print, heading, paragraph
from render.plane import Axis, Plane
from render.tables import table

_RIVALS = (("One tree", palette.GREY), ("Bagging", palette.GOOD), ("Random forest", palette.ACCENT))
_IDEAS = (
    "A deep tree follows the accidents of its rows.",
    "Trees grown on different samples err in different places, so together they are steadier.",
    "Bagged trees tend to open with the same strong features. Drawing features makes them differ more.",
)


def error_axis(data: Dataset, top: float) -> Axis:
    return Axis(f"test {error_name(data)}", 0, float(top) or 1, is_percent=not data.is_regression)


@remembered
def _compared(setup: PoolSetup) -> Floats:
    return run_study(
        "Training the rivals", setup, 2 * setup.experiment.affordable_splits, compare_with_bagging
    )


def rivals_frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    curves, data, members = _compared(setup), load(setup.source), setup.settings.members
    trees = np.arange(1, members + 1)
    layers: list[Layer] = []
    for place, (title, colour) in enumerate(_RIVALS[: step + 1]):
        at = members * (2 + place) // 5  # apart, as the curves may run together
        is_lowest = place == 2 and curves[2, at] < curves[1, at]
        layers += [
            Lines(trees, curves[place], colour, 3, dashed=place == 0),
            Dots(members, curves[place, -1], colour),
            Label(trees[at], curves[place, at] - 0.16 * curves.max() * is_lowest, title, colour),
        ]
    x, y = Axis("trees", 0.5, members + 0.5), error_axis(data, 1.12 * curves.max())
    alt = "The test error of one tree, and of bagging and a forest as trees join."
    rows = [
        [title, error_text(errors[-1], data)]
        for (title, _), errors in zip(_RIVALS[: step + 1], curves, strict=False)
    ]
    side = column(
        heading(f"Over {runs_text(setup.source, setup.experiment.affordable_splits)}"),
        table(["Model", f"Test {error_name(data)}"], rows, "lr", [step], "Test errors", "roomy"),
        *map(paragraph, _IDEAS[: step + 1]),
    )
    sentence = comparison_sentence(curves, step, data, features_drawn(data, setup.settings))

    def question() -> Question:
        before, after = curves[step - 1 : step + 1, -1]
        so_far = layers[: len(layers) * step // (step + 1)]
        return which_way(
            f"{_RIVALS[step - 1][0]} has a test {error_name(data)} of {error_text(before, data)}. "
            f"How will {'bagging' if step == 1 else 'the forest'} compare?",
            column(Plane(x, y, so_far, "The test errors so far.", share=1)),
            shown_error(before, data),
            shown_error(after, data),
        )

    return Frame(sentence, row(Plane(x, y, layers, alt, share=2), side), question=question if step else None)


@remembered
def _study(setup: PoolSetup) -> DrawStudy:
    pools = MOST_DRAWS * setup.experiment.affordable_splits / 2
    return run_study("Training a forest for each draw", setup, pools, study_draws)


def correlation_frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    study, data = _study(setup), load(setup.source)
    x = Axis("features drawn at a node", -0.5, len(study.drawn) - 0.5, list(map(str, study.drawn)))

    errors: list[Layer] = [upright(step)]
    for values, title, colour in (
        (study.alone, "a tree alone", palette.GREY),
        (study.together, "the forest", palette.ACCENT),
    ):
        errors += [*_dotted(values, colour), Label(len(values) // 2, values[len(values) // 2], title, colour)]
    y = error_axis(data, 1.2 * study.alone.max())
    planes = column(
        Plane(x, y, errors, "Test error against the features drawn.", "How good"),
        _how_alike(x, study.correlations, step, 1.1),
        share=3,
    )
    figures = zip(study.drawn, study.alone, study.correlations, study.together, strict=True)
    rows = [
        [str(n), error_text(one, data), decimal(rho, 2), error_text(every, data)]
        for n, one, rho, every in figures
    ]
    steps = [{"data_step": place} for place in range(len(rows))]
    header = ["Drawn", "A tree", "Correlation", "The forest"]
    side = column(
        heading(f"Over {runs_text(setup.source, study.splits)}"),
        table(header, rows, "rrrr", [step], "The forests", "roomy", steps),
        paragraph(
            "A forest wants trees that are good alone and unlike each other. The draw trades these off."
        ),
        fine_print(
            ["With one feature there is nothing to draw. Pick data that has more."] * (len(rows) == 1)
        ),
        share=2,
    )
    asks = step and not np.isnan(study.correlations[step - 1 : step + 1]).any()
    question = (lambda: _more_alike(study, step, x)) if asks else None
    return Frame(correlation_sentence(study, step, data), row(planes, side), question=question)


def _dotted(values: Floats, colour: str) -> list[Layer]:
    return [Lines(range(len(values)), values, colour, 3), Dots(range(len(values)), values, colour, 9)]


def _how_alike(x: Axis, correlations: Floats, step: int, headroom: float) -> Plane:
    y = Axis("correlation", *extent(np.append(headroom * correlations, 0)))
    alt = "The correlation of two trees' errors against the features drawn."
    return Plane(x, y, [upright(step), *_dotted(correlations, palette.BAD)], alt, "How alike")


def _more_alike(study: DrawStudy, step: int, x: Axis) -> Question:
    before, after = study.correlations[step - 1 : step + 1]
    return which_way(
        f"Drawing {count(study.drawn[step - 1], 'feature')}, two trees' errors correlate by "
        f"{decimal(before, 2)}. How will that compare when each node draws {study.drawn[step]}?",
        column(_how_alike(x, study.correlations[:step], step, 1.5)),
        as_printed(before, 2),
        as_printed(after, 2),
    )


RIVALS = View(rivals_frame, lambda _: len(_RIVALS))
CORRELATION = View(correlation_frame, lambda setup: len(_study(setup).drawn))
