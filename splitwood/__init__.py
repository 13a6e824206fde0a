"""The `splitwood` command."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# An installed copy carries the app inside this package; a checkout has it alongside.
HOME = _PACKAGE if (_PACKAGE / "app.py").is_file() else _PACKAGE.parent
