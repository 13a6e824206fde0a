"""Worksheets and keys as printable HTML that needs no other file, and a class's set as one zip."""

import io
import unicodedata
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from core.explain.worked import Math, Worked, decimal, join
from core.practice.problem import Decision
from core.practice.sheets import Worksheet
from core.practice.topics import TOPICS
from render.mathml import mathml
from render.svg import tree_svg


def worksheet_html(sheets: Sequence[Worksheet], key: bool = False) -> str:
    """Each sheet starts a page. Without `key`, neither an answer nor the seed is anywhere in the file."""
    return _template().render(sheets=sheets, key=key, title=TOPICS[sheets[0].topic].title)


def class_zip(sheets: Sequence[Worksheet]) -> bytes:
    """A file for each student to send out, and one of them all to print; and the same for the keys."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for folder, key in (("sheets", False), ("keys", True)):
            files = {f"{folder}/{_stem(n, sheet)}.html": [sheet] for n, sheet in enumerate(sheets, start=1)}
            for path, held in (files | {f"all-{folder}.html": list(sheets)}).items():
                entry = zipfile.ZipInfo(path)  # with a fixed date, so that a seed gives the same bytes
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, worksheet_html(held, key), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _stem(number: int, sheet: Worksheet) -> str:
    """The number keeps namesakes apart. Only letters, vowel signs and digits are safe in any path."""
    safe = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in sheet.student)
    return "-".join([f"{number:03}", *safe.split()])


def _lead(line: Worked) -> Math:
    """All but the result, which the key sets in a box."""
    result = decimal(line.value, line.places)
    return join(" = ", [line.symbol, *(step for step in line.steps if step.text != result)])


def _mathml(math: Math) -> Markup:
    return mathml(math).replace(Markup("<math>"), Markup('<math displaystyle="true">'))


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(mathml=_mathml, lead=_lead, decimal=decimal)
    environment.filters["svg"] = lambda tree: Markup(tree_svg(tree))
    environment.tests["decision"] = lambda part: isinstance(part, Decision)
    return environment.get_template("worksheet.html.jinja")
