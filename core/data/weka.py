"""The ARFF reader as released scripts call it. It is in `core.data.reader`."""

from core.data.reader import weka
from core.data.reader.grid import Row


def read_arff(text: str, name: str) -> tuple[list[Row], tuple[str, ...], dict[str, tuple[str, ...] | None]]:
    """The rows, the attributes' names, and the categories that they declare."""
    grid = weka.read_arff(text, name)
    return grid.rows, grid.names, dict(grid.declared)
