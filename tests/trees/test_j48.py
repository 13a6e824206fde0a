"""C4.5 against the trees that Weka 3.6.14's J48 printed for its own example files."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from benchmarks.j48 import EXAMPLES, c45, first_difference, own_branches
from core.data import catalog
from core.data.reader import read_dataset
from core.explain.growth import explain_node
from core.trees.growth import grow
from core.trees.inspection import Inspection
from core.trees.pruning.error_based import estimated_errors
from core.trees.routing import weights_at
from core.trees.settings import PRESETS

PRINTED = json.loads((Path(__file__).parents[1] / "expected" / "j48.json").read_text())


@pytest.mark.parametrize("reference", PRINTED)
def test_same_tree_as_j48(reference):
    name, _, kind = reference.rpartition(".")
    file = EXAMPLES / f"{name}.arff"
    if not file.exists():
        reason = "Debian's weka package, which has the data, is not installed"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    tree = c45(read_dataset(file.read_bytes(), file.name), kind == "pruned")
    assert first_difference(own_branches(tree), PRINTED[reference]) is None


def test_the_comparison_sees_a_difference():
    assert first_difference(PRINTED["labor.pruned"], PRINTED["labor.unpruned"])
    assert first_difference([[0, "x", "<=", 1.0, "A", 5.0, 0.0]], [[0, "x", "<=", 1.0, "A", 5.02, 0.0]])


@pytest.mark.parametrize(("name", "reference"), [("congress_votes", "vote"), ("glass", "glass")])
@pytest.mark.parametrize("kind", ["pruned", "unpruned"])
def test_bundled_tables_have_j48s_leaves(name, reference, kind):
    tree = c45(catalog.load(name), kind == "pruned")
    printed = sorted(branch[5] for branch in PRINTED[f"{reference}.{kind}"] if len(branch) > 4)
    assert sorted(tree.weight[tree.leaves]) == pytest.approx(printed, abs=0.0051)


def test_error_bounds(textbook):
    for case, bounds in textbook["c45_error_bound"].items():
        n, e = (float(part[2:]) for part in case.split(","))
        assert estimated_errors(np.array(n), np.array(e)) / n == pytest.approx(bounds["j48"], abs=1e-9)


def test_each_correction_is_named_where_it_bites():
    data, notes = catalog.load("heart_disease"), []
    tree = grow(data, PRESETS["c45"])
    for node in tree.internal:
        notes += explain_node(
            tree, node, Inspection(data, PRESETS["c45"], weights_at(tree, data.X, node))
        ).notes
    for correction in ("Threshold penalty", "goes down every branch"):
        assert any(correction in note for note in notes)


def test_the_average_gain_filter_overrules_a_better_ratio(make_data):
    # rare: gain 0.108, ratio 0.230. broad: gain 0.278, ratio 0.139. The average gain is 0.193.
    rare = ["yes"] * 4 + ["no"] * 36
    broad = [*"p" * 8, *"q" * 8, *"r" * 2, *"s" * 2, *"p" * 2, *"q" * 2, *"r" * 8, *"s" * 8]
    data = make_data(rare=rare, broad=broad, y="A" * 20 + "B" * 20)
    tree = grow(data, PRESETS["c45"])
    assert tree.feature[0] == 1
    (note,) = explain_node(tree, 0, Inspection(data, PRESETS["c45"], np.ones(40))).notes
    assert note == "Average-gain filter: rare would win on ratio, but must first gain the average, 0.193."
