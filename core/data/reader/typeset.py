"""Tables copied out of notes: Markdown, a database's ruled output, and LaTeX."""

import re
from itertools import takewhile

from core.data.reader.grid import Grid, Row, tidied, within_limits
from core.errors import InputError
from core.explain.worked import count

_FENCE = re.compile(r"^ {0,3}(?:```|~~~).*$", re.MULTILINE)
_RULING = re.compile(r"^(?=.*[|+])(?=.*(?:--|==|:-|-:|\|-\|))[-=:|+ \t]+$", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")
_TABULAR = re.compile(
    r"\\begin\{(?:tabular[x*]?|longtable|array)\}(?:\s?\[\w\]|\s?\{(?:[^{}]|\{[^{}]*\})*\})+"
)
_LATEX_RULE = re.compile(r"^\[[-\d.]+\w\w\]|\\(?:hline|(?:top|mid|bottom)rule|c(?:line|midrule)[^}]{0,20}\})")
_LATEX_STYLE = re.compile(r"\\(?:(?:text|math)(?:bf|it|tt|rm|sf|sc)?|emph|bf(?:series)?|it)\b")
_LATEX_SIGNS = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ldots": "…", "dots": "…", ",": " "}


def unfenced(text: str) -> str:
    """Only what is inside a code fence, on the lines that it had, unless the table is outside."""
    before, *rest = _FENCE.split(text, maxsplit=2)
    if not rest or _RULING.search(text):
        return text
    return "\n" * before.count("\n") + rest[0]


def read_typeset(text: str, name: str) -> Grid | None:
    """The first table in the text, if it is of one of these kinds."""
    if begin := _TABULAR.search(text):
        rows = _latex_rows(text, begin.end(), name)
        notices = ["Only the first tabular is read."] if _TABULAR.search(text, begin.end()) else []
    elif ruling := _RULING.search(text, 0, 20_000):
        rows, notices = _ruled_rows(text.split("\n"), text.count("\n", 0, ruling.start()))
    else:
        return None
    return Grid(tidied(within_limits(rows, name)), tuple(notices), "|") if rows else None


def _ruled_rows(lines: list[str], ruling: int) -> tuple[list[Row], list[str]]:
    """The lines with bars that stand around this ruling, and a notice if there are others."""
    top = ruling - len(list(takewhile(lambda line: "|" in line, reversed(lines[:ruling]))))
    # An empty line ends the table only if another follows it.
    empty = next((at for at in range(ruling, len(lines)) if not lines[at].strip()), len(lines))
    end = empty if any(map(_RULING.match, lines[empty:])) else len(lines)
    table = list(
        takewhile(lambda line: "|" in line or not line.strip() or _RULING.match(line), lines[top:end])
    )
    rows = [(at, _between_bars(line)) for at, line in enumerate(table, top + 1) if not _RULING.match(line)]
    around = sum(
        bool(line.strip()) and not _FENCE.match(line) for line in lines[:top] + lines[top + len(table) :]
    )
    notice = f"Skipped {count(around, 'line')} around the table that starts on line {top + 1}."
    return rows, [notice] if around else []


def _between_bars(line: str) -> list[str]:
    cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)]
    return [bold[2] if (bold := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]


def _latex_rows(text: str, start: int, name: str) -> list[Row]:
    body = re.sub(r"(?<!\\)%.*", "", text[start:]).partition("\\end{")[0]
    rows, line = [], text.count("\n", 0, start) + 1
    for row in body.split("\\\\"):
        bare = _LATEX_RULE.sub("", row)
        first_line = line + bare.count("\n", 0, len(bare) - len(bare.lstrip()))
        if "\\multirow" in bare:
            raise InputError(f"Line {first_line} of {name} has a \\multirow. Write its value in every row.")
        if bare.strip():
            rows.append((first_line, [_latex_text(cell) for cell in re.split(r"(?<!\\)&", bare)]))
        line += row.count("\n")
    return rows


def _latex_text(cell: str) -> str:
    plain = re.sub(r"(?<!\\)[${}]", "", _LATEX_STYLE.sub("", cell)).replace("~", " ")
    return re.sub(r"\\([a-z]+|.)", lambda command: _LATEX_SIGNS.get(command[1], command[1]), plain)
