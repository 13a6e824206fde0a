"""The refusal of a file that is too large, for scripts that import it from here."""

from core.data.reader.grid import too_large

__all__ = ["too_large"]
