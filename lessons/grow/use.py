"""Use the finished tree: follow a row, or read its rules, its mistakes and its features' importance."""

import math
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.data.dataset import Dataset
from core.errors import InputError
from core.explain.reading import judges, performance, summary
from core.explain.rules import conditions, contents_text, prediction_text
from core.notation import count, decimal, listing, percent
from core.trees.costs import answers
from core.trees.reading import Journey, confusion, follow, importance, impurity_removed
from core.trees.tree import Tree
from lessons.common.confusion import confusion_table
from lessons.common.growing import TreeSetup, grown, node_view
from lessons.common.guesses import which_class
from lessons.common.node_tables import rows_table
from lessons.common.tree_view import drawn_nesting, feature_link, feature_nesting, tree_view
from lessons.grow.wording import explain_journey, importance_sentence
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.fields import Coded, Field, OneOf, Role, Whole, finite
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from render import palette
from render.frame import Frame, Item, Panel, Question, Working, column, line, row
from render.markup import bar, fine_print, legend, node_link, swatch, tag
from render.svg import Scene
from render.svg_text import shortened
from render.tables import table

PANEL = OneOf(
    "panel", "Show", "row", Role.VIEW, style="buttons",
    options={
        "table": "The table", "row": "Follow a row", "rules": "Rules", "confusion": "Confusion matrix",
        "importance": "Importance",
    },
)  # fmt: skip
ROW = Whole("row", "Start from row", 1, Role.VIEW, per_table=True, low=1, high=1, style="box")
VALUES: Coded[dict[int, float]] = Coded("values", "Values", {}, Role.WORK, read=lambda _: {}, write=str)

_MOST_RULES, _MOST_TESTS = 200, 20_000  # listed, and read to word them
_MOST_BOXES, _MOST_NAMED = 9, 4
_MOST_LEAVES = 8  # beside a followed row's own, so that its whole way stays in view
_LABEL_EMS = 8  # over a box
_MISSING = "?"


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    tree, rows = grown(setup), setup.rows
    titles = {
        key: title for key, title in PANEL.options.items() if key != "confusion" or not tree.is_regression
    }
    field = replace(PANEL, options=titles)
    tools, panel = line(control(screen, field, labelled=False)), screen[field]
    if panel == "table":
        return replace(_examples(setup), tools=tools)
    if panel == "row":
        return replace(_followed(setup, screen), tools=tools)
    if panel == "rules":
        return replace(
            _staged(tree, screen, Scene(), finished_sentence(setup), *rules_list(setup)), tools=tools
        )
    if panel == "importance":
        sentence = importance_sentence(tree, setup.settings.scoring.measure)
        shown = _staged(tree, screen, Scene(), sentence, *_importance_table(tree))
        return replace(shown, tools=tools, within=feature_nesting(shown))
    judged, kind = judges(rows.train, rows.test)
    flatters = ["Training rows flatter a tree. Hold some out, under More settings."] * (not rows.test)
    sentence = f"The tree {performance(tree, judged, kind)}: those on the diagonal."
    matrix = confusion_table(confusion(tree, judged), judged.classes)
    shown = _staged(tree, screen, Scene(), sentence, matrix, fine_print(flatters))
    return replace(shown, tools=tools)


def _examples(setup: TreeSetup) -> Frame:
    data = setup.rows.train
    sentence = (
        f"From {count(len(data), 'row')} of examples, a tree learns to predict {data.target.name} "
        f"from {listing([feature.name for feature in data.features], most=_MOST_NAMED)}."
    )
    rows = rows_table(node_view(setup, 0).inspection.node, [])
    return Frame(sentence, column(replace(rows, kind="filled", share=1)))


def _staged(tree: Tree, screen: Screen, scene: Scene, sentence: str, *beside: Item) -> Frame:
    drawing = tree_view(screen, tree, scene)
    stage = row(column(drawing, legend(tree.target.categories or ()), share=11), column(*beside, share=10))
    return Frame(sentence, stage, within=drawn_nesting(drawing, tree.leaves[:_MOST_RULES].tolist()))


@remembered
def finished_sentence(setup: TreeSetup) -> str:
    return summary(grown(setup), setup.rows.train, setup.rows.test)


@remembered
def rules_list(setup: TreeSetup) -> list[Item]:
    tree = grown(setup)
    return _rules(tree, tree.leaves.tolist(), [])


def _rules(tree: Tree, nodes: list[int], shares: list[float]) -> list[Item]:
    """The nodes' rules, as many as are quick to word, each with its share of a row if there are `shares`."""
    rows: list[list[str]] = []
    tests, before = 0, list[str]()
    for node in nodes[:_MOST_RULES]:
        own = conditions(tree, node, exact=True) or ["anything"]
        # What the rule above says too is faint, so that the eye finds what differs.
        chips = (tag("span", text, kind="again" if text in before else "") for text in own)
        answer = prediction_text(tree, node)
        size = tag("span", decimal(tree.weight[node], 2), title=contents_text(tree, node))
        then = tag("b", answer if tree.is_regression else swatch(tree.label[node], answer))
        rows.append([tag("div", Markup(" <i>and</i> ").join(chips), kind="tests"), then, size])
        before = own
        if (tests := tests + len(tree.lineage(node))) > _MOST_TESTS:
            break
    header, align = ["If", f"then {tree.target.name} is", "Weight" if tree.weighing else "Rows"], "llr"
    if shares:
        header[-1] = "Share"
        rows = [[*cells[:-1], decimal(share)] for share, cells in zip(shares, rows, strict=False)]
    links: list[dict[str, object]] = [{"data_link": node_link(node)} for node in nodes[: len(rows)]]
    more = [f"The first {len(rows)} of {len(nodes):,}."] * (len(rows) < len(nodes))
    return [table(header, rows, align, label="Rules", kind="sw-rules", attributes=links), fine_print(more)]


