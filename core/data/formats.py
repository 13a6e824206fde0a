"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.formats import read_grid

__all__ = ["read_grid"]
