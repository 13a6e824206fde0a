"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.workbook import is_workbook, read_workbook, sheet_names

__all__ = ["is_workbook", "read_workbook", "sheet_names"]
