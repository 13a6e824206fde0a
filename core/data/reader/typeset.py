"""Tables copied out of notes: Markdown, a database's ruled output, and LaTeX."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from core.data.options import ReadOptions
from core.data.reader.grid import Grid, Row, tidied, within_limits
from core.errors import InputError
from core.notation import count

_SEARCHED = 20_000  # characters, for the start of a ruled table
_FENCE = re.compile(r"^ {0,3}(?:```|~~~).*$", re.MULTILINE)
_RULING = re.compile(r"\s*+(?=.*[|+])[|+]?(?: *+:?[-=]++:? *+(?:[|+]|$))++\s*")
_MARKED = re.compile(r'(\*\*|`|")(.+)\1')  # bold, code or quoted
_TABULAR = re.compile(
    r"\\begin\{(?:tabular[x*]?|longtable|array)\}(?:\s?\[\w\]|\s?\{(?:[^{}]|\{[^{}]*\})*\})+"
)
_LATEX_RULE = re.compile(r"^\[[-\d.]+\w\w\]|\\(?:hline|(?:top|mid|bottom)rule|c(?:line|midrule)[^}]{0,20}\})")
_LATEX_STYLE = re.compile(r"\\(?:(?:text|math)(?:bf|it|tt|rm|sf|sc)?|emph|bf(?:series)?|it)\b")
_LATEX_SIGNS = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ldots": "…", "dots": "…", ",": " "}


def unfenced(text: str) -> tuple[str, tuple[str, ...]]:
    """What is inside the first code fence, on the lines that it had, and a notice if there is more."""
    before, *rest = _FENCE.split(text, maxsplit=2)
    if not rest or _is_in_quotes(before) or _first_ruling(text) is not None:
        return text, ()
    is_all = not "".join([before, *rest[1:]]).strip()
    return "\n" * before.count("\n") + rest[0], () if is_all else ("Only the first code fence is read.",)


def read_typeset(text: str, name: str, options: ReadOptions) -> Grid | None:
    """The first table in the text, if it is of one of these kinds."""
    if options.separator not in (None, "|"):
        return None
    rows: Iterable[Row]
    if (begin := _TABULAR.search(text)) and not _is_in_quotes(text[: begin.start()]):
        notices = ["Only the first tabular is read."] if _TABULAR.search(text, begin.end()) else []
        rows = _latex_rows(text, begin.end(), name)
    elif (ruling := _first_ruling(text)) is not None:
        rows, notices = _ruled_rows(text.split("\n"), ruling)
    else:
        return None
    return Grid(tidied(within_limits(rows, name)), notices=tuple(notices), separator="|")


def _is_in_quotes(before: str) -> bool:
    """A quoted cell of a CSV file may hold anything."""
    return before.count('"') % 2 == 1


def _first_ruling(text: str) -> int | None:
    """The index of the line of dashes under a header with bars."""
    lines = text[:_SEARCHED].split("\n")
    for at, (header, line) in enumerate(pairwise(lines), 1):
        if "|" in header and _RULING.fullmatch(line):
            signs = {cell for below in lines[at + 1 :] for cell in _between_bars(below)} & {"-", "--"}
            is_data = (at > 1 and "|" in lines[at - 2]) or line.partition("|")[0].strip() in signs
            return None if is_data or _is_in_quotes("".join(lines[: at - 1])) else at
    return None


def _ruled_rows(lines: list[str], ruling: int) -> tuple[Iterator[Row], list[str]]:
    """The header and the lines with bars below it, and a notice if the text has others."""

    def is_border(line: str) -> bool:
        return ("---" in line or "+-" in line) and bool(_RULING.fullmatch(line))

    # An empty line ends the table only if another table follows.
    empty = next((at for at in range(ruling, len(lines)) if not lines[at].strip()), len(lines))
    end = empty if any(map(_RULING.fullmatch, lines[empty:])) else len(lines)
    body = (at for at in range(ruling + 1, end) if not is_border(lines[at]))
    table = [ruling - 1, *takewhile(lambda at: "|" in lines[at] or not lines[at].strip(), body)]
    others = lines[: ruling - 1] + lines[max(table[-1], ruling) + 1 :]
    around = sum(
        bool(line.strip()) and not _FENCE.match(line) and not _RULING.fullmatch(line) for line in others
    )
    notice = f"Skipped {count(around, 'line')} around the table that starts on line {ruling}."
    return ((at + 1, _between_bars(lines[at])) for at in table), [notice] if around else []


def _between_bars(line: str) -> list[str]:
    cells = [
        cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    ]
    return [marked[2] if (marked := _MARKED.fullmatch(cell)) else cell for cell in cells]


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
