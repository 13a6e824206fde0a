"""The player's files. Any host can carry them as one script."""

import json
from base64 import b64encode
from functools import cache
from pathlib import Path

from render.player.modules import linked

FOLDER = Path(__file__).parent
VENDOR = FOLDER / "vendor"
LIBRARIES = ("plotly-basic.min.js", "viz.js")  # in VENDOR, loaded when a panel needs them


@cache
def script(entry: Path) -> str:
    """A host's module as one file, with the styles and all that it imports."""
    return f"{_style_statement()}\n{linked(entry)}"


@cache
def word_styles() -> str:
    return (FOLDER / "words.css").read_text(encoding="utf-8")


def _style_statement() -> str:
    font = b64encode((VENDOR / "math.woff2").read_bytes()).decode()
    face = f'@font-face {{ font-family: "Splitwood Math"; src: url(data:font/woff2;base64,{font}); }}'
    sheets = (
        (FOLDER / f"{name}.css").read_text(encoding="utf-8")
        for name in ("words", "layout", "controls", "frame")
    )
    style = json.dumps({"textContent": "\n".join([face, *sheets])})
    return f'document.head.prepend(Object.assign(document.createElement("style"), {style}));'
