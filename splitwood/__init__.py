"""Decision trees and ensembles to step through: estimators, notebook views, and the `splitwood` command."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitwood._ensembles import EnsembleClassifier, EnsembleRegressor
    from splitwood._tables import combine, load
    from splitwood._trees import TreeClassifier, TreeRegressor
    from splitwood._views import View, lesson, show

__all__ = [
    "EnsembleClassifier",
    "EnsembleRegressor",
    "TreeClassifier",
    "TreeRegressor",
    "View",
    "combine",
    "lesson",
    "load",
    "show",
]

_PACKAGE = Path(__file__).resolve().parent
# An installed copy carries the app inside this package; a checkout has it alongside.
HOME = _PACKAGE if (_PACKAGE / "app.py").is_file() else _PACKAGE.parent

# Each is imported on first use, since the command starts through this package and needs none of them.
_MODULES = {
    "_ensembles": ("EnsembleClassifier", "EnsembleRegressor"),
    "_tables": ("combine", "load"),
    "_trees": ("TreeClassifier", "TreeRegressor"),
    "_views": ("View", "lesson", "show"),
}

if not TYPE_CHECKING:  # so that a type checker still reports a misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