def _importance_table(tree: Tree) -> list[Item]:
    removed, shares = impurity_removed(tree), importance(tree)
    order = np.argsort(-shares, kind="stable")[:_MOST_RULES].tolist()
    rows = [
        [tree.features[f].name, decimal(removed[f]), percent(shares[f]), bar(shares[f], palette.ACCENT)]
        for f in order
    ]
    whole = "weight" if tree.weighing else "rows"
    notes = [f"Each split's gain, times its node's share of the {whole}, summed by feature."]
    notes += [f"The first {len(order)} of {len(shares):,} features."] * (len(order) < len(shares))
    own: list[dict[str, object]] = [{"data_link": feature_link(f)} for f in order]
    return [
        table(["Feature", "Impurity removed", "Share", ""], rows, "lrrb", label="Importance", attributes=own),
        fine_print(notes),
    ]


def _values_field(data: Dataset) -> Coded[dict[int, float]]:
    """Typed values as FEATURE:VALUE, with features and categories counted from 1, and ? for missing."""

    def read_value(text: str) -> tuple[int, float]:
        place, _, cell = text.partition(":")
        feature = range(len(data.features)).index(int(place) - 1)
        return feature, _read_cell(data, feature, cell)

    return replace(
        VALUES,
        read=lambda text: dict(map(read_value, text.split(","))),
        write=lambda values: ",".join(f"{f + 1}:{_cell_text(data, f, value)}" for f, value in values.items()),
    )


def _read_cell(data: Dataset, feature: int, cell: str) -> float:
    categories = data.features[feature].categories
    if cell.strip() in (_MISSING, ""):
        return math.nan
    try:
        return finite(cell) if categories is None else range(len(categories)).index(int(cell) - 1)
    except ValueError:
        raise ValueError("type a number with a point for decimals, or ? for a missing value.") from None


def _cell_text(data: Dataset, feature: int, value: float) -> str:
    if math.isnan(value):
        return _MISSING
    return repr(float(value)).removesuffix(".0") if data.features[feature].is_numeric else f"{value + 1:.0f}"


def _followed(setup: TreeSetup, screen: Screen) -> Frame:
    tree, data = grown(setup), load(setup.source)
    values, start = _values_field(data), replace(ROW, high=len(data))
    edits, at = screen[values], screen[start] - 1
    x = data.X[at].copy()
    x[list(edits)] = list(edits.values())
    journey = follow(tree, x)
    explanation, ends = explain_journey(tree, x, journey), journey.ends
    boxes = line(
        control(screen, start, then=lambda: screen.clear(values)),
        *(_value_box(screen, data, feature, x) for feature in _editable(tree, journey)),
    )
    truth = [] if edits else [f"The table says {data.target.name} = {data.target.text(data.y[at])}."]
    scene = Scene(focus=int(ends.node[0]), trail=frozenset(journey.trail.tolist()), most_leaves=_MOST_LEAVES)
    rules = _rules(tree, ends.node.tolist(), ends.weight.tolist() if len(ends.node) > 1 else [])
    beside = (boxes, *rules, Working(explanation.working), fine_print([*explanation.notes, *truth]))

    def ask() -> Question:
        stage, answer = _staged(tree, screen, Scene(), "", boxes).stage, int(answers(journey.output))
        return which_class("What does the tree predict for this row?", stage, data.classes, answer)

    return replace(_staged(tree, screen, scene, explanation.sentence, *beside), question=ask)


def _editable(tree: Tree, journey: Journey) -> list[int]:
    """The features that the tree tests or, of many, those on this row's way."""
    tested = np.unique(tree.feature[tree.internal])
    if len(tested) > _MOST_BOXES:
        tested = np.intersect1d(tested, tree.feature[journey.trail])
    features: list[int] = tested.tolist()
    return features


def _value_box(screen: Screen, data: Dataset, feature: int, x: Floats) -> Panel:
    """The control of a field that is in no link: what it takes goes into `values`."""
    title, categories = data.features[feature].name, data.features[feature].categories
    name, shown, values = f"value-{feature + 1}", _cell_text(data, feature, x[feature]), _values_field(data)

    def take(text: str) -> None:
        try:
            screen[values] = screen[values] | {feature: _read_cell(data, feature, text)}
        except ValueError as error:
            raise InputError(f"{title}: {error}") from None

    field: Field[str] = Coded(name, title, shown, read=str, write=str)
    if categories is not None:
        options = {str(code): category for code, category in enumerate(categories, 1)}
        field = OneOf(name, title, shown, options=options | {_MISSING: "missing"})
    short = shortened(data.feature_names, _LABEL_EMS)[title]
    return replace(control(screen, field, labelled=short), actions={name: take})


USE = View(frame)
