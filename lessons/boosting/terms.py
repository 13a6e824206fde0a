"""AdaBoost as the sum of its members, each weighted by its α."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.ensembles.evaluation import Evaluation
from core.ensembles.pool import Pool
from core.explain.gradient import rounds_sum
from core.notation import decimal
from lessons.boosting.rounds import NO_MEMBERS
from lessons.boosting.wording import sum_sentence, vote_working
from lessons.common.pools import PoolSetup, fitted
from lessons.common.sums import (
    Canvas,
    canvas_for,
    earlier_rounds,
    row_field,
    row_picker,
    terms_side_by_side,
    waterfall,
)
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, Question, Working, column, line, row
from render.markup import heading, legend


@dataclass(frozen=True)
class Summed:
    """With more than two classes, `score` is the class whose votes are added up."""

    setup: PoolSetup
    score: int


def frame(summed: Summed, step: int, screen: Screen) -> Frame:
    judged, done = fitted(summed.setup), step + 1
    pool, data = judged.pool, judged.pool.data
    if not pool.rounds:
        return Frame(pool.stopped or "", NO_MEMBERS)
    canvas, totals = _drawn(summed)
    field = row_field(data, _telling_row(pool, summed.score))
    followed = screen[field] or 0
    titles = {t: f"{decimal(alpha)} × member {t}" for t, alpha in enumerate(pool.weights[:done], start=1)}
    said = judged.on_training.alone[:, followed]
    own = _totals(summed, said[:, None])[:, 0]
    if len(data.classes) == 2:
        key = "h is −1 for {} and +1 for {}.".format(*data.classes)
        lines = [rounds_sum("f", "Σ α h", np.diff(own)[:done], first=1)]
    else:
        key = f"The sum is the vote for {data.classes[summed.score]}."
        lines = vote_working(pool, said[:done], is_drawn=True)

    def picture(members: int) -> Panel:
        named = {t: titles[t] for t in range(1, members + 1)}
        terms = terms_side_by_side(canvas, totals[: members + 1], named, "the sum", followed, summed.score)
        return column(terms, legend(data.classes, " ".join([key, canvas.note, *judged.notices])), share=2)

    piled = waterfall(data, followed, own, done, "member")
    return Frame(
        sum_sentence(judged, step, followed, float(own[done]), summed.score),
        row(picture(done), column(Working(lines), piled, line(row_picker(screen, field, data)))),
        within=earlier_rounds(list(titles)),
        question=(lambda: _question(judged, step, followed, picture(step))) if step else None,
    )


def _telling_row(pool: Pool, score: int) -> int:
    """The first member's mistake or, of several classes, the hardest row of the one whose votes are shown."""
    if len(pool.data.classes) == 2:
        return pool.rounds[0].worst_row
    return int((pool.rounds[-1].after * (pool.data.labels == score)).argmax())


def _question(judged: Evaluation, index: int, followed: int, picture: Panel) -> Question:
    pool, said = judged.pool, judged.on_training.alone[: index + 1, followed]
    data, voted = pool.data, np.unique(said).astype(int).tolist()
    offered = voted if len(voted) > 1 else sorted({0, 1, *voted})
    return Question(
        f"On row {data.row_numbers[followed]}, member {index + 1} says {data.target.text(said[-1])} with "
        f"α = {decimal(pool.weights[index])}. Which class leads once it joins?",
        row(picture, column(heading("The vote so far"), Working(vote_working(pool, said[:-1])))),
        [data.classes[j] for j in offered],
        [offered.index(int(judged.on_training.together[index, followed]))],
    )


@remembered
def _drawn(summed: Summed) -> tuple[Canvas, Floats]:
    pool = fitted(summed.setup).pool
    canvas = canvas_for(pool.data)
    return canvas, _totals(summed, pool.answers(canvas.points))


def _totals(summed: Summed, answers: Floats) -> Floats:
    """Σ α h before any member and after each: (members, points) -> (members + 1, points)."""
    pool = fitted(summed.setup).pool
    h = 2 * answers - 1 if len(pool.data.classes) == 2 else answers == summed.score
    return np.vstack([np.zeros(answers.shape[1]), (pool.weights[:, None] * h).cumsum(axis=0)])


TERMS = View(frame, lambda summed: max(len(fitted(summed.setup).pool), 1), "Round")
