"""Recorded screens as one HTML file that needs no server and no other file."""

import gzip
import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from markupsafe import Markup

from render.markup import tag
from render.parts import Json, as_json
from render.player import VENDOR, script

FOLDER = Path(__file__).parent
_LIBRARY_OF = {"chart": "plotly-basic.min.js", "graph": "viz.js"}  # by the kind of panel that needs it

_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}
</body>
</html>
""")


@dataclass(frozen=True)
class Recorded:
    """
    reply: from `Playback.whole_reply`, parsed.
    about: its settings, and whose data it shows.
    """

    reply: Json
    about: Markup = field(default_factory=Markup)
    is_projected: bool = False


def page(title: str, body: Markup) -> str:
    return str(_PAGE.format(title=title, style=Markup(_style()), body=body))


def player_page(
    title: str, screens: Sequence[Recorded], note: Markup, kernel: str | None = None, home: str | None = None
) -> str:
    """
    note: what the foot of the page says first.
    kernel: in a notebook, the name by which the page asks for its Python.
    home: the address of a page to link back to.
    """
    # A screen's address may hold a table, or work, that its frames do not show.
    bare = [vars(screen) | {"reply": screen.reply | {"query": "", "selection": ""}} for screen in screens]
    body = [
        tag("main", tag("noscript", "This lesson needs JavaScript to play.")),
        tag("footer", tag("a", "All lessons", href=home) if home else "", note),
        *player_scripts(bare, {"kernel": kernel}, FOLDER / "host.js"),
    ]
    return page(title, Markup("\n").join(body))


def player_scripts(screens: Sequence[Json], facts: Json, host: Path) -> list[Markup]:
    """A recording of screens, each with its `reply`; the libraries that they need; and a host's script."""
    parts = {name: part for screen in screens for name, part in screen["reply"]["parts"].items()}
    kinds = [part.get("kind") for part in parts.values() if isinstance(part, dict)]
    listed = [screen | {"reply": screen["reply"] | {"parts": {}}} for screen in screens]
    files = {"recording": _packed(as_json(facts | {"screens": listed, "parts": parts}).encode())}
    files |= {name: packed_library(name) for kind, name in _LIBRARY_OF.items() if kind in kinds}
    packed = (tag("script", text, type="application/gzip", id=name) for name, text in files.items())
    return [*packed, tag("script", Markup(_script(host)), type="module")]


@cache
def packed_library(name: str) -> str:
    return _packed((VENDOR / name).read_bytes())


def _packed(content: bytes) -> str:
    """Base 64 has no character that could end the element that holds it, whatever users' text says."""
    return b64encode(gzip.compress(content, 6, mtime=0)).decode()


@cache
def _style() -> str:
    return (FOLDER / "page.css").read_text(encoding="utf-8")


@cache
def _script(host: Path) -> str:
    """The player, after the licences that must travel with it."""
    licences = [(VENDOR / f"{name}.LICENSE").read_text(encoding="utf-8") for name in ("morphdom", "math")]
    source = f"{json.dumps(licences)};\n{script(host.resolve())}"
    return source.replace("</script", r"<\/script").replace("<!--", r"<\!--")
