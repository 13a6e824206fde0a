"""The rules on imports that follow from the folders, and so need no list of lessons."""

import ast
import subprocess
import sys
from pathlib import Path

from hatch_build import prefixed

ROOT = Path(__file__).parents[1]
LESSON_FOLDERS = {file.parent.name for file in ROOT.glob("lessons/*/__init__.py")} - {"kit", "common", "site"}


def imports(package, kind):
    for file in (ROOT / package).rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        yield from ((file.relative_to(ROOT), node) for node in nodes if isinstance(node, kind))


def test_nothing_in_lessons_imports_a_lesson_but_the_lesson_itself():
    crossings = [
        (file, parts[1])
        for file, node in imports("lessons", ast.ImportFrom)
        for parts in (f"{node.module}.{each.name}".split(".") for each in node.names)
        if parts[0] == "lessons" and parts[1] in LESSON_FOLDERS and parts[1] != file.parts[1]
    ]
    assert "grow" in LESSON_FOLDERS
    assert not crossings


def test_every_form_of_import_survives_the_wheel(tmp_path):
    (tmp_path / "splitwood/core").mkdir(parents=True)
    (tmp_path / "splitwood/core/limits.py").write_text("ROWS = 7")
    script = [
        "import core",
        "import core.limits  # with a comment",
        "import core.limits as bounds",
        "from core.limits import ROWS",
        "print(core.limits.ROWS, bounds.ROWS, ROWS)",
    ]
    command = [sys.executable, "-S", "-c", prefixed("\n".join(script))]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).split() == ["7"] * 3
