"""From a file's bytes to rows of text. Libraries decode, sniff and parse; this holds them to the limits."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from itertools import islice, pairwise
from typing import Any

import arff

from core import limits
from core.data.options import SEPARATORS, WHITESPACE, ReadOptions
from core.data.wording import counted, listed, quoted
from core.errors import InputError

TITLE_ROWS = 50  # the most that may stand above a header
_MOST_ROWS = limits.ROWS + TITLE_ROWS + 1
_MOST_LINES = 2**20  # with the empty ones: all that a spreadsheet has
_WIDEST = 5 * limits.COLUMNS  # with the empty ones
_SNIFFED = 6_000  # characters
_FORMATS = "CSV, TSV, TXT, XLSX or ARFF"
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff\ud800-\udfff]")

Row = tuple[int, list[str]]  # a line number, and the cells


@dataclass(frozen=True)
class Grid:
    """A file's rows, before any is known to be the header."""

    rows: list[Row]
    notices: tuple[str, ...] = ()
    separator: str | None = None  # None for a workbook and for ARFF
    encoding: str | None = None
    # ARFF only: each attribute's name, and the values of those that are not strings (None for numbers).
    names: tuple[str, ...] = ()
    declared: Mapping[str, tuple[str, ...] | None] = field(default_factory=dict)


def read_grid(content: bytes, name: str, options: ReadOptions) -> Grid:
    if len(content) > limits.FILE_BYTES:
        raise too_large(name)
    if _is_workbook(content):
        return _read_workbook(content, name, options)
    text, encoding = _decode(content, name, options)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    notices: tuple[str, ...] = ()
    if not options.encoding and not encoding.startswith("utf") and not text.isascii():
        notices = (f"The text is read as {encoding}. If it looks wrong, use {options.control('encoding')}.",)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MOST_LINES:
        raise too_many_rows(name)
    if re.search(r"^[ \t]*@relation\s", text[:200_000], re.IGNORECASE | re.MULTILINE):
        rows, names, declared = _read_arff(text, name)
        return Grid(rows, notices, None, encoding, names, declared)
    if text.lstrip().startswith(("{", "[{", "[\n", "[[", "<?xml", "<!DOCTYPE", "<html", "<svg")):
        raise InputError(f"{name} holds JSON or markup, not a table. Save it as {_FORMATS}.")
    return _read_separated(text, name, options, encoding, notices)


def sheet_names(content: bytes, name: str) -> tuple[str, ...]:
    """A workbook's sheets. Any other file has none."""
    if not _is_workbook(content):
        return ()
    with _workbook(content, name) as book:
        return tuple(sheet.title for sheet in book.worksheets)


def too_large(name: str) -> InputError:
    return InputError(f"{name} is larger than the limit of {limits.FILE_BYTES // 1000**2} MB.")


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {limits.ROWS:,} rows.")


def too_many_columns(name: str) -> InputError:
    return InputError(f"{name} has more than the limit of {limits.COLUMNS} columns.")


