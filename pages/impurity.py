"""Set a node's rows and watch its impurity. Then deal them into two children and watch the gain."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from core.explain.growth import division_working, group_working
from core.explain.sandbox import node_sentence, peak_working, split_sentence
from core.explain.worked import decimal
from core.trees.criteria import CRITERIA, ENTROPY, GINI, MISCLASSIFICATION, VARIANCE, Criterion
from core.trees.sandbox import deal_classes, deal_values
from render import palette
from ui.charts import chart
from ui.fields import Choice, Coded, Role, finite
from ui.impurity_plots import curves, deviations, dots, gain_picture
from ui.lesson import run_lesson, say, work
from ui.screen import Screen
from ui.stepper import STEP, stepper
from ui.text import show

MOST_CLASSES, MOST_ROWS, MOST_VALUES, LARGEST_VALUE = 6, 1_000, 20, 1e9
MEASURES = {name: CRITERIA[name] for name in ("entropy", "gain-ratio", "gini")} | {
    "misclassification": Criterion("Misclassification", "error decrease", MISCLASSIFICATION)
}


def read_counts(text: str) -> tuple[int, ...]:
    counts = tuple(map(int, text.split(",")))
    if not (2 <= len(counts) <= MOST_CLASSES and any(counts) and all(0 <= n <= MOST_ROWS for n in counts)):
        raise ValueError(text)
    return counts


def read_values(text: str) -> tuple[float, ...]:
    advice = (
        f"type 2 to {MOST_VALUES} numbers of up to nine digits, "
        "with commas between them and a point for decimals."
    )
    try:
        values = tuple(map(finite, text.replace(",", " ").split()))
    except ValueError:
        raise ValueError(advice) from None
    if not 2 <= len(values) <= MOST_VALUES or max(map(abs, values)) > LARGEST_VALUE:
        raise ValueError(advice)
    return values


def listed(numbers: Sequence[float]) -> str:
    return ",".join(f"{number:.12g}" for number in numbers)


TARGET = Choice(
    "target",
    "Predict",
    "class",
    Role.DATA,
    options={"class": "A class", "number": "A number"},
    style="buttons",
)
MEASURE = Choice(
    "measure",
    "Score the split by",
    "entropy",
    Role.VIEW,
    options={name: c.title for name, c in MEASURES.items()},
    style="radio",
)
COUNTS: Coded[tuple[int, ...]] = Coded("counts", "Counts", (9, 5), Role.WORK, read=read_counts, write=listed)
VALUES: Coded[tuple[float, ...]] = Coded(
    "values",
    "Values of y",
    (2.0, 3.0, 5.0, 4.0, 9.0, 12.0, 10.0, 11.0),
    Role.WORK,
    read=read_values,
    write=listed,
)
LEFT: Coded[tuple[int, ...]] = Coded("left", "Left", (), Role.WORK, read=read_counts, write=listed)
FIELDS = (TARGET, MEASURE, COUNTS, VALUES, LEFT, STEP)


def left_field(most: Sequence[int], default: Sequence[int]) -> Coded[tuple[int, ...]]:
    """How many of each class, or of each row, go left."""

    def read(text: str) -> tuple[int, ...]:
        left = tuple(map(int, text.split(",")))
        if not all(0 <= some <= limit for some, limit in zip(left, most, strict=True)):
            raise ValueError(text)
        return left

    return replace(LEFT, default=tuple(default), read=read)


def controls(screen: Screen) -> str:
    if screen.control(TARGET) == "number":
        return "variance"

    def resize() -> None:
        screen[COUNTS] = (*screen[COUNTS], *[5] * MOST_CLASSES)[: st.session_state["classes"]]

    st.session_state["classes"] = len(screen[COUNTS])
    st.slider("Classes", 2, MOST_CLASSES, key="classes", on_change=resize)
    return screen.control(MEASURE)


def sliders(
    label: str, values: Sequence[int], most: Sequence[int], change: Callable[[tuple[int, ...]], None]
) -> None:
    """One for each class."""
    keys = [f"{label}-{j}" for j in range(len(values))]
    with st.container(horizontal=True, gap="medium"):
        for j, key in enumerate(keys):
            st.session_state[key] = values[j]
            st.slider(
                label.format(f"{palette.glyph(j)} {chr(ord('A') + j)}"), 0, max(most[j], 1),
                key=key, disabled=not most[j],
                on_change=lambda: change(tuple(st.session_state[each] for each in keys)),
            )  # fmt: skip


def stage(screen: Screen, measure: str) -> None:
    is_split = stepper(screen, 2, default=int(LEFT.name in screen.params)) == 1
    if measure == "variance":
        show_values(screen, is_split)
    else:
        show_classes(screen, is_split, MEASURES[measure])


def show_classes(screen: Screen, is_split: bool, criterion: Criterion) -> None:
    counts = screen[COUNTS]
    left = left_field(counts, [n - n // 4 if j % 2 == 0 else n // 4 for j, n in enumerate(counts)])
    division = deal_classes(counts, screen[left])
    node, measures = division.node, [ENTROPY, GINI, MISCLASSIFICATION]

    def recount(counts: tuple[int, ...]) -> None:
        screen.clear(left)
        if any(counts):
            screen[COUNTS] = counts
        else:
            screen.notices.append("A node needs at least one row.")

    sentence = split_sentence(division, criterion.measure) if is_split else node_sentence(node)
    say(screen, sentence)
    inputs, picture = st.columns([11, 10], gap="large")
    with inputs, st.container(height=screen.height, border=False, key="padded"):
        if is_split:
            sliders("{} to the left", screen[left], counts, lambda dealt: screen.__setitem__(left, dealt))
            children = dots("Left", division.branches[0]) + dots("Right", division.branches[1])
            show(dots("Parent", node), Markup('<div class="sw-pair">{}</div>').format(children))
            work(screen, division_working(division, criterion))
        else:
            sliders("Rows of {}", counts, [max(20, *counts)] * len(counts), recount)
            show(dots("The node", node))
            work(
                screen,
                [*(group_working(node, measure)[0] for measure in measures), peak_working(len(counts))],
            )
    with picture:
        drawn = gain_picture(division, criterion.measure) if is_split else curves(node, measures)
        chart(drawn, sentence, screen.height - 40, "impurity")


def show_values(screen: Screen, is_split: bool) -> None:
    values = screen[VALUES]
    rows = range(len(values))
    left = left_field([1] * len(values), [int(2 * row < len(values)) for row in rows])
    division = deal_values(values, screen[left])

    def deal() -> None:
        screen[left] = tuple(int(row in st.session_state["dealt"]) for row in rows)

    sentence = split_sentence(division, VARIANCE) if is_split else node_sentence(division.node)
    say(screen, sentence)
    inputs, picture = st.columns([11, 10], gap="large")
    with inputs, st.container(height=screen.height, border=False, key="padded"):
        if is_split:
            st.session_state["dealt"] = [row for row in rows if screen[left][row]]
            st.pills(
                "Rows that go left",
                rows,
                selection_mode="multi",
                format_func=lambda row: f"row {row + 1}: {decimal(values[row])}",
                key="dealt",
                on_change=deal,
                wrap=True,
            )
            work(screen, division_working(division, CRITERIA["variance"]))
        else:
            screen.control(VALUES, then=lambda: screen.clear(left))
            work(screen, group_working(division.node, VARIANCE))
    with picture:
        groups = (
            dict(zip(("left", "right"), division.branches, strict=True))
            if is_split
            else {"node": division.node}
        )
        chart(deviations(groups), sentence, screen.height - 40, "impurity")


run_lesson("impurity", FIELDS, controls, stage)
