"""The pages of a live site: single files that can call on a Python in the browser."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from markupsafe import Markup

from render.markup import tag
from render.parts import Json
from render.player import VENDOR
from render.standalone import page, player_scripts

FOLDER = Path(__file__).parent


def site_page(title: str, menu: Markup, replies: Sequence[Json], facts: Json) -> str:
    """`facts` are for `site.js`."""
    body = [
        tag("style", _style()),
        menu,
        tag("main", tag("noscript", "Splitwood needs JavaScript.")),
        *player_scripts([{"reply": reply} for reply in replies], facts, FOLDER / "site.js"),
    ]
    return page(title, Markup("\n").join(body))


@cache
def _style() -> Markup:
    """With the app's typeface, after its licence."""
    licence, font = (
        (VENDOR / "text.LICENSE").read_text(encoding="utf-8"),
        (VENDOR / "text.woff2").read_bytes(),
    )
    source = f"url(data:font/woff2;base64,{b64encode(font).decode()})"
    face = f'@font-face {{ font-family: "Source Sans 3"; font-weight: 200 900; src: {source}; }}'
    return Markup(f"/* {licence} */{face}{(FOLDER / 'site.css').read_text(encoding='utf-8')}")
