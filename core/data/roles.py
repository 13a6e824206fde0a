"""Released scripts import these from here. They are in `core.data.reader`."""

from core.data.reader.roles import read_target, why_no_feature

__all__ = ["read_target", "why_no_feature"]
