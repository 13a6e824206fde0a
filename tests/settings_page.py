"""The tables of docs/settings.md, from the declarations. `python tests/settings_page.py` rewrites them."""

from pathlib import Path

from core.ensembles import training as ensembles
from core.trees import training as trees
from core.values import Structured

PAGE = Path(__file__).parents[1] / "docs/settings.md"


def table(title, settings):
    lines = [f"## {title}", "", "| Python | Flag | Link | Values | Default |", "|---|---|---|---|---|"]
    for each in settings.values():
        names = (each.keyword, each.flag and f"--{each.flag}", each.link)
        values = (
            each.values.words.replace("a whole number from ", "")
            .replace("a number from ", "")
            .removeprefix("a number ")
        )
        if isinstance(each.values, Structured) and each.values.has_lines:
            values += "; in a file or a link, a line for each"
        cells = [
            *(f"`{name}`" if name else "" for name in names),
            values.removeprefix("one of "),
            each.default_text,
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def derived():
    opening = PAGE.read_text(encoding="utf-8").partition("## Trees")[0]
    return opening + "\n".join([table("Trees", trees.SETTINGS), table("Ensembles", ensembles.SETTINGS)])


if __name__ == "__main__":
    PAGE.write_text(derived(), encoding="utf-8")
