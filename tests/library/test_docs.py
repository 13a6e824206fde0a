"""The examples of the library's page and the lab notebooks, run as they stand."""

import doctest
import json
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_examples_give_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)
    assert (tmp_path / "tree.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def run_lab(name):
    """What its cells leave behind."""
    cells, names = json.loads((DOCS / f"labs/{name}.ipynb").read_text(encoding="utf-8"))["cells"], {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    return names


def test_in_the_first_lab_pruning_closes_the_gap_and_weights_buy_recall():
    lab = run_lab("trees")
    full, pruned = lab["sizes"].loc["full"], lab["sizes"].loc["pruned"]
    assert pruned["leaves"] < full["leaves"] / 3
    assert pruned["training"] - pruned["test"] < full["training"] - full["test"]
    assert (lab["weighed"].loc[10] > lab["weighed"].loc[1]).to_dict() == {"precision": False, "recall": True}


def test_in_the_second_lab_more_trees_do_no_harm():
    stages = run_lab("forests")["stages"]
    assert stages[1] + 0.05 < stages[200] > stages.max() - 0.02


def test_in_the_third_lab_boosting_overfits_and_every_model_beats_the_baseline():
    lab = run_lab("boosting")
    assert lab["errors"]["training"].is_monotonic_decreasing
    assert lab["errors"]["validation"][60] > 1.1 * lab["errors"]["validation"].min()
    assert lab["board"]["folds"].idxmin() == lab["board"]["test area"].idxmin() == "commonest class"
