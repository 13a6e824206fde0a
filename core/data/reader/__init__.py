"""The one way from a file to a Dataset, for the pages and the command alike.

bytes ── formats ──> Grid (rows of text) ── cells ──> Cells (named columns) ── training ──> Dataset
"""

from core.data.reader.training import build_dataset, read_dataset, read_like

__all__ = ["build_dataset", "read_dataset", "read_like"]
