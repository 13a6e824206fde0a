"""Trees typed as text."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import catalog
from core.errors import InputError
from core.explain.rules import rule
from core.trees.growth import grow
from core.trees.pruning.reduced_error import prune_bottom_up
from core.trees.recipe import Recipe, fit
from core.trees.routing import predict, score
from core.trees.settings import PRESETS, preset
from core.trees.typed import read_tree
from render.tree_text import outline

TENNIS = """
Outlook = Sunny
    humidity = high -> no
    humidity = normal -> yes
outlook = overcast → yes
outlook = rain
\twind = weak -> yes
\twind = strong -> no
"""


@pytest.mark.parametrize("name", ["play_tennis", "restaurant", "tan_loan", "iris", "hours_played"])
@pytest.mark.parametrize("algorithm", ["id3", "cart"])
def test_a_printed_tree_reads_back(name, algorithm):
    data = catalog.load(name)
    tree = grow(data, preset(algorithm, data.is_regression))
    typed = read_tree("\n".join(outline(tree)), data.take(np.arange(3)))
    assert outline(typed) == outline(tree)
    assert predict(typed, data.X) == pytest.approx(predict(tree, data.X), abs=0.005)


def test_fractions_of_rows_and_odd_names_read_back(make_data):
    odd = make_data(**{"a <= b": ["x, y", "<5", "(z)", None], "y": ["1 (a)", "2", "2", "1 (a)"]})
    for data, recipe in (
        (odd, Recipe(PRESETS["id3"])),
        (catalog.load("congress_votes"), Recipe(PRESETS["c45"])),
    ):
        tree = fit(recipe, data).tree
        typed = read_tree("\n".join(outline(tree)), data)
        assert typed.counts[typed.preorder] == pytest.approx(tree.counts[tree.preorder], abs=0.006)


def test_without_counts_the_table_is_the_training_rows():
    data = catalog.load("play_tennis")
    tree = read_tree(TENNIS, data)
    assert (score(tree, data), tree.counts[:4].tolist()) == (1, [[5, 9], [3, 2], [0, 4], [2, 3]])


def test_typed_counts_add_up_and_decide_a_cut(make_data):
    rows = make_data(x=[1, 2, 6, 7], z=[0, 1, 0, 1], y="BBAA")
    text = "x > 5 -> A (9 A, 1 B)\nx <= 5\n  z <= 0.5 -> A (2 A, 1 B)\n  z > 0.5 -> B (6 B)"
    pruning = prune_bottom_up(read_tree(text, rows), rows)
    assert pruning.full.counts[:2].tolist() == [[11, 8], [2, 7]]
    assert [(s.action, s.figures.subtree, s.figures.leaf) for s in pruning.steps] == [
        ("cut", 1, 0),
        ("keep", 0, 2),
    ]


def test_a_typed_answer_stands_against_the_rows(make_data):
    rows = make_data(x=[1, 2, 3, 9], y="AABB")
    tree = read_tree("root -> B\n| x <= 5 -> B\n| x > 5 -> C", rows)
    assert [tree.target.text(label) for label in tree.label] == ["B", "B", "C"]
    assert outline(tree)[1] == "|  x <= 5 -> B  (3 rows: 2 A, 1 B)"
    assert tree.notices == ("Line 3: no row of the table has y = C.",)
    assert score(tree, tree.coded_alike(rows)) == 0.25


def test_a_strict_test_sends_its_own_value_right(make_data):
    rows = make_data(x=[-1, 0, 4.999, 5], y="ABBA")
    tree = read_tree("x < 0 -> A\nx ≥ 0\n  x < 5 -> B\n  x >= 5 -> A", rows)
    assert score(tree, rows) == 1
    assert rule(tree, 3) == "IF 0 <= x < 5 THEN y = B"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("x <= 1 -> A\n\nsize > 1 -> B", "Line 3: the table has no feature called 'size'. It has x and c"),
        ("x <= 1 -> A\nx is big -> B", "Line 2: 'x is big' is not a test"),
        ("x <= 1 -> A\nx > 1", "Line 2: a leaf needs its answer"),
        ("x <= 1 -> A\nx > 2 -> B", "Line 2: it must cover just the values that line 1 leaves"),
        ("x <= 1 -> A\nx >= 1 -> B", "Line 2: it must cover"),
        ("x <= one -> A\nx > one -> B", "Line 1: 'one' is not a number"),
        ("x <= nan -> A\nx > nan -> B", "Line 1: 'nan' is not a number"),
        ("x <= 1 -> A", "Line 1: this test of x needs another branch"),
        ("x <= 1 -> A\nx > 1 -> B\nx > 1 -> B", "Line 3: a test of a number has only two"),
        ("x <= 1 -> A\nc = p -> B", "Line 2: it is indented like line 1"),
        ("c = p, q -> A\nc = q -> B", "Line 2: each branch needs categories of its own"),
        ("c > p -> A", "Line 1: c is a category"),
        ("x = 1 -> A\nx > 1 -> B", "Line 1: x is a number"),
        ("c = p -> A (7/3)\nc = q -> B", "Line 1: count the rows by class"),
        ("c = p -> A (7)\nc = q -> B", "Line 1: count the rows by class"),
        ("c = p -> A [3, 4]\nc = q -> B", "Line 1: count the rows by class"),
        ("c = p -> A (3+, 4-)\nc = q -> B", "Line 1: count the rows by class"),
        ("c = p -> A (3 A, 4 A)\nc = q -> B", "Line 1: count the rows by class"),
        ("c = p -> A (9 rows: 3 A, 4 B)\nc = q -> B", "Line 1: its classes add up to 7 rows, not 9"),
        ("c = p -> A\nc = q -> B {3 A, 4 B}", "Line 2: the table has no class"),
        ("c = p -> +\nc = q -> -", "Line 1: no answer of this tree is one of the table's classes"),
        (
            "root (2 A, 1 B)\nc = p -> A (3 A)\nc = q -> B (4 B)",
            "Line 1: it counts 2 A, 1 B, but .* 3 A, 4 B",
        ),
        ("root (2 A, 1 B)\nc = p -> A\nc = q -> B", "Line 1: it counts 2 A, 1 B, but .* 1 A, 1 B"),
        ("c = p -> A\nc = qq -> B", "Line 1: this test has no branch for c = q"),
        ("c = p -> A (3 rows)\nc = q -> B", "Line 1: count the rows by class"),
        ("c = p -> A (0 A)\nc = q -> B (no rows)", "no rows at all"),
        ("c = p -> A\n" * 201, "at most 200 lines"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(make_data, text, cause):
    with pytest.raises(InputError, match=cause):
        read_tree(text, make_data(x=[1, 2], c="pq", y="AB"))


@pytest.mark.parametrize(
    "leaf",
    [
        "no (3+, 4-)", "no [3+,4−]", "no [3 yes, 4 no]", "no (yes: 3, no: 4)", "No(3 yes, 4 no)",
        "no (3 yes 4 no)", "no (yes=3; no=4)", "play = no (7 rows: 4 No / 3 Yes)", "no (3yes, 4no)",
    ],
)  # fmt: skip
def test_counts_are_read_as_books_write_them(leaf):
    data = catalog.load("play_tennis")
    tree = read_tree(f"humidity = high -> {leaf}\nhumidity = normal -> yes", data)
    assert (tree.target, tree.counts[1].tolist(), tree.notices) == (data.target, [4, 3], ())
    assert score(tree, data) == 10 / 14


def test_a_slip_makes_no_new_class():
    for slip in ("yse", "yess", "y", "no 3+ 4-", "yes (6 yse, 1 no)"):
        with pytest.raises(InputError, match="Line 2: the table has no class"):
            read_tree(f"humidity = high -> no\nhumidity = normal -> {slip}", catalog.load("play_tennis"))


def test_numbers_that_are_codes_may_be_tested_for_equality(make_data):
    rows = make_data(A=[0, 1, 1, 1, 0], B=[3, 1, 2, 3, 1], y="nynyn")
    tree = read_tree("A = 0 -> n\nA = 1.0\n  B = 1, 3 -> y\n  B = 2 -> n", rows)
    assert score(tree, tree.coded_alike(tree.coded_alike(rows))) == 1
    assert rule(tree, 4) == "IF A = 1 AND B = 2 THEN y = n"


WORDS = ["x <= 1", "x > 1", "c = p", "c = q", "c = ,", "root", " -> A", " -> 2", " (2 A)", " (no rows)", "  "]


@given(st.lists(st.sampled_from([*WORDS, "\n", "\n", " (1 A, -2 B)", " (0 A)"]), max_size=12), st.booleans())
def test_any_text_gives_a_tree_or_a_message(make_data, words, is_regression):
    rows = make_data(x=[1, 2], c="pq", y=[1, 2] if is_regression else "AB")
    try:
        tree = read_tree("".join(words), rows)
    except InputError:
        return
    assert np.isfinite(predict(tree, rows.X)).all() and len(outline(tree)) == tree.nodes
