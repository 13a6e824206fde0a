"""A node of typed class counts, and then its two children."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from markupsafe import Markup

from core.arrays import TIE
from core.errors import InputError
from core.explain.growth import group_working, impurities_working, score_working
from core.explain.impurity import class_link
from core.trees.criteria import CRITERIA, ENTROPY, GINI, MISCLASSIFICATION
from core.trees.inspection import Group
from core.trees.sandbox import deal_classes, greatest_impurity
from lessons.common.examples import UNSEEN_SPLIT
from lessons.common.profile_links import write_numbers
from lessons.impurity.dealing import LEFT, LINKS, left_field, purer_child
from lessons.impurity.plots import curves, gain_picture, ratio_picture
from lessons.impurity.wording import (
    node_sentence,
    peak_working,
    ratio_sentence,
    split_sentence,
    unseen_gain_notes,
)
from lessons.kit.controls import button
from lessons.kit.fields import Coded, OneOf, Role, Whole
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Flow, Frame, Panel, Question, Tabs, Text, Working, column, line, row
from render.markup import fine_print, swatch, tag, text_box

MOST_CLASSES, _MOST_ROWS, _MOST_DOTS, _MOST_FALLING = 6, 1_000, 60, 10
_CRITERIA = {name: CRITERIA[name] for name in ("entropy", "gain-ratio", "gini")} | {
    "misclassification": replace(CRITERIA["error"], title="Misclassification")
}
_MEASURES = (ENTROPY, GINI, MISCLASSIFICATION)


def _read_counts(text: str) -> tuple[int, ...]:
    counts = tuple(map(int, text.split(",")))
    if not (2 <= len(counts) <= MOST_CLASSES and any(counts) and all(0 <= n <= _MOST_ROWS for n in counts)):
        raise ValueError(text)
    return counts


COUNTS: Coded[tuple[int, ...]] = Coded(
    "counts", "Counts", (9, 5), Role.WORK, read=_read_counts, write=write_numbers
)
# The sliders' end rises with a typed count, and stays there while that count is dragged down.
MOST = Whole("most", "Most rows", 20, Role.WORK, low=20, high=_MOST_ROWS)
MEASURE = OneOf(
    "measure", "Score the split by", "entropy", Role.VIEW, style="radio",
    options={name: criterion.title for name, criterion in _CRITERIA.items()},
)  # fmt: skip


@dataclass(frozen=True)
class TypedCounts:
    counts: tuple[int, ...]
    measure: str
    is_public = True  # they are all in the link


def frame(typed: TypedCounts, step: int, screen: Screen) -> Frame:
    return _children(typed, screen) if step else _node(typed.counts, screen)


def _node(counts: tuple[int, ...], screen: Screen) -> Frame:
    node, most = deal_classes(counts, counts).node, max(screen[MOST], *counts)

    def recount(changed: tuple[int, ...]) -> None:
        if not any(changed):
            raise InputError("A node needs at least one row.")
        screen.clear(LEFT)
        screen[COUNTS], screen[MOST] = changed, max(most, *changed)

    sliders = _sliders(
        "count", "Rows of {}", counts, [most] * len(counts), [_MOST_ROWS] * len(counts), recount
    )
    shown = (sliders, _dots("The node", node, LINKS[0]))
    lines = [
        *(group_working(node, measure, link=LINKS[0])[0] for measure in _MEASURES),
        peak_working(len(counts)),
    ]
    return Frame(
        node_sentence(node),
        row(column(*shown, Working(lines)), curves(node, _MEASURES)),
        question=lambda: _how_mixed(node, _asked(*shown)),
    )


def _asked(sliders: Panel, boxes: Markup) -> Panel:
    """The rows are all that a question shows, so they are large."""
    return column(sliders, tag("div", boxes, kind="sw-asked"))


def _how_mixed(node: Group, stage: Panel) -> Question:
    share = node.impurity(ENTROPY) / greatest_impurity(len(node.counts), ENTROPY)
    answer = 0 if share == 0 else 1 if share <= 0.5 + TIE else 2 if share < 1 - TIE else 3
    options = ["0", "Up to half its peak", "Over half its peak", "Its peak"]
    return Question("How high is this node's entropy?", stage, options, [answer])


def _children(typed: TypedCounts, screen: Screen) -> Frame:
    counts, criterion = typed.counts, _CRITERIA[typed.measure]
    left = left_field(counts, [n - n // 4 if j % 2 == 0 else n // 4 for j, n in enumerate(counts)])
    division, measure = deal_classes(counts, screen[left]), criterion.measure

    def deal(changed: tuple[int, ...]) -> None:
        screen[left] = changed
        screen.go(1)

    def show_unseen_split() -> None:
        screen.params |= UNSEEN_SPLIT
        screen.go(1)

    children = zip(("Left", "Right"), division.branches, LINKS[1:], strict=True)
    shown = (
        _sliders("left", "{} to the left", screen[left], counts, counts, deal),
        tag(
            "div",
            _dots("Parent", division.node, LINKS[0]),
            *(_dots(*child) for child in children),
            kind="sw-family",
        ),
    )
    impurities = impurities_working(division, measure, LINKS)
    score = score_working(division, criterion, 0, LINKS)
    working: Panel = Working([*impurities, *score])
    if len(counts) > 3 or (criterion.is_ratio and len(counts) > 2):
        working = Tabs({"Impurities": column(Working(impurities)), "Score": column(Working(score))})
    pictures = column(
        gain_picture(division, measure), ratio_picture(division) if criterion.is_ratio else None
    )
    flows = [
        Flow(LINKS[0], link, palette.colour(j), min(int(child.counts[j]), _MOST_FALLING))
        for link, child in zip(LINKS[1:], division.branches, strict=True)
        for j in np.flatnonzero(child.counts).tolist()
    ]
    return Frame(
        ratio_sentence(division) if criterion.is_ratio else split_sentence(division, measure),
        row(column(*shown, working, fine_print(unseen_gain_notes(division, measure))), pictures),
        tools=line(button("A split that error cannot see", show_unseen_split)),
        within={
            class_link(side, j): class_link(LINKS[0], j) for side in LINKS[1:] for j in range(len(counts))
        },
        flows=flows,
        question=(lambda: purer_child(division, measure, _asked(*shown))) if division.sides.all() else None,
    )


def _sliders(
    action: str,
    label: str,
    values: Sequence[int],
    ends: Sequence[int],
    limits: Sequence[int],
    change: Callable[[tuple[int, ...]], None],
) -> Text:
    """For each class a slider, up to its end, and a box to type in, up to its limit."""
    names = [label.format(f"{palette.glyph(j)} {chr(ord('A') + j)}") for j in range(len(values))]

    def take(text: str) -> None:
        place, _, typed = text.partition("=")
        for j in (j for j in range(len(values)) if str(j) == place):
            try:
                value = Whole(action, names[j], 0, low=0, high=limits[j]).parse(typed)
            except ValueError as error:
                raise InputError(f"{names[j]}: {error}") from None
            change((*values[:j], value, *values[j + 1 :]))

    def slider(j: int) -> Markup:
        title = Markup(label).format(swatch(j, chr(ord("A") + j)))
        reach = {"min": 0, "max": ends[j], "value": values[j], "disabled": None if ends[j] else ""}
        dragged = tag(
            "input", kind="", type="range", data_action=action, data_cell=j, aria_label=names[j], **reach
        )
        typed = text_box(action, str(values[j]), f"{names[j]}, typed", str(j), inputmode="numeric", size=4)
        return tag("div", tag("span", title), dragged, typed)

    return Text(tag("div", *map(slider, range(len(values))), kind="sw-counts"), actions={action: take})


def _dots(title: str, group: Group, link: str) -> Markup:
    """A node as a box with a marker for each row or, of many rows, the classes' counts."""

    def marks(j: int, rows: int) -> Markup:
        if group.weight > _MOST_DOTS:
            return tag("span", swatch(j, str(rows)), data_link=class_link(link, j))
        look = {"style": f"color:{palette.colour(j)}", "aria_hidden": "true"}
        return tag("span", " ".join(palette.glyph(j) * rows), kind="", data_link=class_link(link, j), **look)

    classes = (marks(j, rows) for j, rows in enumerate(group.counts.astype(int).tolist()))
    return tag("div", tag("b", title), " ", Markup(" ").join(classes), kind="sw-dots", data_link=link)


CLASSES = View(frame, lambda _: 2)