def tidy(cell: str) -> str:
    """A cell without padding, line breaks, invisible marks, or the apostrophe that disarms a formula."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = " ".join(cell.split())
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) and not cell.endswith("'") else cell


def _within_limits(rows: Iterable[Row], name: str) -> Iterator[Row]:
    filled = 0
    for line, cells in rows:
        filled += any(cells)
        if filled > _MOST_ROWS:
            raise too_many_rows(name)
        if len(cells) > limits.COLUMNS and (
            len(cells) - cells.count("") > limits.COLUMNS or any(cells[_WIDEST:])
        ):
            raise too_many_columns(name)
        yield line, cells[:_WIDEST]


def _tidied(rows: Iterable[Row]) -> list[Row]:
    shared = cache(tidy)  # equal cells become one string, which keeps a large table small
    return [(line, list(map(shared, cells))) for line, cells in rows]


def _decode(content: bytes, name: str, options: ReadOptions) -> tuple[str, str]:
    encoding = options.encoding
    if encoding is None:
        import chardet

        found = chardet.detect(
            content,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=limits.FILE_BYTES,
            prefer_superset=True,
            compat_names=False,
        )
        encoding = found["encoding"]
        if encoding is None:
            kind = "a picture" if str(found["mime_type"]).startswith("image/") else "a binary file"
            raise InputError(f"{name} is {kind}, not a table. Save the table as {_FORMATS}.")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, ValueError) as error:
        if isinstance(error, UnicodeDecodeError):
            line = content.count(b"\n", 0, error.start) + 1
            problem = f"Line {line} of {name} is not {encoding} text"
        else:
            problem = f"{quoted(encoding)} is not an encoding that can read {name}"
        raise InputError(f"{problem}. Choose one with {options.control('encoding')}.") from None


def _read_separated(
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
    lines = [line for line, _ in _within_limits(_split(text, name, separator, options), name)]
    if broken := [line for line, after in pairwise(lines) if after > line + 1]:
        notices += (f"A quoted cell runs over several lines from line {broken[0]}. It is read as one cell.",)
    rows = _tidied(_within_limits(_split(text, name, separator, options), name))
    return Grid(rows, notices, separator, encoding)


def _sniff(text: str) -> str:
    from clevercsv import Detector

    sample = text.lstrip("\n")
    if len(sample) > _SNIFFED:
        sample = sample[:_SNIFFED].rsplit("\n", 1)[0]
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


def _is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


@contextmanager
def _workbook(content: bytes, name: str) -> Iterator[Any]:
    import openpyxl

    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(content)), name)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            yield openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
    except InputError:
        raise
    except Exception:  # a damaged archive fails in zipfile, zlib, the XML parser or openpyxl, each in its way
        raise InputError(f"{name} is damaged, or is not an XLSX workbook. Save it as {_FORMATS}.") from None


def _check_archive(archive: zipfile.ZipFile, name: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES // 1000**2} MB.")
    # Counting the rows that end in a value takes a moment, where parsing them takes many seconds.
    for part in archive.namelist():
        if part.startswith("xl/worksheets/"):
            with archive.open(part) as sheet:
                blocks = iter(lambda: sheet.read(2**22), b"")
                if sum(block.count(b"</c></row>") for block in blocks) > _MOST_ROWS:
                    raise too_many_rows(name)


def _read_workbook(content: bytes, name: str, options: ReadOptions) -> Grid:
    with _workbook(content, name) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if options.sheet is not None and options.sheet not in sheets:
            raise InputError(f"{name} has no sheet called {quoted(options.sheet)}. It has {listed(sheets)}.")
        visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
        tables = (title for title in visible if _holds_table(sheets[title]))
        chosen = options.sheet or next(tables, next(iter(sheets)))
        rows = _tidied(_within_limits(_sheet_rows(sheets[chosen]), name))
    while rows and not any(rows[-1][1]):
        rows.pop()
    width = max((len(cells) for _, cells in rows), default=0)
    rows = [(line, cells + [""] * (width - len(cells)) if cells else []) for line, cells in rows]
    if options.sheet or len(sheets) == 1:
        return Grid(rows)
    which = f"Of {counted(len(sheets), 'sheet')}, {quoted(chosen)} is read."
    return Grid(rows, (f"{which} Choose another with {options.control('sheet')}.",))


def _holds_table(sheet: Any) -> bool:
    return sum(sum(map(bool, cells)) > 1 for _, cells in islice(_sheet_rows(sheet), TITLE_ROWS)) > 1


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _MOST_LINES), 1):
        if values[_WIDEST:].count(None) == len(values[_WIDEST:]):
            values = values[:_WIDEST]
        cells = [_cell_text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        yield line, cells


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value)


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


def _read_arff(text: str, name: str) -> tuple[list[Row], tuple[str, ...], dict[str, tuple[str, ...] | None]]:
    lines = text.split("\n")
    if sum(line.lstrip()[:1] not in ("", "%", "@") for line in lines) > limits.ROWS:
        raise too_many_rows(name)
    if sum(line.lstrip()[:10].lower() == "@attribute" for line in lines) > limits.COLUMNS:
        raise too_many_columns(name)
    decoder = _ArffDecoder()
    try:
        table = decoder.decode(map(str.strip, lines), return_type=arff.DENSE_GEN)
        rows = [(decoder._current_line, [value or "" for value in row]) for row in table["data"]]
    except (arff.ArffException, ValueError, IndexError, csv.Error) as error:
        problem = _ARFF_PROBLEMS.get(type(error), "is not valid ARFF")
        raise InputError(f"Line {decoder._current_line} of {name} {problem}.") from None
    return rows, tuple(attribute for attribute, _ in table["attributes"]), decoder.declared
