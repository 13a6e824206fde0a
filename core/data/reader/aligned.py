"""Columns that are lined up with spaces, as R and pandas print them. A cell may have a space of its own."""

import re
from itertools import pairwise, zip_longest

from core import limits
from core.data.reader.grid import Row

_TITLES = 5  # the most lines above the table that are tried
_PADDING = re.compile(r"\s{2,}|\t")


def split_aligned(text: str) -> list[Row] | None:
    """The rows, if the way that the lines are padded shows the columns."""
    lines = {at: line.rstrip() for at, line in enumerate(text.split("\n"), 1) if line.strip()}
    is_padded = 2 * sum(bool(_PADDING.search(line)) for line in lines.values()) > len(lines)
    if not is_padded or '"' in text or len(lines) * max(map(len, lines.values())) > limits.FILE_BYTES:
        return None
    texts = list(lines.values())
    for top in range(min(_TITLES, len(texts) - 2)):
        if table := _at_gutters([line.expandtabs() for line in texts[top:]]):
            return list(zip(lines, [[title] for title in texts[:top]] + table, strict=True))
    at_padding = [_PADDING.split(line.strip()) for line in texts]
    if len({len(line.split()) for line in texts}) > 1 and len(set(map(len, at_padding))) == 1:
        return list(zip(lines, at_padding, strict=True))
    return None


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

    # One space beside something that is no column by itself is inside a cell: "Daily Water" above "12".
    cuts = [b[0] for a, b in pairwise(spans) if b[0] - a[1] > 1 or (is_column(*a) and is_column(*b))]
    bounds = list(pairwise([spans[0][0], *cuts, len(ink)]))
    rows = [[line[start:end].strip() for start, end in bounds] for line in lines]
    words = len(lines[0].split())
    words_are_cells = 2 * sum(len(line.split()) == words for line in lines) > len(lines) + 1
    if (words_are_cells and len(bounds) < words) or any("  " in cell for cells in rows for cell in cells):
        return None
    return rows if cuts and all(is_column(*bound) for bound in bounds) else None
