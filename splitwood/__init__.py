"""The `splitwood` command."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# An installed copy carries the app inside this package; a checkout has it alongside.
HOME = _PACKAGE / "_home" if (_PACKAGE / "_home").is_dir() else _PACKAGE.parent

if str(HOME) not in sys.path:
    sys.path.insert(0, str(HOME))
