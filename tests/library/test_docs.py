"""The examples of the library's page and the lab notebook, run as they stand."""

import doctest
import json
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_examples_give_what_the_page_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)
    assert (tmp_path / "tree.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_the_lab_runs_to_its_end(capsys):
    cells, names = json.loads((DOCS / "lab.ipynb").read_text(encoding="utf-8"))["cells"], {}
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        exec("".join(cell["source"]), names)
    assert [line.split(":")[0] for line in capsys.readouterr().out.splitlines()] == ["CART", "C4.5", "Forest"]
