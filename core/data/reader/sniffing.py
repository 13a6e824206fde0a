"""Which character separates the cells of a text."""

import re
from collections import Counter

from core.data.numbers import is_number
from core.data.options import SEPARATORS, WHITESPACE

SNIFFED = 6_000  # characters
_MARK = re.compile(r'[,;\t|"]')


def sniff(text: str) -> str:
    """The separator that gives the most even rows of the most plausible cells. A comma, if none does."""
    sample = text.lstrip("\n")
    if len(sample) > SNIFFED:
        sample = sample[:SNIFFED].rsplit("\n", 1)[0]
    # Padding is no evidence for the space as a separator.
    sample = re.sub(r" ?([,;\t|\n]) ?", r"\1", re.sub(" +", " ", sample)).strip(" ")
    return max(SEPARATORS.values(), key=lambda separator: _fit(sample, separator))


def _fit(sample: str, separator: str) -> float:
    """After van den Burg, Nazábal and Sutton's measure of consistency: a score of rows times one of cells."""
    edge = re.escape(separator) + r"\n"
    quoted = rf"""(?<![^{edge}])(?:"(?:[^"]|"")*"|'[^'\n]*')(?![^{edge}])"""
    rows = [line.split(separator) for line in re.sub(quoted, "x", sample).split("\n") if line]
    widths = Counter(map(len, rows))
    evenness = sum(lines * (width - 1) / width for width, lines in widths.items()) / max(len(widths), 1)
    cells = [cell for row in rows for cell in row]
    plausible = sum(not _MARK.search(cell) or is_number(cell) for cell in cells) / max(len(cells), 1)
    # Text is full of spaces and commas, so they need better evidence than a tab does.
    doubt = {WHITESPACE: 0.7, ",": 0.9}.get(separator, 1)
    return evenness * max(plausible, 0.1) * doubt
