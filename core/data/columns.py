"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.columns import (
    Coded,
    as_categories,
    as_known,
    as_numbers,
    holds_dates,
    infer,
    scan,
    where,
)

__all__ = ["Coded", "as_categories", "as_known", "as_numbers", "holds_dates", "infer", "scan", "where"]
