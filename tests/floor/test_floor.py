"""All our JavaScript and CSS stays within what the oldest supported browsers have. `floor.js` names them."""

import os
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TOO_NEW = {
    "a.js": "Map.groupBy([], String);",
    "b.js": "document.body.checkVisibility();",
    "c.js": "new Set().union(new Set());",
    "d.js": "requestIdleCallback(() => {});",
    "e.js": "/[a]/v.test('a');",
    "a.css": "input { field-sizing: content; }",
    "b.css": "p { color: red; > b { color: blue; } }",
    "c.css": "p { color: light-dark(red, blue); }",
    "d.css": "p { user-select: none; }",
    "e.css": "p { text-decoration: underline dotted; }",
    "f.css": "p:popover-open { color: red; }",
}


def too_new(files):
    if not (HERE / "node_modules").exists():
        reason = "MDN's data is missing: run npm install --prefix tests/floor --no-package-lock"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    return subprocess.check_output(["node", HERE / "floor.js", *files], text=True)


def test_nothing_is_newer_than_the_floor():
    folders = [HERE.parents[1] / name for name in ("lessons", "render", "splitwood", "ui")]
    files = [file for folder in folders for kind in ("*.js", "*.css") for file in folder.rglob(kind)]
    ours = [file for file in files if not {"vendor", "node_modules"} & {*file.parts}]
    assert len(ours) > 40
    assert too_new(ours) == ""


def test_each_kind_of_novelty_is_found(tmp_path):
    for name, source in TOO_NEW.items():
        (tmp_path / name).write_text(source)
    found = too_new(tmp_path.iterdir())
    assert [name for name in TOO_NEW if f"{name}:" not in found] == []
