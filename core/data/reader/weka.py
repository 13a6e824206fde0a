"""Weka's ARFF files, divided into words as Weka's own reader divides them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial

from core import limits
from core.data.reader.grid import Grid, Row, too_many_columns, too_many_rows
from core.data.wording import quoted
from core.errors import InputError

# Commas and blanks alike only stand between words, and % starts a comment.
_WORD = re.compile(r"""'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|[{}]|%.*|[^\x00- ,'"{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"
# Java's letters for the parts of a date, and Python's.
_DATE_PARTS = {
    "yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "EEEE": "%A", "E": "%a",
    "H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p", "z": "%Z", "Z": "%z", "X": "%z",
}  # fmt: skip
_WEIGHT = "{weight}"  # the column that rows' weights go into
_QUOTE_IT = "Write ? for a missing value, and put quotes around one that has a space"


class _BadLine(Exception):
    """What is wrong, as the end of a sentence about the line."""


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: str  # numeric, nominal, string or date
    values: Collection[str] = ()  # in order
    date_format: str = ""

    @property
    def zero(self) -> str:
        """The value that a sparse row leaves out."""
        return {"numeric": "0", "date": "1970-01-01 00:00:00"}.get(self.kind) or next(iter(self.values), "")


def is_arff(text: str) -> bool:
    return bool(re.search(r"^[ \t]*@relation\s", text[:200_000], re.IGNORECASE | re.MULTILINE))


def read_arff(text: str, name: str) -> Grid:
    lines = text.split("\n")
    if sum(line.lstrip()[:1] not in ("", "%", "@") for line in lines) > limits.ROWS:
        raise too_many_rows(name)
    if sum(line.lstrip()[:10].lower() == "@attribute" for line in lines) > limits.COLUMNS:
        raise too_many_columns(name)
    attributes: list[_Attribute] = []
    rows: list[Row] = []
    worded = _lines_of_words(lines)
    try:
        for line, words in worded:  # noqa: B007 (a message names the line)
            if words[0].lower() == "@data":
                break
            if words[0].lower() != "@relation":
                attributes.append(_attribute(words, attributes))
        readers = [cache(partial(_cell, attribute)) for attribute in attributes]  # equal cells are one string
        zeros = [attribute.zero for attribute in attributes]
        for line, words in worded:
            values, weight = _without_weight(words)
            cells = zeros.copy()
            for place, word in _placed(values, len(attributes)):
                cells[place] = readers[place](word)
            rows.append((line, [*cells, weight]))
    except _BadLine as problem:
        raise InputError(f"Line {line} of {name} {problem}.") from None
    return _grid(attributes, rows)


def _grid(attributes: list[_Attribute], rows: list[Row]) -> Grid:
    names = tuple(attribute.name for attribute in attributes)
    declared: dict[str, tuple[str, ...] | None] = {a.name: None for a in attributes if a.kind == "numeric"}
    declared |= {a.name: tuple(filter(None, a.values)) for a in attributes if a.kind == "nominal"}
    if any(cells[-1] != "1" for _, cells in rows):
        return Grid(rows, names=(*names, _WEIGHT), declared=declared, count=_WEIGHT)
    return Grid([(line, cells[:-1]) for line, cells in rows], names=names, declared=declared)


def _lines_of_words(lines: list[str]) -> Iterator[Row]:
    for line, text in enumerate(lines, 1):
        words = _WORD.findall(text)
        if words and words[-1].startswith("%"):
            words.pop()
        if words:
            yield line, words


def _unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), word[1:].removesuffix(word[0]))


def _attribute(words: list[str], earlier: list[_Attribute]) -> _Attribute:
    if len(words) < 3 or words[0].lower() != "@attribute" or (words[2] == "{" and "}" not in words[4:]):
        raise _BadLine("is not valid ARFF")
    name, kind, rest = _unquoted(words[1]) or "?", words[2].lower(), list(map(_unquoted, words[3:]))
    if name == _WEIGHT or any(name == other.name for other in earlier):
        raise _BadLine("repeats an attribute's name")
    if kind == "{":
        return _Attribute(name, "nominal", dict.fromkeys(rest[: words.index("}", 4) - 3]))
    if kind in ("numeric", "real", "integer"):
        return _Attribute(name, "numeric")
    if kind in ("string", "date"):
        return _Attribute(name, kind, date_format=rest[0] if rest else _ISO_DATE)
    raise _BadLine(
        f"declares the type {quoted(words[2])}, which is not numeric, nominal, string or date. "
        "Put quotes around a name that has a space"
    )


def _without_weight(words: list[str]) -> tuple[list[str], str]:
    """A row may end in its weight: {5}."""
    if len(words) > 3 and words[-3] == "{" and words[-1] == "}":
        return words[:-3], words[-2]
    return words, "1"


def _placed(words: list[str], width: int) -> Iterator[tuple[int, str]]:
    """Each value with its attribute's index. A sparse row gives both: {0 sunny, 3 yes}."""
    if words[0] != "{":
        if len(words) != width:
            raise _BadLine(f"does not have one value for each attribute. {_QUOTE_IT}")
        return enumerate(words)
    places = [int(word) if re.fullmatch("[0-9]{1,9}", word) else width for word in words[1:-1:2]]
    if words[-1] != "}" or len(words) % 2 or places != sorted(set(places)) or width <= max(places, default=0):
        raise _BadLine("is not a valid sparse row")
    return zip(places, words[2:-1:2], strict=True)


def _cell(attribute: _Attribute, word: str) -> str:
    if word == "?":
        return ""
    text = _unquoted(word)
    if attribute.kind == "nominal" and text not in attribute.values:
        raise _BadLine(f"has a value that {quoted(attribute.name)} does not declare: {quoted(text)}")
    if attribute.kind != "date":
        return text
    try:
        return str(datetime.strptime(text, _for_strptime(attribute.date_format)))
    except (ValueError, re.error):
        raise _BadLine(f"has {quoted(text)} for a date like {quoted(attribute.date_format)}") from None


def _for_strptime(java_format: str) -> str:
    def part(match: re.Match[str]) -> str:
        letters = match[0]
        return match[1] or _DATE_PARTS.get(letters) or _DATE_PARTS.get(letters[0], letters)

    return re.sub(r"'([^']+)'|([A-Za-z])\2*", part, java_format)
