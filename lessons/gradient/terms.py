"""The model as the sum of its trees, and one row's prediction adding up."""

import numpy as np

from core.arrays import Floats
from core.explain import gradient
from core.explain.gradient_steps import sum_sentence
from core.explain.worked import decimal
from lessons.common.sums import row_field, terms_side_by_side, waterfall
from lessons.gradient.model import BoostSetup, Shown, boosted
from lessons.gradient.rounds import steps
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Working, column, line, row
from render.markup import legend


def frame(shown: Shown, step: int, screen: Screen) -> Frame:
    run, score, done = boosted(shown.setup), shown.score, step + 1
    model, data = run.model, run.model.data
    field = row_field(data, run.worst_row(score))
    followed = screen[field] or 0
    titles = ["The start", *(f"{decimal(model.settings.rate)} × tree {t}" for t in range(1, done + 1))]
    totals = np.vstack([np.zeros(run.drawn.shape[1]), run.drawn[: done + 1, :, score]])
    terms = terms_side_by_side(run.canvas, totals, titles, "the model", followed, score)
    lines = [
        gradient.start_working(model, score),
        *gradient.sum_working(model, _outputs(shown.setup, followed)[:done, score], score),
    ]
    if not data.is_regression:
        lines.append(gradient.probability_working(model, run.scores[done, followed], score))
    piled = waterfall(run.scores[:, followed, score], done, f"Row {data.row_numbers[followed]}, tree by tree")
    stage = row(
        column(terms, legend(data.classes, " ".join([run.canvas.note, *run.notices])), share=2),
        column(line(control(screen, field)), piled, Working(lines)),
    )
    return Frame(sum_sentence(model, followed, run.scores[done, followed], done, score), stage)


@remembered
def _outputs(setup: BoostSetup, followed: int) -> Floats:
    """What each round's trees say of one training row: (rounds, scores)."""
    model = boosted(setup).model
    return np.vstack([round_.outputs(model.data.X[[followed]]) for round_ in model.rounds])


TERMS = View(frame, steps, "Round")
