"""The guided tours, and the visitor's own walkthrough."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.errors import InputError
from core.notation import count
from core.practice.units import units
from lessons.contents import TITLES
from lessons.kit import effort
from lessons.kit.draft import Draft
from lessons.kit.jobs import Job
from lessons.kit.kept import MEGABYTES
from lessons.kit.screen import STOP, TOUR
from lessons.kit.touring import DRAFT, Stop, playing
from lessons.walkthrough import (
    MOST_MEGABYTES,
    NOTE_LENGTH,
    TITLE_LENGTH,
    Walkthrough,
    read,
    save,
    tours,
)
from render.markup import fine_print, heading, paragraph
from ui.address import link_to, open_screen, visit, write_address
from ui.browser import tell_browser
from ui.page import open_page, page_title, plain_errors
from ui.take_away import walkthrough_html
from ui.text import plain, show, warn
from ui.uploads import upload_box


def draft() -> Draft:
    return visit().visitor.draft


def list_tours() -> None:
    show(heading("Guided tours"))
    with st.container(key="tour-list"):
        for number, (name, tour) in enumerate(tours().items(), 1):
            if number == len(units()) + 1:
                show(heading("Going further"))
            label = f"{number} · " * (number <= len(units())) + plain(tour.title)
            link_to("walkthrough", f"**{label}**", {TOUR.name: name}, icon=":material/play_circle:")
            show(fine_print([f"{tour.about} {count(len(tour.slides), 'screen')}."]))


def take_file(name: str, content: bytes) -> None:
    st.session_state.update({"walkthrough-opening": content, "open-failure": None})


def open_file() -> None:
    """In the page's run and not the box's callback, since a large file is a job."""
    if (content := st.session_state.get("walkthrough-opening")) is not None:
        try:
            seconds = effort.A_BYTE_OF_A_WALKTHROUGH * len(content)
            draft().revise(Job("Opening the walkthrough", seconds, read, (content,)).result())
        except InputError as error:
            st.session_state["open-failure"] = f"{error} The list in hand is unchanged."
        del st.session_state["walkthrough-opening"]


def show_as(key: str, text: str) -> None:
    """Only if it differs: a value from the server wipes what is being typed in the box."""
    if st.session_state.get(key) != text:
        st.session_state[key] = text


def retitle() -> None:
    draft().revise(replace(draft().current, title=st.session_state["walkthrough-title"]))


def reword(key: str, part: str) -> None:
    draft().reword(key, **{part: st.session_state[f"slide-{part}-{key}"]})


def edit_slide(own: Walkthrough, index: int) -> None:
    """Each widget is named by the screen's key, so a late click or note reaches that screen or none."""
    slide, key = own.slides[index], own.slides[index].key
    show_as(f"slide-title-{key}", slide.title)
    show_as(f"slide-note-{key}", slide.note)
    changes = {
        "Up": (partial(draft().move, key, -1), index == 0),
        "Down": (partial(draft().move, key, 1), index == len(own.slides) - 1),
        "Remove": (partial(draft().remove, key), False),
    }
    with st.container(border=True, key=f"slide-{key}"):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            st.text_input(
                f"{index + 1}. {TITLES[slide.page]}", key=f"slide-title-{key}", max_chars=TITLE_LENGTH,
                on_change=reword, args=(key, "title"),
            )  # fmt: skip
            if st.button("Show", f"show-{key}"):
                open_screen(*Stop(DRAFT, own, index).address)
            for label, (change, is_off) in changes.items():
                st.button(label, f"slide-button-{label}-{key}", on_click=change, disabled=is_off)
        st.text_area(
            f"Note on screen {index + 1}", key=f"slide-note-{key}", max_chars=NOTE_LENGTH, height="content",
            placeholder="Note", on_change=reword, args=(key, "note"), label_visibility="collapsed",
        )  # fmt: skip


def edit_draft() -> None:
    show(heading("Your walkthrough"))
    upload_box("Open a saved one", "walkthrough-file", MOST_MEGABYTES, take_file)
    open_file()
    with st.container():
        if failure := st.session_state.get("open-failure"):
            st.error(plain(failure))
    own = draft().current
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        show_as("walkthrough-title", own.title)
        st.text_input("Title", key="walkthrough-title", max_chars=TITLE_LENGTH, on_change=retitle)
        if st.button("Play", type="primary", disabled=not own.slides):
            open_screen(*Stop(DRAFT, own).address)
        st.download_button(
            "Save",
            partial(save, own),
            "walkthrough.json",
            "application/json",
            on_click="ignore",
            disabled=not own.slides,
        )
        st.button("Undo", on_click=draft().undo, disabled=len(draft().versions) < 2)
    walkthrough_html(own)
    if warning := draft().warning:
        warn(warning)
    elif own.slides:
        where = f"This browser keeps it, up to {MEGABYTES} MB compressed. Save it to take it elsewhere."
        show(fine_print([f"{where} The file includes any table of your own."]))
    else:
        show(
            paragraph(
                "It is empty. In any lesson, open Share, then Walkthrough, "
                "and add the screen that you are on."
            )
        )
    for index in range(len(own.slides)):
        edit_slide(own, index)


screen = open_page("walkthrough")
with plain_errors():
    if stop := playing(screen):
        screen.clear(TOUR, STOP)
        open_screen(*stop.address)
    page_title("walkthrough")
    for notice in screen.notices:
        warn(notice)
    left, right = st.columns([2, 3], gap="large")
    with left:
        list_tours()
    with right:
        edit_draft()
write_address(screen)
tell_browser(screen)
