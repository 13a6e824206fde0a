"""CSV and its kin. The standard library parses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from core.data.numbers import is_number
from core.data.options import WHITESPACE, ReadOptions
from core.data.reader.aligned import split_aligned
from core.data.reader.grid import Grid, Row, tidied, within_limits
from core.data.reader.sniffing import SNIFFED, sniff
from core.errors import InputError

_QUOTED = r'"[^"]*"'
_PANDAS_FOOTER = re.compile(r"\n\[?\d+ rows [x×] \d+ columns\]?\s*\Z")


def read_separated(text: str, name: str, options: ReadOptions) -> Grid:
    separator, notices = options.separator, []
    if hint := re.match(r"sep=([,;\t|])\n", text):  # a line that tells Excel the separator
        text, separator = text[hint.end() - 1 :], separator or hint[1]
    if _PANDAS_FOOTER.search(text[-100:]):
        raise InputError(f"{name} is a table that pandas printed in part. Save all of it with to_csv().")
    separator = separator or sniff(text)
    text = _with_plain_quotes(text, separator)
    if separator == WHITESPACE and (aligned := split_aligned(text)):
        has_spaces = any(" " in cell or not cell for _, cells in aligned[1:] for cell in cells)
        notice = "Columns are told apart by how they line up, so a value may be empty or have spaces."
        rows = tidied(within_limits(aligned, name))
        return Grid(rows, notices=(notice,) if has_spaces else (), separator=separator)
    if separator == WHITESPACE:
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    # A first pass keeps nothing, so that a file past a limit is refused quickly and in little memory.
    sizes = [
        (line, len(cells)) for line, cells in within_limits(_split(text, name, separator, options), name)
    ]
    notices += _about_long_cells(text, sizes, name, separator)
    is_from_r = _quotes_every_word(text)
    if is_from_r and (gaps := re.sub(rf"({_QUOTED})|\bNA\b", lambda cell: cell[1] or "?", text)) != text:
        text = gaps
        notices.append("Every word is quoted but NA, so that counts as missing.")
    rows = tidied(within_limits(_split(text, name, separator, options), name))
    if header := _header_over_row_names([cells for _, cells in rows if cells], separator, is_from_r):
        header.insert(0, "")
        notices.append("The header is one name short, so each row's first field is taken as its label.")
    return Grid(rows, notices=tuple(notices), separator=separator)


def _about_long_cells(text: str, sizes: list[tuple[int, int]], name: str, separator: str) -> list[str]:
    """A quoted cell may run over several lines. If each is a whole row, stray marks have swallowed rows."""
    ends = [*sizes, (text.rstrip("\n").count("\n") + 2, 0)]
    broken = [(line, after) for (line, _), (after, _) in pairwise(ends) if after > line + 1]
    if not broken:
        return []
    lines, width = text.split("\n"), Counter(size for _, size in sizes).most_common(1)[0][0]
    for line, after in broken if separator != WHITESPACE and width > 1 else ():
        if all(part.count(separator) == width - 1 for part in lines[line - 1 : after - 1]):
            raise InputError(
                f"Line {line} of {name} opens a quotation mark that closes only on line {after - 1}, "
                "which would make one row of several. Remove the marks, or write out what they stand for."
            )
    return [f"A quoted cell runs over several lines from line {broken[0][0]}. It is read as one cell."]


def _with_plain_quotes(text: str, separator: str) -> str:
    """Cells in single quotes get double ones. The strict parser allows no padding after those."""
    edge = re.escape(separator) + (r"\s" if separator == WHITESPACE else r"\n")

    def doubled(cell: re.Match[str]) -> str:
        return cell[0] if cell[1] is None else '"' + cell[1].replace('"', '""').replace("''", "'") + '"'

    def widths(text: str) -> set[int]:
        lines = re.sub(_QUOTED, "x", text[:SNIFFED]).split("\n")[:-1]
        return {len(line.split(separator.strip(" ") or None)) for line in lines if line.strip()}

    if "'" in text:
        cell = rf"(?<![^{edge}]) ?(?:{_QUOTED}|'(.{{0,200}}?)'(?= *(?![^{edge}])))"
        # Apostrophes that are no quotes, as in '90s,boys', would make the rows uneven.
        text = min(re.sub(cell, doubled, text), text, key=lambda reading: len(widths(reading + "\n")))
    if separator != WHITESPACE and '" ' in text:
        text = re.sub(rf'(?<=[^\s{edge}]") +(?![^{edge}])', "", text)
    return text


def _quotes_every_word(text: str) -> bool:
    """As R does, which leaves only numbers and its own constants bare."""
    if '"' not in text:
        return False
    bare = re.sub(rf"{_QUOTED}|\b(NA|NaN|Inf|TRUE|FALSE)\b|e[-+]", "", text)
    return not re.search(r"[^\W\d]", bare)


def _header_over_row_names(rows: list[list[str]], separator: str, is_from_r: bool) -> list[str] | None:
    """R names every column but the first. A stray separator in each row looks alike, so ask for more."""
    width = len(rows[-1]) if rows else 0
    top = next((top for top, cells in enumerate(rows) if len(cells) == width), 0)
    header, body = rows[top - 1] if top else [], rows[top:]
    labels = {cells[0] for cells in body if len(cells) == width}
    if len(header) != width - 1 or not all(header) or len(labels) < max(len(body), 2):
        return None
    are_row_numbers = separator != "," and all(map(str.isdecimal, labels))
    name_numbers = separator == "\t" and not is_number(body[0][0]) and any(map(is_number, body[0]))
    is_a_title = len(header) == 1 and not is_from_r
    is_evident = (is_from_r and top == 1) or are_row_numbers or name_numbers
    return header if is_evident and not is_a_title and not any(map(is_number, header)) else None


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
