"""Worksheets and keys as printable HTML that needs no other file, their answers as CSV, and a class's zip."""

import io
import unicodedata
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase

import jinja2
from markupsafe import Markup

from core.data.export import rows_to_csv
from core.notation import Math, Worked, decimal, join, rounded
from core.practice.marking import right_numbers
from core.practice.problem import Decision, Part
from core.practice.sheets import Worksheet, sheet_topics
from render.mathml import mathml
from render.svg import tree_svg


def worksheet_html(sheets: Sequence[Worksheet], key: bool = False) -> str:
    """Each sheet starts a page. Without `key`, neither an answer nor the seed is anywhere in the file."""
    return _template().render(sheets=sheets, key=key, titles=sheet_topics())


def answers_csv(sheets: Sequence[Worksheet]) -> bytes:
    """A line for each part of each sheet, with the least and the greatest number that would be right."""
    lines = [["Student", "Sheet", "Problem", "Topic", "Question", "Part", "Answer", "From", "To"]]
    for sheet in sheets:
        # Alone, a code such as 12E345 would open as a number.
        whose = [sheet.student, f"Sheet {sheet.code}"]
        drawn = ((topic, problem) for topic, problems in sheet.by_topic.items() for problem in problems)
        for number, (topic, problem) in enumerate(drawn, start=1):
            for letter, question in zip(ascii_lowercase, problem.questions, strict=False):
                place = [*whose, str(number), topic, letter]
                lines += [[*place, part.label.text, *_answer_cells(part)] for part in question.parts]
    return rows_to_csv(lines)


def _answer_cells(part: Part) -> list[str]:
    if isinstance(part, Decision):
        return [part.answer, "", ""]
    ends = [value + sign * margin for value, margin in right_numbers(part) for sign in (-1, 1)]
    return [plain_number(value, 4) for value in (part.answer, min(ends), max(ends))]


def plain_number(value: float, places: int = 6) -> str:
    """For a program to read: no exponent, and a hyphen for the minus."""
    return f"{rounded(value, places):.{places}f}".rstrip("0").rstrip(".")


def class_zip(sheets: Sequence[Worksheet]) -> bytes:
    """A file for each student to send out, and one of them all to print; the same for the keys; a CSV."""
    files: dict[str, str | bytes] = {}
    for folder, key in (("sheets", False), ("keys", True)):
        for number, sheet in enumerate(sheets, start=1):
            files[f"{folder}/{_stem(number, sheet)}.html"] = worksheet_html([sheet], key)
        files[f"all-{folder}.html"] = worksheet_html(sheets, key)
    return zipped(files | {"answers.csv": answers_csv(sheets)})


def zipped(files: Mapping[str, str | bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)  # with a fixed date, so that the same files give the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, compression)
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
