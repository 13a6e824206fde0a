"""Taking a screen out of the app: as one HTML file, or as Python."""

from dataclasses import replace
from functools import partial

import streamlit as st

from lessons.export import carries_own_rows, check, check_length, screen_file, walkthrough_file
from lessons.kit.cache import visitor_id
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from lessons.snippet import as_python
from lessons.walkthrough import Walkthrough
from render.markup import fine_print
from ui.jobs.orders import made_to_order
from ui.page import plain_errors
from ui.text import show

_OWN_ROWS = "It carries rows of your own table: anyone who has the file can read them."


def html_file(playback: Playback) -> None:
    screen, visitor = playback.screen, visitor_id.get()
    params, tables = dict(screen.params), replace(screen.visitor, carry=Visitor().carry)

    def make() -> str:
        """Streamlit calls it on a thread of its own, so it works on a copy of the screen."""
        token = visitor_id.set(visitor)
        try:
            return screen_file(Playback(playback.name, params, tables))
        finally:
            visitor_id.reset(token)

    with plain_errors():
        check(playback)
        check_length(playback)
        st.download_button("HTML file", make, f"{playback.name}.html", "text/html", on_click="ignore")
        about = "Every step of this screen in one file, which plays offline."
        show(fine_print([about, *[_OWN_ROWS] * carries_own_rows(screen)]))
    if playback.stop:
        walkthrough_html(playback.stop.walkthrough)


def walkthrough_html(walkthrough: Walkthrough) -> None:
    """In two clicks, since only making it shows whether all of its screens fit."""
    with plain_errors():
        make = partial(walkthrough_file, walkthrough)
        text = made_to_order("Walkthrough as HTML file", walkthrough, make, disabled=not walkthrough.slides)
        if text is None:
            return
        label = f"Download it ({len(text) / 1e6:.1f} MB)"
        st.download_button(label, text, "walkthrough.html", "text/html", on_click="ignore", type="primary")
        show(fine_print([_OWN_ROWS] * any(slide.table for slide in walkthrough.slides)))


def python(playback: Playback) -> None:
    st.code(as_python(playback.name, playback.screen), language="python")
    show(fine_print(["In a notebook, this shows the same screen."]))
