"""Use the finished tree: follow a row, or read its rules, its mistakes and its features' importance."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st
from markupsafe import Markup

from core.arrays import Floats
from core.data.dataset import Dataset
from core.explain.reading import explain_journey, importance_sentence, performance, summary
from core.explain.rules import contents_text, rule
from core.explain.worked import decimal, percent
from core.trees.reading import confusion, follow, importance, impurity_removed
from core.trees.tree import Tree
from render import palette
from render.svg import Scene
from ui.fields import Choice, Coded, Role, Whole, finite
from ui.growing import Growing, grown
from ui.lesson import say, work
from ui.screen import Screen
from ui.source import load
from ui.text import bar, fine_print, paragraph, plain, show, swatch, table
from ui.tree_view import tree_view

PANEL = Choice(
    "panel", "Show", "row", Role.VIEW, style="buttons",
    options={
        "row": "Follow a row", "rules": "Rules", "confusion": "Confusion matrix", "importance": "Importance",
    },
)  # fmt: skip
ROW = Whole("row", "Start from row", 1, Role.POSITION, low=1, high=1, style="box")
VALUES: Coded[dict[int, float]] = Coded("values", "Values", {}, Role.WORK, read=lambda _: {}, write=str)
USE_FIELDS = (PANEL, ROW, VALUES)

_MOST_RULES = 200


def show_use(screen: Screen, growing: Growing) -> None:
    tree, rows = grown(growing), growing.rows
    panels = {
        key: title for key, title in PANEL.options.items() if not (tree.is_regression and key == "confusion")
    }
    with screen.header:
        panel = screen.control(replace(PANEL, options=panels), label_visibility="collapsed")
    sentence, (left, right), scene = st.empty(), st.columns([11, 10], gap="medium"), Scene()
    with right, st.container(height=screen.height, border=False):
        if panel == "row":
            words, scene = _follow(screen, tree, load(growing.source))
        elif panel == "rules":
            words = summary(tree, rows.train, rows.test)
            show(rules_table(tree))
        elif panel == "confusion":
            judged, kind = (rows.test, "held-out") if rows.test else (rows.train, "training")
            words = f"The tree {performance(tree, judged, kind)}: those on the diagonal."
            flatters = ["Training rows flatter a tree. Hold some out, under More settings."] * (not rows.test)
            show(_confusion_table(tree, judged), fine_print(flatters))
        else:
            words = importance_sentence(tree, growing.settings.scoring.measure)
            show(_importance_table(tree))
    with sentence:
        say(screen, words)
    with left:
        tree_view(screen, tree, scene, screen.height)


def rules_table(tree: Tree) -> Markup:
    rules = [
        Markup('<p class="sw-text">{} <span class="sw-note">({})</span></p>').format(
            rule(tree, leaf), contents_text(tree, leaf)
        )
        for leaf in tree.leaves[:_MOST_RULES].tolist()
    ]
    more = [f"The first {_MOST_RULES} of {len(tree.leaves):,} rules."] * (len(tree.leaves) > _MOST_RULES)
    return Markup('<div tabindex="0" role="group" aria-label="Rules">{}</div>').format(
        Markup().join(rules)
    ) + fine_print(more)


def _confusion_table(tree: Tree, data: Dataset) -> Markup:
    header = ["True ↓  Predicted →", *(swatch(j, name) for j, name in enumerate(data.classes))]
    rows = [
        [
            swatch(true, data.classes[true]),
            *(Markup("<b>{}</b>").format(n) if j == true else str(n) for j, n in enumerate(counts)),
        ]
        for true, counts in enumerate(confusion(tree, data).tolist())
    ]
    return table(header, rows, "l" + "r" * len(data.classes), label="Confusion matrix")


def _importance_table(tree: Tree) -> Markup:
    removed, shares = impurity_removed(tree), importance(tree)
    rows = [
        [tree.features[f].name, decimal(removed[f]), percent(shares[f]), bar(shares[f], palette.ACCENT)]
        for f in np.argsort(-shares, kind="stable")
    ]
    note = "Each split's gain, times its node's share of the rows, summed by feature."
    return table(["Feature", "Impurity removed", "Share", ""], rows, "lrrb", label="Importance") + fine_print(
        [note]
    )


def _values_field(data: Dataset) -> Coded[dict[int, float]]:
    """Typed values as FEATURE:VALUE, with features and categories counted from 1, and ? for missing."""

    def read_value(text: str) -> tuple[int, float]:
        place, _, cell = text.partition(":")
        feature = range(len(data.features)).index(int(place) - 1)
        categories = data.features[feature].categories
        if cell == "?":
            return feature, math.nan
        return feature, finite(cell) if categories is None else range(len(categories)).index(int(cell) - 1)

    def write_value(feature: int, value: float) -> str:
        cell = repr(value) if data.features[feature].is_numeric else f"{value + 1:.0f}"
        return f"{feature + 1}:{'?' if math.isnan(value) else cell}"

    return replace(
        VALUES,
        read=lambda text: dict(map(read_value, text.split(","))),
        write=lambda values: ",".join(write_value(*pair) for pair in values.items()),
    )


def _follow(screen: Screen, tree: Tree, data: Dataset) -> tuple[str, Scene]:
    values = _values_field(data)
    with st.container(horizontal=True, gap="xsmall"):
        row = screen.control(replace(ROW, high=len(data)), then=lambda: screen.clear(values), width=150) - 1
        x = data.X[row].copy()
        x[list(screen[values])] = list(screen[values].values())
        for feature in np.unique(tree.feature[tree.internal]).tolist():
            _value_box(screen, values, data, feature, x)
    journey = follow(tree, x)
    explanation = explain_journey(tree, x, journey)
    truth = (
        [] if screen[values] else [f"The table says {data.target.name} = {data.target.text(data.y[row])}."]
    )
    ends = zip(journey.ends.node[:2].tolist(), journey.ends.weight, strict=False)
    rules = [
        paragraph(
            f"{'' if share == 1 else decimal(share, 2) + ' of the row: '}{rule(tree, node)} "
            f"({contents_text(tree, node)})"
        )
        for node, share in ends
    ]
    show(*rules, fine_print([*explanation.notes, *truth]))
    work(screen, explanation.working)
    return explanation.sentence, Scene(
        focus=int(journey.ends.node[0]), trail=frozenset(journey.trail.tolist())
    )


def _value_box(
    screen: Screen, values: Coded[dict[int, float]], data: Dataset, feature: int, x: Floats
) -> None:
    column, key = data.features[feature], f"value-{feature}-{data.features[feature].is_numeric}"

    def take() -> None:
        typed = st.session_state[key]
        value = (
            math.nan
            if typed is None
            else float(typed if column.categories is None else column.categories.index(typed))
        )
        screen[values] = screen[values] | {feature: value}

    is_missing = bool(np.isnan(x[feature]))
    options: dict[str, Any] = {"key": key, "on_change": take, "placeholder": "missing", "width": 150}
    if column.categories is None:
        st.session_state[key] = None if is_missing else float(x[feature])
        st.number_input(plain(column.name), value=None, format="%g", **options)
    else:
        st.session_state[key] = None if is_missing else column.text(x[feature])
        st.selectbox(plain(column.name), column.categories, None, **options)
