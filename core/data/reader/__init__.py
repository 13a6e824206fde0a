"""The one way from a file to a Dataset, for the pages and the command alike.

bytes ── formats ──> Grid (rows of text) ── cells ──> Cells (named columns) ── training ──> Dataset
"""

from core.data.reader.cells import Cells, read_cells
from core.data.reader.counts import written_out
from core.data.reader.second import read_like
from core.data.reader.training import build_dataset, read_dataset
from core.data.reader.workbook import sheet_names

__all__ = ["Cells", "build_dataset", "read_cells", "read_dataset", "read_like", "sheet_names", "written_out"]
