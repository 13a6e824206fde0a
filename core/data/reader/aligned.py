"""Columns that are lined up with spaces, as R and pandas print them. A cell may have a space of its own."""

import re
from itertools import pairwise, zip_longest

from core import limits
from core.data.reader.grid import Row

_LONGEST = 10_000  # lines. A longer table is not a printed one
_TITLES = 5  # the most lines above the table that are tried
_BLANK = re.compile(r"(?:\s|[-=]{3,}+)*+")  # or ruled
_PADDING = re.compile(r"\s{2,}|\t")


def split_aligned(text: str) -> list[Row] | None:
    """The rows, if the way that the lines are padded shows the columns."""
    if '"' in text or text.count("\n") > _LONGEST:
        return None
    lines = {at: line.rstrip() for at, line in enumerate(text.split("\n"), 1) if not _BLANK.fullmatch(line)}
    is_padded = 2 * sum(bool(_PADDING.search(line)) for line in lines.values()) > len(lines)
    if not is_padded or len(lines) * max(map(len, lines.values())) > limits.FILE_BYTES:
        return None
    places, texts = list(lines), list(lines.values())
    for top in range(min(_TITLES, len(texts) - 2)):
        table = _at_gutters([line.expandtabs() for line in texts[top:]])
        is_set_apart = top > 0 and places[top] > places[top - 1] + 1 and places[top + 1] == places[top] + 1
        if table and all(_is_title(line, len(table[0]), is_set_apart) for line in texts[:top]):
            return list(zip(lines, [[title] for title in texts[:top]] + table, strict=True))
    at_padding = [_PADDING.split(line.strip()) for line in texts]
    if len({len(line.split()) for line in texts}) > 1 and len(set(map(len, at_padding))) == 1:
        return list(zip(lines, at_padding, strict=True))
    return None


def _is_title(line: str, width: int, is_set_apart: bool) -> bool:
    """Rather than a header or a row that does not line up."""
    return not _PADDING.search(line.strip()) and (is_set_apart or len(line.split()) not in (width - 1, width))


def _is_several(column: tuple[str, ...]) -> bool:
    """Whether columns that do not line up have run together in it."""
    words = [len(cell.split()) for cell in column]
    return any("  " in cell for cell in column) or (
        words[0] > 1 and 2 * words[1:].count(words[0]) > len(words) - 1
    )


def _at_gutters(lines: list[str]) -> list[list[str]] | None:
    """Cut where every line has a space, and see whether that makes a table."""
    ink = "".join(" " if set(down) == {" "} else "x" for down in zip_longest(*lines, fillvalue=" "))
    spans = [word.span() for word in re.finditer("x+", ink)]
    if not 1 < len(spans) <= limits.COLUMNS:
        return None

    def is_column(start: int, end: int) -> bool:
        """It has values, and a name unless it holds the row labels."""
        has_name = start == spans[0][0] or bool(lines[0][start:end].strip())
        return has_name and any(line[start:end].strip() for line in lines[1:])

    # Two spaces always end a column. Of "Daily Water" above "12", one word is no column, and joins the other.
    is_flush_left = not any(line.startswith(" ") for line in lines)
    cuts = []
    for group in re.finditer("x+( x+)*", ink):
        columns = [span for span in spans if span[0] in range(*group.span()) and is_column(*span)]
        cuts += [start for start, _ in columns[1:]] if is_flush_left else [end for _, end in columns[:-1]]
        cuts.append(group.end())
    bounds = list(pairwise([spans[0][0], *cuts]))
    rows = [[line[start:end].strip() for start, end in bounds] for line in lines]
    if any(map(_is_several, zip(*rows, strict=True))):
        return None
    return rows if len(bounds) > 1 and all(is_column(*bound) for bound in bounds) else None
