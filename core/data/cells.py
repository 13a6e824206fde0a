"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.cells import Cells, is_unnamed, read_cells

__all__ = ["Cells", "is_unnamed", "read_cells"]
