"""Taking a screen out of the app: as one HTML file, or as Python."""

import streamlit as st

from lessons.export import check, check_length, link_file, walkthrough_file
from lessons.kit import effort
from lessons.kit.jobs import Job
from lessons.kit.playback import Playback
from lessons.kit.screen import STOP, TOUR
from lessons.kit.source import table_on
from lessons.snippet import as_python
from lessons.walkthrough import Walkthrough
from render.markup import fine_print
from ui.jobs.orders import offer_file
from ui.page import plain_errors
from ui.text import show

_OWN_ROWS = "It carries rows of your own table: anyone who has the file can read them."


def html_file(playback: Playback) -> None:
    screen, shown = playback.screen.without([TOUR, STOP]), table_on(playback.screen)
    with plain_errors():
        check(playback)
        check_length(playback)
        settings = (playback.name, screen.params, shown and shown.table)
        seconds = effort.A_FILE + effort.A_FRAME * playback.steps
        job = Job("Making the file", seconds, link_file, (*settings, screen.visitor.memory), reports=True)
        offer_file("HTML file", (*settings, screen.visitor.attempt), job, f"{playback.name}.html")
        notes = ["Every step of this screen in one file, which plays offline."]
        show(fine_print([*notes, _OWN_ROWS] if shown else notes))
    if playback.stop:
        walkthrough_html(playback.stop.walkthrough)


def walkthrough_html(walkthrough: Walkthrough) -> None:
    seconds = effort.A_FILE * len(walkthrough.slides)
    job = Job("Making the file", seconds, walkthrough_file, (walkthrough, None), reports=True)
    with plain_errors():
        offer_file("Walkthrough as HTML file", walkthrough, job, "walkthrough.html", not walkthrough.slides)
    if walkthrough.tables:
        show(fine_print([_OWN_ROWS]))


def python(playback: Playback) -> None:
    st.code(as_python(playback.name, playback.screen), language="python")
    show(fine_print(["In a notebook, this shows the same screen."]))
