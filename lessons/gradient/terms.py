"""The model as the sum of its trees, and one row's prediction adding up."""

import numpy as np

from core.explain import gradient
from core.notation import decimal
from lessons.common.guesses import which_way
from lessons.common.sums import earlier_rounds, row_field, row_picker, terms_side_by_side, waterfall
from lessons.gradient.model import Shown, boosted, drawn_score
from lessons.gradient.rounds import WAYS, steps
from lessons.gradient.wording import probability_working, sum_sentence
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, Question, Working, column, line, row
from render.markup import legend


def frame(shown: Shown, step: int, screen: Screen) -> Frame:
    run, score, done = boosted(shown.setup), shown.score, step + 1
    model, data = run.model, run.model.data
    field = row_field(data, run.worst_row(score))
    followed = screen[field] or 0
    own = run.scores[:, followed, score]
    lines = [gradient.sum_working(model, own[: done + 1])]
    if not data.is_regression:
        lines.append(probability_working(model, run.scores[done, followed], score))

    def picture(trees: int) -> Panel:
        titles = {0: "The start"} | {
            t: f"{decimal(model.settings.rate)} × tree {t}" for t in range(1, trees + 1)
        }
        totals = np.vstack([np.zeros(len(run.canvas.points)), drawn_score(shown.setup, score)[: trees + 1]])
        terms = terms_side_by_side(run.canvas, totals, titles, "the model", followed, score)
        return column(terms, legend(data.classes, " ".join([run.canvas.note, *run.notices])), share=2)

    def question() -> Question:
        what = "prediction" if data.is_regression else f"score for {gradient.scored_class(model, score)}"
        return which_way(
            f"Row {data.row_numbers[followed]}'s {what} is {decimal(gradient.settled(model, own[step]))} "
            f"so far, and its {data.target.name} is {data.target.text(data.y[followed])}. "
            f"Which way will tree {done} move it?",
            picture(step),
            0,
            gradient.settled(model, own[done] - own[step]),
            WAYS,
        )

    piled = waterfall(data, followed, own, done, "tree")
    return Frame(
        sum_sentence(model, followed, run.scores[done, followed], done, score),
        row(picture(done), column(Working(lines), piled, line(row_picker(screen, field, data)))),
        within=earlier_rounds(range(done + 1)),
        question=question,
    )


TERMS = View(frame, steps, "Round")
