"""What this is, and where to start."""

import streamlit as st
from markupsafe import Markup

from lessons.contents import SECTIONS
from lessons.kit.screen import TOUR
from lessons.walkthrough import MAIN_TOURS, tours
from render.markup import fine_print, heading, paragraph
from ui.address import link_to
from ui.page import open_page
from ui.text import plain, show

open_page("home")
show(
    Markup('<h1 class="sw-hero">Decision trees and ensembles, one step at a time</h1>'),
    paragraph(
        "Every step shows its arithmetic, and every screen has a link. New to all this? "
        "The tours assume nothing: take them in order."
    ),
)
with st.container(horizontal=True, vertical_alignment="center", key="tours"):
    for number, (name, tour) in enumerate(list(tours().items())[:MAIN_TOURS], 1):
        label = f"{number} · {plain(tour.title)}"
        link_to("walkthrough", label, {TOUR.name: name}, icon=":material/play_circle:")
    link_to("walkthrough", f"All {len(tours())} tours")
for section in ("Trees", "Ensembles"):
    show(heading(section))
    for column, page in zip(st.columns(len(SECTIONS[section])), SECTIONS[section], strict=True):
        with column, st.container(border=True, key=f"card-{page.name}", height="stretch"):
            if page.sketch:
                st.image(page.sketch, width="stretch", alt=f"A sketch of the lesson: {page.title}")
            link_to(page.name, page.title)
            show(fine_print([page.blurb]))
with st.container(horizontal=True, key="more"):
    link_to("practice", "Practise, or print homework", icon=":material/edit_note:")
    link_to("room", "Teach a live room, with phones", icon=":material/groups:")
    link_to("data", "Use your own table in every lesson", icon=":material/upload_file:")
