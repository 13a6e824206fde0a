"""CSV and its kin. CleverCSV finds the separator, and the standard library parses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import pairwise

from core.data.options import SEPARATORS, WHITESPACE, ReadOptions
from core.data.reader.grid import (
    Grid,
    Row,
    tidied,
    within_limits,
)
from core.errors import InputError

_SNIFFED = 6_000  # characters


def read_separated(
    text: str, name: str, options: ReadOptions, encoding: str, notices: tuple[str, ...]
) -> Grid:
    separator = options.separator
    if hint := re.match(r"sep=([,;\t|])\n", text):  # a line that tells Excel the separator
        text, separator = text[hint.end() - 1 :], separator or hint[1]
    separator = separator or _sniff(text)
    if separator == WHITESPACE:
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    elif '" ' in text:  # the strict parser, which notices an unclosed quote, allows no padding after one
        text = re.sub(rf'(?<=[^\s{re.escape(separator)}]") +(?={re.escape(separator)}|\n|\Z)', "", text)
    # A first pass keeps nothing, so that a file past a limit is refused quickly and in little memory.
    lines = [line for line, _ in within_limits(_split(text, name, separator, options), name)]
    if broken := [line for line, after in pairwise(lines) if after > line + 1]:
        notices += (f"A quoted cell runs over several lines from line {broken[0]}. It is read as one cell.",)
    rows = tidied(within_limits(_split(text, name, separator, options), name))
    return Grid(rows, notices, separator, encoding)


def _sniff(text: str) -> str:
    from clevercsv import Detector

    sample = text.lstrip("\n")
    if len(sample) > _SNIFFED:
        sample = sample[:_SNIFFED].rsplit("\n", 1)[0]
    # Padding is no evidence for the space as a separator.
    sample = re.sub(r" ?([,;\t|]) ?", r"\1", re.sub(" +", " ", sample))
    dialect = Detector().detect(sample, delimiters=list(SEPARATORS.values()))
    return (dialect and dialect.delimiter) or ","


def _split(text: str, name: str, separator: str, options: ReadOptions) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"Line {line} of {name} has a quotation mark that does not close at the end of its cell, or a "
            f"cell of over {csv.field_size_limit():,} characters. "
            f"Mend it, or use {options.control('separator')}."
        ) from None
