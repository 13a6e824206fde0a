"""Builds the wheel so that it claims one name in site-packages.

A clone keeps `core`, `ui` and the rest at its top, which is plain for editors, mypy and scripts. Installed,
such names would collide with a user's own modules. So the wheel carries them inside `splitwood`, with their
imports prefixed, as pip does to the libraries that it vendors.
"""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("core", "lessons", "pages", "render", "ui")
FILES = ("app.py", ".streamlit/config.toml")

_OWN = f"(?:{'|'.join(PACKAGES)})"
_FROM_IMPORT = re.compile(rf"^( *from )({_OWN}(?:\.\w+)* import )", re.MULTILINE)
_BARE_IMPORT = re.compile(rf"^( *)import ({_OWN})((?:\.\w+)*)( as \w+)?(?= *(?:#|$))", re.MULTILINE)


class NestInsideSplitwood(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staging = tempfile.TemporaryDirectory()
        if version != "editable":
            package = Path(self._staging.name) / "splitwood"
            _gather(Path(self.root), package)
            _prefix_imports(package)
            build_data["force_include"][str(package)] = "splitwood"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()


def _gather(clone: Path, package: Path) -> None:
    litter = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(clone / "splitwood", package, ignore=litter)
    for folder in (*PACKAGES, "datasets"):
        shutil.copytree(clone / folder, package / folder, ignore=litter)
    for file in FILES:
        (package / file).parent.mkdir(exist_ok=True)
        shutil.copy(clone / file, package / file)


def _prefix_imports(package: Path) -> None:
    for module in package.rglob("*.py"):
        module.write_text(prefixed(module.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")


def prefixed(source: str) -> str:
    """The lint allows one module to an `import`, so these are all of its forms."""

    def bare(found: re.Match[str]) -> str:
        indent, package, rest, alias = found.groups()
        if alias:
            return f"{indent}import splitwood.{package}{rest}{alias}"
        return f"{indent}__import__('splitwood.{package}{rest}'); from splitwood import {package}"

    return _BARE_IMPORT.sub(bare, _FROM_IMPORT.sub(r"\1splitwood.\2", source))
