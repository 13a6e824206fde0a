"""Parts that run in the browser: plain JavaScript from `ui/web`, with no build step."""

from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from render import player
from render.parts import digest
from render.player.modules import linked
from ui.streamlit_private import component_registry

WEB = Path(__file__).parent / "web"
STATIC = "splitwood-static"  # the route of the host's script and the player's libraries
HOSTS = ("host.js", "phone.js")

_registered: WeakKeyDictionary[Any, dict[str, Any]] = WeakKeyDictionary()


@cache
def asset(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def hosts_script(name: str) -> str:
    """One of `HOSTS`, with the player."""
    return player.script(WEB / name)


def mount(name: str, **options: Any) -> Any:
    """Show `ui/web/NAME.js`. `options` are those of a Streamlit v2 component: key, data, callbacks."""
    return _component(name, _linked(name))(**options)


@cache
def _linked(name: str) -> str:
    return linked(WEB / f"{name}.js")


def mount_hosted(name: str, **options: Any) -> Any:
    """The same for a function of `host.js`. The browser fetches that once, and not with every run."""
    return _component(name, _loader(name))(**options)


@cache
def _loader(name: str) -> str:
    address = f"new URL('{STATIC}/host.js?v={digest(hosts_script('host.js'))}', location.href)"
    # Streamlit takes a single line with a slash in it for a file's path.
    return f"export default async (component) =>\n  (await import({address})).{name}(component);"


def _component(name: str, script: str) -> Any:
    components = _registered.setdefault(component_registry(), {})
    if name not in components:
        components[name] = st.components.v2.component(name, js=script, isolate_styles=False)
    return components[name]
