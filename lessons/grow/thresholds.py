"""A numeric feature's thresholds at one node: to drag, on a histogram and a curve, and as a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from core.arrays import Floats, Ints
from core.data.splits import sample_rows
from core.explain.growth import judge_scores, penalty_for
from core.explain.rules import branch_texts, threshold_text
from core.notation import count, decimal
from core.trees.criteria import ImpurityMeasure
from core.trees.inspection import Inspection
from core.trees.sweep import Sweep, sweep
from core.trees.tree import Split
from lessons.common.growing import TreeSetup, node_view
from lessons.common.node_tables import amount_name, choosable, score_titles
from lessons.common.plane import extent
from lessons.grow.children import slot_texts
from lessons.kit.cache import remembered
from lessons.kit.fields import Coded, Role, finite
from lessons.kit.screen import Screen
from render import palette
from render.frame import Dial, Item, Panel, Text, row
from render.layers import Boxes, Handle, Lines
from render.markup import fine_print, tag, text_box
from render.plane import Axis, Plane
from render.tables import table

THRESHOLD: Coded[float | None] = Coded("threshold", "Threshold", None, Role.POSITION, read=float, write=repr)

_MOST_POSITIONS, _MOST_LISTED, _BINS = 600, 200, 24


@remembered
def node_sweep(setup: TreeSetup, node: int, feature: int) -> Sweep:
    return sweep(node_view(setup, node).inspection.node, feature)


def threshold_field(every: Sweep) -> Coded[float | None]:
    """Any number that leaves some of the node's rows on each side."""
    values = every.node.data.X[every.node.rows, every.feature]
    low, high = float(np.nanmin(values)), float(np.nanmax(values))

    def read(text: str) -> float:
        try:
            if low <= (threshold := finite(text.replace("−", "-"))) < high:
                return threshold
        except ValueError:
            pass
        raise ValueError(f"type a number from {low:.10g} to under {high:.10g}, so that both sides get rows.")

    return replace(THRESHOLD, read=read)


