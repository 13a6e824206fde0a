"""Bring your own table: upload it, paste it, edit a copy, or draw it."""

import streamlit as st

from ui.data_desk import open_desk
from ui.data_preview import sentence, show_actions, show_example, show_links, show_preview
from ui.data_settings import show_settings
from ui.data_sources import show_drawing, show_editor, show_paste, show_upload
from ui.fields import Choice, Role
from ui.lesson import open_page, page_title, plain_errors, say
from ui.text import fine_print, show, warn

SOURCES = {"upload": show_upload, "paste": show_paste, "edit": show_editor, "draw": show_drawing}
SOURCE = Choice(
    "source", "Source", "upload", Role.VIEW, style="buttons",
    options={"upload": "Upload", "paste": "Paste", "edit": "Edit a copy", "draw": "Draw"},
)  # fmt: skip
LINKS, PADDING = 50, 34  # pixels under the preview, and inside its frame

screen, desk = open_page("data", [SOURCE]), open_desk()
header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header")
with header:
    page_title(screen)
    source = screen.control(SOURCE, label_visibility="collapsed")
    for notice in screen.notices:
        warn(notice)
summary = st.container()
bring, understood = st.columns([1, 2] if source in ("upload", "paste") else 2, gap="medium")

with bring, plain_errors(screen):
    SOURCES[source](desk, screen.height)
with understood, plain_errors(screen):
    with summary:
        reading = desk.read()
        say(screen, sentence(reading))
    with st.sidebar:
        if reading:
            show_settings(desk, reading)
        else:
            show(fine_print(["Once a table is here, choose its target, its features and how it is read."]))
    with st.container(height=screen.height - LINKS):
        if reading:
            show_preview(desk, reading, screen.height - LINKS - PADDING)
        else:
            show_example()
    if reading and reading.data:
        show_links()
        with header:
            show_actions(desk, reading.data)
screen.write_address()
