"""Parts that run in the browser: plain JavaScript from `ui/web`, with no build step."""

from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.components.v2.get_bidi_component_manager import get_bidi_component_manager

_registered: WeakKeyDictionary[Any, dict[str, Any]] = WeakKeyDictionary()


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "web" / name).read_text(encoding="utf-8")


def mount(name: str, **options: Any) -> Any:
    """Show `ui/web/NAME.js`. `options` are those of a Streamlit v2 component: key, data, callbacks."""
    # A component is registered with a runtime, and every AppTest run makes a new one.
    components = _registered.setdefault(get_bidi_component_manager(), {})
    if name not in components:
        components[name] = st.components.v2.component(name, js=asset(f"{name}.js"), isolate_styles=False)
    return components[name](**options)
