"""Words on a page. Users' text stays text: it is escaped in HTML, and made inert in Markdown."""

import re

import streamlit as st
from markupsafe import Markup

_JOINER = "\u2060"  # invisible, and enough to stop Streamlit from making arrows, emoji and links of text


def plain(text: str) -> str:
    """Text for the places that take Markdown: labels, captions and messages."""
    text = re.sub(
        r"(?<=[-<>~:@])(?=[-=>\w/])(?<!\w-)|(?<=-)(?=[->])|(?<=www)(?=\.)",
        _JOINER,
        " ".join(text.splitlines()),
    )
    return re.sub(
        r"([\\`*{}\[\]<>#+|~$&!]|(?<![^\W_])_|_(?![^\W_])|^-|^\d+[.)])",
        lambda match: f"{match[0][:-1]}\\{match[0][-1]}",
        text,
    )


def show(*parts: Markup | str) -> None:
    """HTML made with `render.markup`. One call for many parts is cheaper than many calls."""
    if body := Markup().join(parts):
        st.html(str(body))


def warn(message: str) -> None:
    st.warning(plain(message))
