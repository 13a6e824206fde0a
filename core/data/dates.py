"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.dates import scan_dates

__all__ = ["scan_dates"]
