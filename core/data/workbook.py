"""A workbook's sheets, for scripts that import them from here."""

from core.data.reader.workbook import sheet_names

__all__ = ["sheet_names"]
