"""The class as an ensemble: what a student is shown, and the answers that /combine gets from a room."""

from dataclasses import dataclass, replace

import numpy as np

from core.ensembles.by_people import Answers, Exercise
from core.notation import count, listing
from lessons.common.plane import plane_axes, points
from render import palette
from render.frame import Frame, Tabs, column
from render.layers import Dots
from render.markup import legend, row_link, swatch
from render.plane import Plane
from render.tables import table

CLASS = "class"  # as the view of /combine, and the key of `ClassAnswers` in a visitor's memory


@dataclass(frozen=True, eq=False)
class ClassAnswers:
    """The first `simulated` members are trees. While it `is_open`, the last row's class is a secret."""

    exercise: Exercise
    answers: Answers
    simulated: int
    is_open: bool

    def name(self, member: int) -> str:
        return f"simulated {member + 1}" if member < self.simulated else f"student {member + 1}"


def row_text(exercise: Exercise, row: int) -> str:
    cells = zip(exercise.unseen.features, exercise.unseen.X[row], strict=True)
    return listing(f"{feature.name} = {feature.text(value)}" for feature, value in cells)


def student_frame(exercise: Exercise, member: int, row: int) -> Frame:
    sample = exercise.sample(member)
    cells = [
        [
            *(feature.text(value) for feature, value in zip(sample.features, x, strict=True)),
            swatch(j, sample.classes[j]),
        ]
        for x, j in zip(sample.X, sample.labels.tolist(), strict=True)
    ]
    links: list[dict[str, object]] = [{"data_link": row_link(number)} for number in sample.row_numbers]
    # Zero-width spaces let a long name wrap on a phone.
    header = [
        name.replace("_", "_\N{ZERO WIDTH SPACE}") for name in (*sample.feature_names, sample.target.name)
    ]
    rows = table(header, cells, label="Your sample", attributes=links)
    sentence = (
        f"You are student {member + 1}, and your sample has {count(len(sample), 'row')}. "
        f"What is the class of a row with {row_text(exercise, row)}?"
    )
    if len(sample.numeric) < 2:
        return Frame(sentence, column(rows))
    x, y = exercise.unseen.X[row]
    layers = [
        points(sample, (0, 1), np.arange(len(sample)), 13),
        Dots(x, y, palette.ACCENT, 18, "diamond-ring"),
    ]
    # The axes suit all the rows, so that the unseen one is always in view.
    whole = replace(sample, X=np.vstack([exercise.seen.X, exercise.unseen.X]))
    plane = Plane(*plane_axes(whole, (0, 1)), layers, "Your sample, and the row to judge.")
    return Frame(
        sentence, Tabs({"Plot": column(plane, legend(sample.classes, "◇ is the row.")), "Table": rows})
    )