@dataclass(frozen=True, eq=False)
class ThresholdDial:
    """The thresholds that dragging stops at: all of `every` or, of many, an even spread and the best.

    stops: their sweep. The one in view, `at`, stands in for the one that divides the rows as it does.
    """

    inspection: Inspection
    every: Sweep
    stops: Sweep
    at: int

    @classmethod
    def around(cls, inspection: Inspection, every: Sweep, threshold: float) -> "ThresholdDial":
        place, candidate = int(every.place(threshold)), inspection.candidate(every.feature)
        own = [] if candidate is None or candidate.split.threshold is None else [candidate.split.threshold]
        thresholds = every.thresholds.copy()
        for special in (*own, threshold):
            thresholds[every.place(special)] = special
        spread = np.linspace(0, len(every) - 1, _MOST_POSITIONS).round().astype(np.intp)
        kept = np.union1d(spread, every.place(np.array([*own, threshold])))
        stops = replace(every, thresholds=thresholds).take(kept)
        return cls(inspection, every, stops, int(np.searchsorted(kept, place)))

    @property
    def thresholds(self) -> Floats:
        return self.stops.thresholds

    def dial(self, measures: Sequence[ImpurityMeasure], subject: str | None) -> Dial:
        """With a `subject`, as for `judge_scores`, the sentence follows too."""
        stops, inspection = self.stops, self.inspection
        column = stops.node.data.features[stops.feature]
        splits = [Split(stops.feature, threshold) for threshold in stops.thresholds.tolist()]
        texts = slot_texts(stops, [branch_texts(split, column) for split in splits], measures)
        texts["threshold"] = [threshold_text(each, exact=True) for each in stops.thresholds.tolist()]
        if subject:
            scores = stops.scores(inspection.settings.scoring, penalty_for(inspection, stops.feature))
            texts["sentence"] = judge_scores(splits, scores.tolist(), inspection, subject)
        return Dial(THRESHOLD.name, [repr(split.threshold) for split in splits], self.at, texts)

    def control(self, screen: Screen) -> Text:
        """A box to type in, and a slider, which the keyboard can move. It carries the dial's action."""
        ends = {"min": 0, "max": len(self.stops) - 1, "value": self.at}
        typed = threshold_text(float(self.thresholds[self.at]), exact=True)
        markup = tag(
            "div",
            text_box(
                THRESHOLD.name, typed, THRESHOLD.label, size=6, style="min-width:0", data_slot="threshold"
            ),
            tag("input", kind="", type="range", data_dial="", aria_label="Move the threshold", **ends),
            kind="sw-control",
        )
        return Text(markup, actions={THRESHOLD.name: screen.setter(threshold_field(self.every))}, share=1)

    def plots(self, with_gain: bool = True) -> Panel:
        values = self.every.node.data.X[self.every.node.rows, self.every.feature]
        x = Axis(self.every.node.data.features[self.every.feature].name, *extent(values))
        return row(self._histogram(x, values), self._gain_curve(x) if with_gain else None)

    def _histogram(self, x: Axis, values: Floats) -> Plane:
        """The node's rows, stacked by class."""
        node, is_known = self.every.node, ~np.isnan(values)
        shares = np.linspace(0, 1, _BINS + 1)
        edges = (1 - shares) * x.low + shares * x.high
        bins = np.searchsorted(edges[1:-1], values[is_known])
        classes = np.zeros_like(bins) if node.data.is_regression else node.data.labels[node.rows[is_known]]
        heights = np.zeros((classes.max() + 1, _BINS))
        np.add.at(heights, (classes, bins), node.weights[is_known])
        tops, (j, at) = heights.cumsum(axis=0), np.nonzero(heights)
        colours = [palette.NUMBER if node.data.is_regression else palette.colour(each) for each in j.tolist()]
        bars = Boxes(edges[at], (tops - heights)[j, at], edges[at + 1], tops[j, at], colours, 0.8)
        alt = f"The node's rows by {x.title}, with the threshold, which can be dragged."
        return Plane(
            x,
            Axis(amount_name(node).lower(), 0, max(1.1 * tops.max(), 4)),
            [bars, Handle(x=self.thresholds)],
            alt,
        )

    def _gain_curve(self, x: Axis) -> Plane:
        measure = self.inspection.settings.scoring.measure
        gains, title = self.stops.gains(measure), f"{measure.name} removed"
        layers = [Lines(self.thresholds, gains), Handle(self.thresholds, gains)]
        return Plane(x, Axis(title, 0, 1.1 * gains.max() or 1), layers, f"The {title} at each threshold.")

    def listing(self) -> list[Item]:
        """Every threshold or, of many, those around the one in view. A click on a row tries it."""
        every, inspection, criterion = self.every, self.inspection, self.inspection.settings.scoring
        place = int(every.place(self.thresholds[self.at]))
        first = max(min(place - _MOST_LISTED // 2, len(every) - _MOST_LISTED), 0)
        listed = np.arange(first, min(first + _MOST_LISTED, len(every)))
        some, penalty = every.take(listed), penalty_for(inspection, every.feature)
        curve = inspection.curve(every.feature)
        allowed = every.place(curve.thresholds)
        figures = [
            *some.impurities(criterion.measure),
            some.remaining(criterion.measure),
            *[some.gains(criterion.measure) - penalty] * criterion.is_ratio,
            some.scores(criterion, penalty),
        ]
        is_barred, thresholds = ~np.isin(listed, allowed), some.thresholds.tolist()
        cells = [
            [
                choosable(threshold_text(threshold) + " †" * bool(is_barred[at]), THRESHOLD.name, threshold),
                *(f"{decimal(some.sides[side, at], 2)} × {decimal(figures[side][at])}" for side in (0, 1)),
                *(decimal(each[at]) for each in figures[2:]),
            ]
            for at, threshold in enumerate(thresholds)
        ]
        own: list[dict[str, object]] = [
            {
                "data_action": THRESHOLD.name,
                "data_value": threshold,
                "aria_current": "true" if at == place else None,
            }
            for at, threshold in enumerate(thresholds, first)
        ]
        header = ["≤", "Left", "Right", "Weighted", *score_titles(criterion, bool(penalty))]
        best = set((allowed[curve.best] - first).tolist())
        shown = table(header, cells, "l" + "r" * (len(header) - 1), best, "Every threshold", "dense", own)
        return [replace(shown, share=1), self._listing_note(listed, bool(is_barred.any()))]

    def _listing_note(self, listed: Ints, is_any_barred: bool) -> Markup:
        measure, total = self.inspection.settings.scoring.measure, len(self.every)
        which = count(total, "threshold")
        if len(listed) < total:
            which = f"{listed[0] + 1:,} to {listed[-1] + 1:,} of {which}"
        notes = [f"{which}. Each side is {amount_name(self.every.node).lower()} × {measure.name}."]
        return fine_print([" ".join(notes + ["† The settings do not allow it."] * is_any_barred)])


def middle_threshold(every: Sweep, measure: ImpurityMeasure) -> float:
    """A plain guess to start from. Links that name no threshold rest on this very one."""
    offered = np.union1d(sample_rows(len(every), 1_000), [every.gains(measure).argmax()])
    return float(every.thresholds[offered[len(offered) // 2]])
