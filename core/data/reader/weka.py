"""Weka's ARFF files, through liac-arff."""

import csv
import re
from collections.abc import Sequence
from functools import cache

import arff

from core import limits
from core.data.reader.grid import (
    Row,
    too_many_columns,
    too_many_rows,
)
from core.errors import InputError


class _ArffDecoder(arff.ArffDecoder):  # type: ignore[misc]
    """The library rounds INTEGER values, refuses DATE, and can take hours over one mistyped list of values.

    So it is told only which attributes are nominal, and gives the others as text.
    """

    _ATTRIBUTE = re.compile(r"""\S+\s+('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[^\s{]+)\s*(\S.*)""")

    def __init__(self) -> None:
        super().__init__()
        self.declared: dict[str, tuple[str, ...] | None] = {}

    def _decode_relation(self, line: str) -> str:
        return line

    def _decode_attribute(self, line: str) -> tuple[str, str | Sequence[str]]:
        match = self._ATTRIBUTE.fullmatch(line.strip())
        if not match:
            raise arff.BadAttributeFormat
        name, kind = arff._unquote(match[1]) or "?", match[2]
        if kind.startswith("{"):
            values = arff._parse_values(re.sub(r"(?<=\S)\s+(?=,)", "", kind[1 : kind.rindex("}")].strip()))
            self.declared[name] = tuple(dict.fromkeys(value for value in values if value))
            return name, values
        if kind.lower().startswith(("numeric", "real", "integer")):
            self.declared[name] = None
        elif not kind.lower().startswith(("string", "date")):
            raise arff.BadAttributeType
        return name, "STRING"


_ARFF_PROBLEMS = {
    arff.BadDataFormat: "does not have one value for each attribute",
    arff.BadNominalValue: "has a value that its attribute does not declare",
    arff.BadAttributeName: "repeats an attribute's name",
    arff.BadAttributeType: "declares a type other than numeric, nominal, string or date",
}


def read_arff(text: str, name: str) -> tuple[list[Row], tuple[str, ...], dict[str, tuple[str, ...] | None]]:
    lines = text.split("\n")
    if sum(line.lstrip()[:1] not in ("", "%", "@") for line in lines) > limits.ROWS:
        raise too_many_rows(name)
    if sum(line.lstrip()[:10].lower() == "@attribute" for line in lines) > limits.COLUMNS:
        raise too_many_columns(name)
    decoder = _ArffDecoder()
    try:
        table = decoder.decode(map(str.strip, lines), return_type=arff.DENSE_GEN)
        shared = cache(lambda value: value or "")  # a sparse file repeats one value millions of times
        rows = [(decoder._current_line, list(map(shared, row))) for row in table["data"]]
    except (arff.ArffException, ValueError, IndexError, csv.Error) as error:
        problem = _ARFF_PROBLEMS.get(type(error), "is not valid ARFF")
        raise InputError(f"Line {decoder._current_line} of {name} {problem}.") from None
    return rows, tuple(attribute for attribute, _ in table["attributes"]), decoder.declared
