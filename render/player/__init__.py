"""The player's files. Its modules are joined into one script, which any host can carry."""

import json
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
VENDOR = FOLDER / "vendor"
LIBRARIES = ("plotly-basic.min.js", "viz.js")  # in VENDOR, loaded when a panel needs them

_IMPORT = re.compile(r'^import .* from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (default \w+;)?", re.MULTILINE)


@cache
def script(entry: Path) -> str:
    """A host's module, after the styles and all that it imports. Their top-level names must differ."""
    sources: dict[Path, str] = {}

    def gather(module: Path) -> None:
        if module not in sources:
            source = module.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                gather((module.parent / imported).resolve())
            source = _IMPORT.sub("", source)
            sources[module] = source if module == entry else _EXPORT.sub("", source)

    gather(entry)
    return "\n".join([_style_statement(), *sources.values()])


@cache
def word_styles() -> str:
    return (FOLDER / "words.css").read_text(encoding="utf-8")


def _style_statement() -> str:
    font = b64encode((VENDOR / "math.woff2").read_bytes()).decode()
    face = f'@font-face {{ font-family: "Splitwood Math"; src: url(data:font/woff2;base64,{font}); }}'
    sheets = (
        (FOLDER / f"{name}.css").read_text(encoding="utf-8") for name in ("words", "layout", "controls")
    )
    style = json.dumps({"textContent": "\n".join([face, *sheets])})
    return f'document.head.prepend(Object.assign(document.createElement("style"), {style}));'
