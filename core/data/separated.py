"""The reader of separated text as released scripts call it. It is in `core.data.reader`."""

from dataclasses import replace

from core.data.options import ReadOptions
from core.data.reader import separated
from core.data.reader.grid import Grid


def read_separated(
    text: str, name: str, options: ReadOptions, encoding: str, notices: tuple[str, ...]
) -> Grid:
    grid = separated.read_separated(text, name, options)
    return replace(grid, encoding=encoding, notices=(*notices, *grid.notices))
