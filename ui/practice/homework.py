"""Homework to download: a worksheet with its key, a set for a class, and questions for a course site."""

from collections.abc import Callable
from dataclasses import replace
from secrets import randbelow
from typing import Any

import streamlit as st

from core import limits
from core.errors import InputError
from core.practice.sheets import class_list
from lessons.kit.fields import Field
from lessons.kit.jobs import Job
from lessons.kit.screen import CONTROLS, Control, Form, Screen
from lessons.practice import homework
from lessons.practice.settings import ALSO, COUNT, SEED, VARIANTS, PracticeSetup, pick_problems
from render.markup import fine_print, heading
from ui.jobs.orders import made_to_order
from ui.page import plain_errors
from ui.text import show
from ui.widgets import draw_form

_USUAL_CLASS = 25
_LINKED = "homework-linked"  # so that the tools stay when those settings go back to their defaults
_SITES = {"Moodle": "moodle", "Canvas": "qti"}


def offer_if_linked(screen: Screen) -> None:
    """On the student's page, only for a link that has an assignment's settings."""
    if screen.params.keys() & {ALSO.name, COUNT.name, VARIANTS.name} or screen.visitor.memory.get(_LINKED):
        screen.visitor.memory[_LINKED] = True
        offer_homework(screen)


def start_on_a_secret_seed() -> None:
    """On the usual seed, a sheet's solutions would be those that /practice shows to everyone."""
    if SEED.name not in st.query_params and "screen-homework" not in st.session_state:
        st.query_params[SEED.name] = str(randbelow(limits.SEED))


def offer_homework(screen: Screen) -> None:
    if screen[CONTROLS] != "open":  # such a link is for students, and all of these files lead to the answers
        return
    try:
        setup = pick_problems(screen.without(()))
    except InputError:  # the stage says why
        return
    warning = "Whoever knows the seed can make the key, so keep it to yourself."
    show(heading("Homework"), fine_print([warning]))
    setup = replace(setup, topic=",".join(dict.fromkeys([setup.topic, *_setting(screen, ALSO)])))
    count = _setting(screen, COUNT)
    with plain_errors():
        _offer_sheet(setup, count)
    with st.expander("A sheet for each student"), plain_errors():
        _offer_class_set(setup, count)
    with st.expander("For Moodle or Canvas"), plain_errors():
        _offer_questions(setup, _setting(screen, VARIANTS))


def _setting(screen: Screen, field: Field[Any]) -> Any:
    draw_form(Form([[Control(field, screen[field], screen.setter(field))]]))
    return screen[field]


def _offer_sheet(setup: PracticeSetup, count: int) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for label, (name, make) in homework.sheet_files(setup, count).items():
            st.download_button(label, make, name, on_click="ignore", key=f"sheet-{label}")


def _offer_class_set(setup: PracticeSetup, count: int) -> None:
    # Names are no setting: they stay out of the address, and out of every shared cache.
    names = st.text_area("Names, one on each line", key="class-names")
    size = st.number_input(
        "Or just how many", 1, limits.STUDENTS, _USUAL_CLASS, key="class-size", disabled=bool(names.strip())
    )

    def job() -> Job[bytes]:
        return homework.class_job(setup, count, class_list(names, size, count * len(setup.topic.split(","))))

    name = f"{homework.stem(setup)}-class.zip"
    _make_then_offer("class set", (setup, count, names, size), job, "Download the zip", name)


def _offer_questions(setup: PracticeSetup, variants: int) -> None:
    site = st.segmented_control("Course site", list(_SITES), default="Moodle", required=True, key="site")
    format_ = _SITES[str(site)]
    name = f"{homework.stem(setup)}-{format_}.{'zip' if format_ == 'qti' else 'xml'}"
    job = homework.course_site_job(setup, variants, format_)
    _make_then_offer("questions", (setup, variants, site), lambda: job, f"Download for {site}", name)


def _make_then_offer(
    what: str, settings: object, job: Callable[[], Job[bytes]], label: str, name: str
) -> None:
    if content := made_to_order(f"Make the {what}", settings, lambda: job().result()):
        st.download_button(label, content, name, on_click="ignore", type="primary")
