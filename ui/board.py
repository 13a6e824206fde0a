"""Boards: HTML that answers to clicks and typing, for the tables of members and rules."""

from collections.abc import Callable, Iterable, Mapping

import streamlit as st
from markupsafe import Markup, escape

from ui.component import asset, mount

OnEvent = Callable[[str | None, Mapping[str, str]], None]


def board_styles() -> None:
    """Once for a page, outside its stage."""
    st.html(f"<style>{asset('board.css')}</style>")


def board(key: str, markup: Markup, on_event: OnEvent | None = None) -> None:
    """`on_event` gets the `pick` that was clicked, if any, and the text of each edited input by its name."""
    answered = f"{key}-answered"  # a count that redraws the board, so that a refused edit does not stay in it

    def take() -> None:
        event = st.session_state[key].get("event")
        if on_event and isinstance(event, dict):
            pick, cells = event.get("pick"), event.get("cells") or {}
            st.session_state[answered] = st.session_state.get(answered, 0) + bool(cells)
            on_event(pick and str(pick), {name: str(text) for name, text in cells.items()})

    data = {"markup": str(markup), "answered": st.session_state.get(answered, 0)}
    mount("board", key=key, data=data, on_event_change=take)


def tag(name: str, *inside: str, kind: str = "", **attributes: object) -> Markup:
    """An element of the CSS class `kind`. Text is escaped, and `aria_label` is written aria-label."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in {"class": kind or None, **attributes}.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{''.join(map(escape, inside))}</{name}>")


def button(pick: object, *inside: str, kind: str = "", **attributes: object) -> Markup:
    return tag("button", *inside, kind=kind, data_pick=pick, **attributes)


def text_box(name: str, text: str, label: str) -> Markup:
    box = Markup('<input name="{}" value="{}" aria-label="{}" size="{}" autocomplete="off">')
    return box.format(name, text, label, max(len(text), 3))


def scrolling(
    head: Iterable[Markup], body: Iterable[Markup], label: str, height: int, kind: str = ""
) -> Markup:
    """A table of rows made with `tag`. It scrolls past `height` pixels; a "filled" one stretches to it."""
    size = f"{'height' if 'filled' in kind else 'max-height'}:{height}px"
    table = tag("table", tag("thead", *head), tag("tbody", *body))
    return tag("div", table, kind=f"sw-table {kind}", style=size, tabindex=0, role="group", aria_label=label)
