"""The chart of cross-validation. Its figure has only the axes, so that every curve can glide."""

import numpy as np

from core.arrays import Floats, Ints
from core.trees.tuning import Tuning
from render import palette
from render.charts import Chart, axis, figure
from render.frame import Panel, column
from render.layers import Dots, Label, Layer, Lines, strokes
from render.markup import fine_print

_MOST_FOLDS = 20  # with more, each holds too few rows for a curve of its own
_MOST_POINTS, _MOST_BARS = 200, 40


class FoldCurves:
    """The candidates' sizes go along the bottom, with larger trees to the right."""

    def __init__(self, tuning: Tuning) -> None:
        judged, is_rate = tuning.judged, tuning.judged.counts_mistakes
        self._judged, self._sizes, self._loss = judged, tuning.sizes, judged.loss
        self._has_fold_curves = judged.folds <= _MOST_FOLDS
        self._kept = self._spaced(_MOST_POINTS)
        highest = (judged.error + judged.standard_error).max()
        top = float(max(highest, judged.fold_errors.max()) if self._has_fold_curves else 1.3 * highest) or 1
        top = min(top, 1) if is_rate else top
        self._line_height = 0.05 * top
        y = axis(self._loss, range=(-0.02 * top, 1.06 * top), tickformat=".0%" if is_rate else "")
        self._figure = figure([], _size_axis(tuning.sizes, tuning.unit), y)

    def empty(self) -> Panel:
        return self._chart([], f"Each fold will add a curve of its {self._loss} against the tree's size.")

    def after(self, folds: int, leader: int) -> Panel:
        """When so many folds have had their turn."""
        errors, mean = self._judged.fold_errors, self._judged.error_after(folds)
        layers: list[Layer] = []
        if self._has_fold_curves:
            layers += [
                self._line(errors[fold], f"fold{fold}", palette.GREY, 1.2, 0.55) for fold in range(folds - 1)
            ]
            layers.append(
                self._line(errors[folds - 1], f"fold{folds - 1}", palette.GOOD, 2.5, 1, is_dashed=True)
            )
        layers += [self._line(mean, "mean"), Dots(self._sizes[leader], mean[leader], key="leader")]
        note = "Dashed is this fold, and thin are earlier ones. " * self._has_fold_curves
        return self._chart(layers, f"{note}The thick line is the mean so far.")

    def gathered(self, with_one_se: bool) -> Panel:
        judged, barred = self._judged, self._spaced(_MOST_BARS)
        error, spread = judged.error[barred], judged.standard_error[barred]
        folds = range(judged.folds * self._has_fold_curves)
        layers: list[Layer] = [
            self._line(judged.error, f"fold{fold}", palette.GREY, 1.2, 0.1) for fold in folds
        ]
        layers += [
            strokes(self._sizes[barred], error - spread, self._sizes[barred], error + spread, width=1.5),
            self._line(judged.error, "mean"),
        ]
        marks = {judged.least: "least"}
        note = "The mean over all rows. Bars reach one standard error each way."
        if with_one_se:
            marks[judged.one_se] = "least, and one SE" if judged.one_se == judged.least else "one SE"
            ends = (self._sizes.min(), judged.bar, self._sizes.max(), judged.bar)
            layers.append(strokes(*ends, colour=palette.GOOD, dashed=True))
            note += " The dashed line is the least plus its standard error."
        for index, title in marks.items():
            x, y, is_least = float(self._sizes[index]), float(judged.error[index]), index == judged.least
            look = (palette.ACCENT, 14, "circle") if is_least else (palette.GOOD, 14, "square")
            # One label goes under its bar and the other over, so that neighbours do not overprint.
            away = float(judged.standard_error[index])
            height = max(y - away - self._line_height, 0) if is_least else y + away
            layers += [Dots(x, y, *look, key="leader" * is_least), Label(x, height, title)]
        return self._chart(layers, note)

    def _spaced(self, most: int) -> Ints:
        """Some of the candidates, closer together among the small trees, with the two that are chosen."""
        count = len(self._sizes)
        spaced = (
            count - np.geomspace(1, count, most).round().astype(np.intp) if count > most else np.arange(count)
        )
        return np.unique([*spaced, self._judged.least, self._judged.one_se])

    def _line(
        self, errors: Floats, key: str, colour: str = palette.ACCENT, width: float = 3.5, opacity: float = 1,
        is_dashed: bool = False,
    ) -> Lines:  # fmt: skip
        return Lines(self._sizes[self._kept], errors[self._kept], colour, width, is_dashed, opacity, key=key)

    def _chart(self, layers: list[Layer], note: str) -> Panel:
        alt = f"The held-out {self._loss} against the tree's size."
        return column(Chart(self._figure, alt, layers), fine_print([note]))


def _size_axis(sizes: Ints, unit: str) -> dict[str, object]:
    """Depth starts at 0. Other sizes matter most where they are small, so their axis is logarithmic."""
    if sizes.min() == 0:
        return axis(unit, range=(-0.4, sizes.max() + 0.4), dtick=1 if sizes.max() < 16 else None)
    small, large = np.log10(sizes[[-1, 0]]).tolist()
    margin = 0.06 * (large - small) or 0.3
    ticks = [each * 10**power for power in range(6) for each in (1, 2, 5)]
    return axis(unit, type="log", range=(small - margin, large + margin), tickvals=ticks)
