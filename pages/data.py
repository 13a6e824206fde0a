"""Bring your own table: upload it, paste it, edit a copy, or draw it."""

import streamlit as st

from lessons.kit.fields import OneOf, Role
from lessons.kit.screen import PROJECTOR, Form
from render.glossary import with_definitions
from render.markup import fine_print, tag
from ui.address import write_address
from ui.browser import tell_browser
from ui.component import mount
from ui.data.loading import current_loading
from ui.data.preview import sentence, show_actions, show_example, show_links, show_preview
from ui.data.settings import show_settings
from ui.data.sources import show_drawing, show_editor, show_paste, show_upload
from ui.page import form_place, open_page, page_title, plain_errors
from ui.text import show, warn
from ui.widgets import draw_form

SOURCES = {"upload": show_upload, "paste": show_paste, "edit": show_editor, "draw": show_drawing}
SOURCE = OneOf(
    "source", "Source", "upload", Role.VIEW, style="buttons",
    options={"upload": "Upload", "paste": "Paste", "edit": "Edit a copy", "draw": "Draw"},
)  # fmt: skip
LINKS, PADDING = 50, 34  # pixels under the preview, and inside its frame
WINDOW, ABOVE_PANELS = 768, 196


def take_height() -> None:
    if isinstance(reported := st.session_state["height"].get("height"), int):
        st.session_state["window-height"] = reported


screen, loading = open_page("data", [SOURCE]), current_loading()
window = st.session_state.setdefault("window-height", WINDOW)
mount("height", key="height", data=window, on_height_change=take_height)
height = min(max(window - ABOVE_PANELS - 20 * screen[PROJECTOR], 440), 900)
header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header")
with header:
    page_title("data")
    screen.form = Form()
    source = screen.control(SOURCE, labelled=False)
    draw_form(screen.form)
    for notice in screen.notices:
        warn(notice)
settings, summary = form_place(screen), st.container()
bring, understood = st.columns([1, 2] if source in ("upload", "paste") else 2, gap="medium")

with bring, plain_errors():
    SOURCES[source](loading, height)
with understood, plain_errors():
    with summary:
        reading = loading.read()
        show(tag("p", with_definitions(sentence(reading)), kind="sw-say", role="status"))
    with settings:
        if reading:
            show_settings(loading, reading)
        else:
            show(fine_print(["Once a table is here, choose its target, its features and how it is read."]))
    with st.container(height=height - LINKS):
        if reading:
            show_preview(loading, reading, height - LINKS - PADDING)
        else:
            show_example(loading)
    if reading and reading.data:
        show_links()
        with header:
            show_actions(loading, reading.data)
write_address(screen)
tell_browser()
