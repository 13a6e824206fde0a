"""A file as named columns of text, for scripts that import it from here."""

from core.data.reader.cells import Cells, read_cells

__all__ = ["Cells", "read_cells"]
