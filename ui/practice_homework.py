"""Homework to download: a worksheet, its key, and a set for a whole class."""

from functools import partial

import streamlit as st

from core import limits
from core.practice.sheets import USUAL_COUNT, class_list, class_set, make_sheet
from render.worksheet import class_zip, worksheet_html
from ui.fields import Role, Whole
from ui.lesson import plain_errors
from ui.screen import Screen
from ui.text import fine_print, heading, show

COUNT = Whole("count", "Problems on a sheet", USUAL_COUNT, Role.VIEW, low=1, high=limits.PROBLEMS)
_USUAL_CLASS = 25


def offer_homework(screen: Screen, topic: str, seed: int) -> None:
    warning = "Whoever knows the seed can make the key, so pick one that is hard to guess."
    show(heading("Homework"), fine_print([warning]))
    count = screen.control(COUNT)
    with st.container(horizontal=True, gap="xsmall"):
        for label, key in (("Worksheet", False), ("Key", True)):
            html = partial(_sheet, topic, seed, count, key)
            st.download_button(label, html, f"{topic}-{label.lower()}.html", "text/html", on_click="ignore")
    with st.expander("A sheet for each student"), plain_errors(screen):
        _offer_class_set(topic, seed, count)


def _sheet(topic: str, seed: int, count: int, key: bool) -> str:
    return worksheet_html([make_sheet(topic, seed, count)], key)


def _offer_class_set(topic: str, seed: int, count: int) -> None:
    # Names are no setting: they stay out of the address, and out of every shared cache.
    names = st.text_area("Names, one on each line", key="class-names")
    size = st.number_input(
        "Or just how many", 1, limits.STUDENTS, _USUAL_CLASS, key="class-size", disabled=bool(names.strip())
    )
    # A download that skipped this step could start before the last name typed had reached the server.
    order = (topic, seed, count, names, size)
    if st.button("Make the class set", key="class-make"):
        with st.spinner("Making the sheets"):
            sheets = class_set(topic, seed, count, class_list(names, size, count))
            st.session_state["class-set"] = {order: class_zip(sheets)}
    if packed := st.session_state.get("class-set", {}).get(order):
        st.download_button(
            "Download the zip",
            packed,
            f"{topic}-class.zip",
            "application/zip",
            on_click="ignore",
            type="primary",
        )
