"""Rules as rectangles over the rows, and as a table."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from markupsafe import Markup

from core.arrays import Bools
from core.data.dataset import Dataset
from core.explain.rule_sets import rule_link
from core.explain.rules import condition_text
from core.notation import fixed
from core.trees.reading import plot_axes
from core.trees.rules.rule_set import Rule
from core.trees.tree import Tree
from lessons.common.plane import plane_axes, plane_notes, plotted_rows, points
from lessons.common.tree_view import drawn_nesting
from render import palette
from render.frame import Panel, column
from render.layers import Boxes, Layer, Lines
from render.markup import fine_print, legend, node_link, row_link, swatch, tag
from render.plane import Axis, Plane
from render.tables import table

_MOST_RULES, _MOST_LINKED = 200, 40


class RulePlot:
    """The plane of the two numeric features that the tree tests first. It is false if there is none."""

    def __init__(self, tree: Tree, data: Dataset) -> None:
        self.data, self.features = data, plot_axes(tree, data, None)
        self.axes: Sequence[Axis] = plane_axes(data, self.features) if self.features else ()

    def __bool__(self) -> bool:
        return bool(self.features)

    def can_draw(self, rule: Rule) -> bool:
        return all(condition.feature in self.features for condition in rule.conditions)

    def corners(self, rule: Rule) -> tuple[float, float, float, float]:
        """Left, bottom, right and top."""
        low, high = [axis.low for axis in self.axes], [axis.high for axis in self.axes]
        for condition in rule.conditions:
            assert condition.threshold is not None
            edges = low if condition.is_above else high
            edges[self.features.index(condition.feature)] = condition.threshold
        return low[0], low[1], high[0], high[1]

    def boxes(self, rules: Sequence[Rule], opacity: float = 0.18, key: str = "") -> Boxes:
        drawn = [rule for rule in rules[:_MOST_RULES] if self.can_draw(rule)]
        left, bottom, right, top = np.reshape([self.corners(rule) for rule in drawn], (-1, 4)).T
        colours, links = [palette.colour(rule.label) for rule in drawn], list(map(rule_link, drawn))
        return Boxes(left, bottom, right, top, colours, opacity, links, key=key)

    def outlines(self, rules: Sequence[Rule], colour: str, width: float = 1, dashed: bool = False) -> Lines:
        corners = [self.corners(rule) for rule in rules[:_MOST_RULES] if self.can_draw(rule)]
        x = [each for left, _, right, _ in corners for each in (left, right, right, left, left, np.nan)]
        y = [each for _, low, _, high in corners for each in (low, low, high, high, low, np.nan)]
        return Lines(x, y, colour, width, dashed)

    def plane(
        self,
        under: Sequence[Layer],
        note: str,
        stressed: Bools | None = None,
        over: Sequence[Layer] = (),
        pick: str | None = None,
    ) -> Panel:
        """`stressed` rows stand out from the others: (rows,)."""
        opacity = 0.9 if stressed is None else np.where(stressed, 0.95, 0.22)
        dots = points(self.data, self.features, plotted_rows(self.data), 8, opacity)
        x, y = self.axes
        shown = Plane(x, y, [*under, dots, *over], "The training rows, and the rules' regions.", pick=pick)
        return column(
            shown, legend(self.data.classes, Markup(" ").join([note, *plane_notes(self.data, self.features)]))
        )

    def nesting(self, rules: Sequence[Rule]) -> dict[str, str]:
        """A frame's `within`: each plotted row lies in the rules that cover it."""
        rows = plotted_rows(self.data) if self else np.zeros(0, dtype=np.intp)
        X, covers = self.data.X[rows], defaultdict(list)
        for rule in rules[:_MOST_LINKED]:
            for number in self.data.row_numbers[rows[rule.fires(X)]].tolist():
                covers[row_link(number)].append(rule_link(rule))
        return {row: " ".join(links) for row, links in covers.items()}

    def gaps(self, rules: Sequence[Rule]) -> str:
        """What to say if some rules have no rectangle."""
        return " A rule that tests another feature is not drawn." * (not all(map(self.can_draw, rules)))


def leaves_nesting(drawing: Panel, rules: Sequence[Rule]) -> dict[str, str]:
    """A frame's `within`: each rule lies in the leaf that it came from, and so lights the way there."""
    listed = rules[:_MOST_LINKED]
    ways = drawn_nesting(drawing, [rule.leaf for rule in listed])
    return ways | {rule_link(rule): node_link(rule.leaf) for rule in listed}


def rules_table(
    rules: Sequence[Rule],
    tree: Tree,
    numbers: Mapping[int, int],
    marked: Collection[Rule] = (),
    with_confidence: bool = False,
) -> Panel:
    """Of a long list, the stretch around the first marked rule."""
    first_marked = next((place for place, rule in enumerate(rules) if rule in marked), 0)
    start = max(0, min(first_marked - _MOST_RULES // 2, len(rules) - _MOST_RULES))
    shown = rules[start : start + _MOST_RULES]

    def tests(rule: Rule) -> Markup:
        text = " and ".join(condition_text(each, tree.features) for each in rule.conditions)
        return tag("span", text or "anything", style="white-space: normal")

    cells = [
        [
            str(numbers[rule.leaf]),
            tests(rule),
            swatch(rule.label, tree.target.text(rule.label)),
            f"{rule.covered:,}",
            f"{rule.wrong:,}",
            *([fixed(rule.confidence, 3), fixed(rule.lift, 2)] if with_confidence else []),
        ]
        for rule in shown
    ]
    header = ["Rule", "If", "Then", "Covers", "Wrong", *["Confidence", "Lift"] * with_confidence]
    own: list[dict[str, object]] = [
        {"data_link": rule_link(rule), "aria_current": "true" if marked and place == first_marked else None}
        for place, rule in enumerate(shown, start)
    ]
    places = [place for place, rule in enumerate(shown) if rule in marked]
    listed = table(header, cells, "rllrrrr"[: len(header)], places, "The rules", "dense", own)
    return column(
        listed, fine_print([f"{len(shown)} of {len(rules):,} rules."] * (len(shown) < len(rules))), share=0
    )
