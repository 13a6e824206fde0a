"""Reading the lines of a tree typed as indented text, in the form that the command prints:

root  (14 rows: 5 no, 9 yes)
|  outlook = sunny
|  |  humidity <= 75 -> yes  (2 yes)
|  |  humidity > 75 -> no  (3 no)
|  outlook = overcast, rain -> yes

The first line and the brackets may be left out, and spaces may stand for the bars.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from core import limits
from core.data.dataset import Column
from core.errors import InputError
from core.notation import listing

SIGNS = {"<=": "<=", "≤": "<=", ">=": ">=", "≥": ">=", "<": "<", ">": ">", "==": "=", "=": "="}
_SIGN = re.compile(rf"\s*({'|'.join(SIGNS)})\s*(.+)")
_INDENT = re.compile(r"[\s|]*")
_CONTENTS = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
_BRACKET = re.compile(r"[()\[\]]")
_ARROW = re.compile(r"\s*(?:->|→)\s*")
_NUMBER = re.compile(r"[-−+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_MOST_NAMES = 8


@dataclass(eq=False)
class Line:
    """A node as it was typed: the test that leads to it, its `answer`, and the `contents` of its brackets."""

    number: int = 1
    feature: int = 0
    sign: str = ""
    value: str = ""
    answer: str | None = None
    contents: str | None = None
    children: list["Line"] = field(default_factory=list)

    def fault(self, cause: str) -> InputError:
        return InputError(f"Line {self.number}: {cause}.")

    def number_in(self, text: str) -> float:
        try:
            value = float(text.replace("−", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise self.fault(f"'{text}' is not a number")
        return value


def read_outline(text: str, features: Sequence[Column], target: Column) -> Line:
    """The root, with every other line under it."""
    typed = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip(" \t|")]
    if not typed:
        raise InputError("The tree is empty. Type a line for each branch, such as 'outlook = sunny -> no'.")
    if len(typed) > limits.TYPED_NODES:
        raise InputError(f"A typed tree has at most {limits.TYPED_NODES} lines, not {len(typed):,}.")
    names = (name for column in (*features, target) for name in (column.name, *(column.categories or ())))
    bracketed = sorted(filter(_BRACKET.search, names), key=len, reverse=True)
    root = Line(typed[0][0])
    open_lines = [(-1, root)]  # the way down to the latest line, with each one's indentation
    for number, whole in typed:
        indent, test, line = _parts(number, whole.expandtabs(4).rstrip(), bracketed)
        if number == root.number and test.lower() in ("root", ""):
            root.answer, root.contents = line.answer, line.contents
            continue
        _read_test(test, line, features)
        while open_lines[-1][0] >= indent:
            open_lines.pop()
        open_lines[-1][1].children.append(line)
        open_lines.append((indent, line))
    return root


def named_columns(text: str) -> tuple[tuple[Column, ...], Column]:
    """The features and the target of a tree with no table. Numbers for answers make a regression."""
    values: dict[str, list[str]] = {}  # by a feature's name: its categories, or none for a number
    answers: list[str] = []
    for number, whole in enumerate(text.splitlines()[: limits.TYPED_NODES], 1):
        _, test, line = _parts(number, whole.rstrip(), ())
        answers += filter(None, [line.answer])
        if found := _SIGN.search(test):
            if not (name := test[: found.start()].rstrip("! ")):
                raise line.fault("a test begins with a feature's name, as in 'x1 <= 4'")
            name = next((known for known in values if known.lower() == name.lower()), name)
            values.setdefault(name, []).extend([found[2]] if SIGNS[found[1]] == "=" else [])
    features = tuple(Column(name, tuple(dict.fromkeys(own)) or None) for name, own in values.items())
    is_number = all(_NUMBER.fullmatch(answer) for answer in answers)
    return features, Column("y", None if is_number else tuple(sorted({*answers})))


def _parts(number: int, text: str, bracketed: Sequence[str]) -> tuple[int, str, Line]:
    """A line's indentation, its test as text, and the rest. Brackets in a `bracketed` name are no counts."""
    rest, line = _INDENT.sub("", text, count=1), Line(number)
    indent = len(text) - len(rest)
    masked = rest
    for name in bracketed:
        masked = masked.replace(name, _BRACKET.sub("_", name))
    if found := _CONTENTS.search(masked):
        rest, line.contents = rest[: found.start()].rstrip(), rest[found.start(1) : found.end(1)].strip()
    test, *answer = _ARROW.split(rest, maxsplit=1)
    line.answer = answer[0] if answer and answer[0] else None
    return indent, test, line


def _read_test(test: str, line: Line, features: Sequence[Column]) -> None:
    # A name may itself hold a sign, so the table's names are tried, the longest first.
    for feature, column in sorted(enumerate(features), key=lambda pair: -len(pair[1].name)):
        length = len(column.name)
        if test[:length].lower() == column.name.lower() and (found := _SIGN.fullmatch(test[length:])):
            line.feature, line.sign, line.value = feature, SIGNS[found[1]], found[2]
            if not column.is_numeric and line.sign != "=":
                raise line.fault(f"{column.name} is a category, so test it with =")
            return
    if "!=" in test or not (found := _SIGN.search(test)):
        raise line.fault(f"'{test}' is not a test such as 'outlook = sunny' or 'income <= 50'")
    names = listing((column.name for column in features), most=_MOST_NAMES)
    raise line.fault(f"the table has no feature called '{test[: found.start()]}'. It has {names}")
