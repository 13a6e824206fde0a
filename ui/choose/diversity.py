"""Diversity, a pair of members a step, from the most diverse to the most alike."""

import math

import streamlit as st
from markupsafe import Markup

from core.arrays import Floats
from core.ensembles.diversity import (
    MEASURES,
    Pairs,
    count_pairs,
    group_measures,
    mean_over_pairs,
    ranked_pairs,
)
from core.errors import InputError
from core.explain.diversity import pair_sentence, pair_working
from core.explain.worked import decimal
from render import palette
from ui.board import board, button, scrolling, tag
from ui.choose.panel import panel_of
from ui.choose.steps import Choosing
from ui.choose.ticks import chosen_field
from ui.lesson import say, work
from ui.screen import Screen
from ui.stepper import step_field, stepper
from ui.text import fine_print, heading, show

_MOST_SHOWN = 8  # members
_BELOW = 160  # pixels under the matrix


def show_diversity(screen: Screen, choosing: Choosing) -> None:
    panel, measure = panel_of(choosing.pooling), MEASURES[choosing.measure]
    if len(panel.names) < 2:
        raise InputError("Diversity takes at least two members, and this pool has one.")
    ticked = screen[chosen_field(len(panel.names))]
    shown = panel.shortlist(ticked or (), _MOST_SHOWN)
    names, right = tuple(panel.names[t] for t in shown), panel.trial.validation_right[shown]
    pairs = count_pairs(right)
    order = ranked_pairs(measure.diversity(pairs))
    first, second = order[stepper(screen, len(order), "Pair")]
    say(screen, pair_sentence(pairs, first, second, tuple(map(panel.in_words, shown))))

    def go_to(pick: str | None, _: object) -> None:
        if pick and pick.isdecimal() and int(pick) < len(order):
            screen[step_field(len(order))] = int(pick)

    together = ", ".join(f"{title} {decimal(value)}" for title, value in group_measures(right).items())
    notes = [
        f"More purple is more diverse. The pairs average {decimal(mean_over_pairs(measure.of(pairs)))}.",
        f"All {len(shown)} at once: {together}.",
    ]
    if len(shown) < len(panel.names):
        notes.append(f"Shown: the ticked and the most accurate, {len(shown)} of {len(panel.names)}.")
    left, right_place = st.columns([11, 9], gap="medium")
    with left:
        values, shades = measure.of(pairs), measure.diversity(pairs)
        matrix = _matrix(shown, names, values, shades, order, (first, second), screen.height - _BELOW)
        board("pairs", heading(f"{measure.title}. {measure.idea}") + matrix + fine_print(notes), go_to)
    with right_place, st.container(height=screen.height, border=False):
        strips = (tag("small", names[t]) + panel.strips[shown[t]] for t in (first, second))
        board("pair", tag("div", heading("Their mistakes"), *strips, _counts(pairs, first, second, names)))
        work(screen, list(pair_working(pairs, first, second).values()))
        show(fine_print(panel.trial.notices))


def _matrix(
    shown: list[int],
    names: tuple[str, ...],
    values: Floats,
    shades: Floats,
    order: list[tuple[int, int]],
    current: tuple[int, int],
    height: int,
) -> Markup:
    steps = {pair: step for step, pair in enumerate(order)}
    low, high = shades[order[-1]], shades[order[0]]

    def cell(row: int, column: int) -> Markup:
        pair = (min(row, column), max(row, column))
        if pair not in steps:
            return tag("td")
        opacity = 16 + int(140 * (shades[pair] - low) / ((high - low) or 1))
        text = "–" if math.isnan(values[pair]) else f"{values[pair]:.2f}".replace("-", "−")
        return tag(
            "td", button(steps[pair], text, aria_label=f"{names[row]} and {names[column]}: {text}"),
            kind="c" + " picked" * (pair == current), style=f"background:{palette.ACCENT}{opacity:02x}",
            data_pick=steps[pair],
        )  # fmt: skip

    head = tag("tr", tag("td"), *(tag("th", str(t + 1), kind="c", scope="col") for t in shown))
    body = (
        tag("tr", tag("th", name, scope="row"), *(cell(row, column) for column in range(len(names))))
        for row, name in enumerate(names)
    )
    return scrolling([head], body, "Diversity of each pair", height, "filled")


def _counts(pairs: Pairs, first: int, second: int, names: tuple[str, ...]) -> Markup:
    def cell(letter: str, counts: Floats) -> Markup:
        return tag("td", f"{letter} = ", tag("b", decimal(counts[first, second])), kind="c")

    head = [
        tag("tr", tag("td", "Validation rows", rowspan=2), tag("th", names[second], colspan=2, kind="c")),
        tag("tr", *(tag("th", side, kind="c", scope="col") for side in ("right", "wrong"))),
    ]
    body = [
        tag("tr", tag("th", f"{names[first]} right", scope="row"), cell("a", pairs.a), cell("b", pairs.b)),
        tag("tr", tag("th", f"{names[first]} wrong", scope="row"), cell("c", pairs.c), cell("d", pairs.d)),
    ]
    return scrolling(head, body, "Counts of rows for the pair", 200, "counts")
